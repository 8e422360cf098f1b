from filters.cases import familiar
from filters.cases import secret_turns as secret_cases
from filters.cases import turns as cases

shares = ["filters"]
title = "Problem 5"
examples = [
    familiar("speed", "abide", ["dense", "abide", "plant"]),
    familiar("geese", "those", ["those", "these", "house"]),
]
hints = [
    "Suppose that one of the words is the target. What would the game have shown for this guess?",
    "You don't need any rule about colours: `score_guess` knows them all. Two lists are equal "
    "when all their items are.",
    "For each word, score the guess with that word as the target. Collect the word if the result "
    "is the scoring that you were given.",
]
afterword = (
    "Picking items out of a list is so common that Python has a short form for it, the list "
    "comprehension: `[item for item in items if test]`."
)

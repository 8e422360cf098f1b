from filters.cases import familiar
from filters.cases import secret_turns as secret_cases
from filters.cases import turns as cases

shares = ["filters"]
examples = [
    familiar("crane", "plant", ["slant", "plane", "stamp", "plant"]),
    familiar("crane", "about", ["small", "about", "moist"]),
]
hints = [
    "Start with one word and one tile. For each colour, what would rule the word out?",
    "A helper function that says whether one word fits keeps the loops apart. It needs positions,"
    " to look at the word, the guess and the scoring together.",
    "In the helper, go through the positions and answer no as soon as a tile's clue is broken. "
    "Answer yes after the loop. Then collect the words that the helper accepts.",
]
afterword = (
    "With the helper written, the filter is one list comprehension: `[word for word in words if "
    "fits_clues(word, guess, scored)]`."
)

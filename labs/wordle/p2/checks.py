from scorers.cases import pairs as cases
from scorers.cases import secret_pairs as secret_cases
from scorers.rules import real_rule
from words import listed

shares = ["scorers"]
small_cases = True
playable = True
alternatives = [real_rule]
examples = [
    (listed(target), listed(guess))
    for target, guess in [("plant", "crane"), ("heart", "earth"), ("batch", "abbey")]
]
hints = [
    "Score one letter by hand first. What two questions do you ask about it, and in which order?",
    "You need the letters at the same position in both words, so loop over the positions. `in` "
    "tells you whether a letter is anywhere in a string.",
    "Start with an empty list. For each position, add exactly one status to it: the first if the "
    "two letters match, else the second if the guess's letter is in the target, else the third. "
    "Return the list after the loop.",
]
afterword = (
    "`for wanted, ch in zip(target, guess):` walks through both words together, so that you need "
    "no positions at all."
)

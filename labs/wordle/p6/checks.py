import random
from itertools import product

from words import ALPHABET, LENGTH

small_cases = True
examples = [("abbey", "b"), ("abbey", "z"), ("banana", "a")]
hints = [
    "How would you count on your fingers while someone spells the word out?",
    "You need a variable that holds the count so far, and a loop that visits each letter.",
    "Set the count to zero before the loop. Inside it, add one whenever the letter is the one "
    "asked for. Return the count after the loop.",
]
afterword = (
    "Strings can count too: `word.count(ch)`. The loop is still worth knowing, as it can count "
    "anything that you can test with an `if`."
)


def cases():
    yield from product(["plant", "apple", "geese", "level"], "paetlz")
    for letter in ALPHABET:
        yield max(word_list[::7], key=lambda word: word.count(letter)), letter
    yield from product(["banana", "mississippi", "bee", "a", ""], "aeis")
    for letters in product("ab", repeat=LENGTH):
        yield "".join(letters), "a"
    yield "a" * 12, "a"


def secret_cases():
    rng = random.Random(1)
    for size in range(1, 21):
        letters = rng.choices(ALPHABET, k=3)
        yield "".join(rng.choices(letters, k=size)), letters[0]

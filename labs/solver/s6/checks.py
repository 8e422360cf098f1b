import random

from word_lists import RHYMES, all_listed, secret_lists, word_lists
from words import listed

tolerance = 1e-6
examples = [(RHYMES, listed(guess)) for guess in ("fight", "light", "melon")]
hints = [
    "Sort the four words of the examples into groups by hand, for the guess `light`. What do you "
    "need to know about each group?",
    "This is a tally, as in Problem 2, but of scorings. A list can't be a dictionary's key, and a"
    " tuple can.",
    "First loop: tally the scoring that each word would give as the target. Second loop: turn "
    "each tally into a chance, and add that group's share to a total. Return the total.",
]
afterword = (
    "`Counter(tuple(score_guess(word, guess)) for word in words)`, from `collections`, does the "
    "whole first loop."
)


def cases():
    """Even groups, uneven groups and a single one, for guesses in the list and outside it."""
    rng = random.Random(0)
    yield all_listed(["plant", "crane"]), listed("plant")
    for size in (2, 3, 4, 1):
        for guess in ("light", "melon", "crane"):
            yield RHYMES[:size], listed(guess)
    yield all_listed(["abide", "dense", "older", "dream"]), listed("speed")
    for words in filter(None, word_lists()):
        for guess in (words[0], rng.choice(word_list), rng.choice(["geese", "mamma", "label"])):
            yield words, listed(guess)


def secret_cases():
    return [(words, words[-1]) for words in secret_lists()]

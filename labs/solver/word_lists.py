"""Lists of distinct words for the hidden tests."""

import random

from words import ALPHABET, listed

FAMILIAR_LISTS = [
    ["plant"],
    ["plant", "crane"],
    ["jumpy", "plant", "slant"],
    ["abbey"],
    ["geese", "crane", "plant"],
    ["heart", "earth"],
    ["earth", "heart"],
    ["night", "sight", "light", "might"],
    ["mamma", "eerie", "dream", "level", "fuzzy"],
]


def word_lists():
    """Short before long, in no alphabetical order, with every letter, tie and kind of repeat."""
    rng = random.Random(0)
    yield from map(all_listed, FAMILIAR_LISTS)
    yield []
    yield all_listed(["plant", "crane", "slant"])
    repeating = [word for word in word_list if len(set(word)) < len(word)]
    for size in (3, 4, 6, 9):
        for pool in (word_list, repeating or word_list) * 3:
            yield some(pool, size, rng)
    for letter in ALPHABET:
        yield some([word for word in word_list if letter in word], 5, rng)
    yield some(word_list, 40, rng)
    yield some(word_list, 150, rng)


def secret_lists():
    rng = random.Random(1)
    return [some(word_list, size, rng) for size in range(2, 10)]


def all_listed(words):
    return list(dict.fromkeys(map(listed, words)))


def some(words, size, rng):
    return rng.sample(words, min(size, len(words)))


RHYMES = all_listed(["light", "might", "night", "sight"])

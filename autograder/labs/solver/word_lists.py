"""Lists of distinct words for the hidden tests."""

import random
from collections.abc import Iterator
from string import ascii_lowercase

from wordle_panel.words import word_list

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


def word_lists() -> Iterator[list[str] | tuple[str, ...]]:
    """Short before long, in no alphabetical order, with every letter, tie and kind of repeat."""
    rng = random.Random(0)
    yield from FAMILIAR_LISTS
    yield []
    yield ("plant", "crane", "slant")
    repeating = [word for word in word_list if len(set(word)) < len(word)]
    for size in (3, 4, 6, 9):
        for pool in (word_list, repeating) * 3:
            yield rng.sample(pool, size)
    for letter in ascii_lowercase:
        yield rng.sample([word for word in word_list if letter in word], 5)
    yield rng.sample(word_list, 40)
    yield tuple(rng.sample(word_list, 150))

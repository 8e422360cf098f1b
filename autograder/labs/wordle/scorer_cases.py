"""Targets and guesses that cover what a scorer can depend on: which letters are equal."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from string import ascii_lowercase

from wordle_panel.words import WORD_LENGTH, word_list

Pair = tuple[str, str]
Places = tuple[bool, ...]

ALL_PLACES: list[Places] = list(product((False, True), repeat=WORD_LENGTH))
FAMILIAR_PAIRS = [
    ("plant", "crane"),
    ("plant", "plant"),
    ("plant", "house"),
    ("heart", "earth"),
    ("light", "night"),
    ("chair", "cloud"),
    ("world", "drown"),
    ("batch", "abbey"),
    ("abide", "speed"),
    ("apple", "panda"),
    ("those", "geese"),
    ("skill", "label"),
    ("wedge", "dodge"),
    ("catch", "cacti"),
    ("abbey", "babes"),
    ("erase", "speed"),
]


@cache
def scorer_cases() -> list[Pair]:
    """Real words first, and within each group the fewest repeated letters first."""
    rng = random.Random(0)
    real = FAMILIAR_PAIRS + sorted([*_real_placements(rng), *_real_mixes(rng)], key=_difficulty)
    made_up = sorted([*_every_placement(), *_made_up_mixes(rng)], key=_difficulty)
    return list(dict.fromkeys(real + made_up))


def _difficulty(pair: Pair) -> tuple[int, int]:
    target, guess = map(set, pair)
    return -len(target) - len(guess), len(target & guess)


def _real_placements(rng: random.Random) -> Iterator[Pair]:
    """One pair for each way of placing a letter in both words that real words allow."""
    words: dict[Places, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for word in word_list:
        for letter in dict.fromkeys(word):
            words[tuple(map(letter.__eq__, word))][letter].append(word)
    for in_target, in_guess in product(words.values(), repeat=2):
        if letters := sorted(in_target.keys() & in_guess.keys()):
            tries = [
                (rng.choice(in_target[letter]), rng.choice(in_guess[letter]))
                for letter in rng.choices(letters, k=4)
            ]
            yield min(tries, key=_difficulty)


def _real_mixes(rng: random.Random) -> Iterator[Pair]:
    """Every letter in and out of place, and words in which two letters repeat."""
    for letter in ascii_lowercase:
        having = [word for word in word_list if letter in word]
        for _ in range(3):
            yield rng.choice(having), rng.choice(having)
    crowded = [word for word in word_list if len(set(word)) <= 3]
    for word in crowded:
        yield word, word
        relatives = [other for other in crowded if len(set(word) & set(other)) >= 2]
        yield word, rng.choice(relatives)


def _every_placement() -> Iterator[Pair]:
    """All 1,024 ways to place one letter in both words, among letters that match nothing."""
    for in_target, in_guess in product(ALL_PLACES, repeat=2):
        yield _fill(in_target, "bcdfg"), _fill(in_guess, "hjklm")


def _fill(places: Places, filler: str) -> str:
    return "".join("a" if here else other for here, other in zip(places, filler, strict=True))


def _made_up_mixes(rng: random.Random) -> Iterator[Pair]:
    """Every anagram, and words over so few letters that they all compete."""
    for order in permutations("abcde"):
        yield "abcde", "".join(order)
    for alphabet in ["ab"] * 100 + ["abc"] * 200 + ["abcd"] * 100:
        letters = "".join(rng.choices(alphabet, k=2 * WORD_LENGTH))
        yield letters[:WORD_LENGTH], letters[WORD_LENGTH:]

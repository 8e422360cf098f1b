"""Targets and guesses that cover what a scorer can depend on: which letters are equal."""

import random
from collections import defaultdict
from itertools import permutations, product

from words import ALPHABET, LENGTH, PLACES, spelt

MOST_OF_A_KIND = 1024  # every placement in words of five letters, and a sample in longer ones
MOST_CROWDED = 300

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


def pairs():
    """Real words first, and within each group the fewest repeated letters first."""
    rng = random.Random(0)
    familiar = [pair for pair in FAMILIAR_PAIRS if all(word in word_list for word in pair)]
    real = familiar + sorted([*_real_placements(rng), *_real_mixes(rng)], key=_difficulty)
    made_up = sorted([*_every_placement(rng), *_made_up_mixes(rng)], key=_difficulty)
    return list(dict.fromkeys(real + made_up))


def secret_pairs():
    """Real words with letters in common, and made-up ones whose letters compete."""
    rng = random.Random(1)
    for _ in range(12):
        target, others = rng.choice(word_list), rng.choices(word_list, k=5)
        yield target, max(others, key=lambda guess: len(set(guess) & set(target)))
        letters = "".join(rng.choices(rng.choices(ALPHABET, k=5), k=2 * LENGTH))
        yield letters[:LENGTH], letters[LENGTH:]


def _difficulty(pair):
    target, guess = map(set, pair)
    return -len(target) - len(guess), len(target & guess)


def _real_placements(rng):
    """One pair for each way of placing a letter in both words that real words allow."""
    words = defaultdict(lambda: defaultdict(list))
    for word in word_list:
        for letter in dict.fromkeys(word):
            words[tuple(map(letter.__eq__, word))][letter].append(word)
    for in_target, in_guess in _some(product(words.values(), repeat=2), rng):
        if letters := sorted(in_target.keys() & in_guess.keys()):
            tries = [
                (rng.choice(in_target[letter]), rng.choice(in_guess[letter]))
                for letter in rng.choices(letters, k=4)
            ]
            yield min(tries, key=_difficulty)


def _real_mixes(rng):
    """Every letter in and out of place, and words in which two letters repeat."""
    for letter in ALPHABET:
        having = [word for word in word_list if letter in word]
        for _ in range(3):
            yield rng.choice(having), rng.choice(having)
    crowded = [word for word in word_list if len(set(word)) <= LENGTH - 2][:MOST_CROWDED]
    for word in crowded:
        yield word, word
        relatives = [other for other in crowded if len(set(word) & set(other)) >= 2]
        yield word, rng.choice(relatives or [word])


def _every_placement(rng):
    """Each way to place one letter in both words, among letters that match nothing."""
    for places in _some(product((False, True), repeat=2 * LENGTH), rng):
        yield _fill(places[:LENGTH], "bcdfgnpq"), _fill(places[LENGTH:], "hjklmrst")


def _fill(places, filler):
    return spelt("".join("a" if places[i] else filler[i] for i in PLACES))


def _made_up_mixes(rng):
    """Anagrams, and words over so few letters that they all compete."""
    word = spelt("abcdefgh"[:LENGTH])
    for order in _some(permutations(word), rng, most=120):
        yield word, "".join(order)
    for alphabet in ["ab"] * 100 + ["abc"] * 200 + ["abcd"] * 100:
        letters = spelt("".join(rng.choices(alphabet, k=2 * LENGTH)))
        yield letters[:LENGTH], letters[LENGTH:]


def _some(items, rng, most=MOST_OF_A_KIND):
    items = list(items)
    return items if len(items) <= most else rng.sample(items, most)

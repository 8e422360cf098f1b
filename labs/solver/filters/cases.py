"""The hidden cases of the two filters."""

import random
from itertools import product

from word_lists import all_listed, some
from words import LENGTH, listed, spelt

# Where a letter can stand. In long words, only the last five places are tried.
PLACINGS = list(product((False, True), repeat=LENGTH))[:32]

# A guess, the target, and words that each nearly fit.
FAMILIAR_TURNS = [
    ("crane", "moist", ["moist", "plant", "jumpy"]),
    ("night", "light", ["sight", "night", "light", "tight", "limit"]),
    ("crane", "sloth", ["sloth", "cloth", "slope", "pilot"]),
    ("crane", "about", ["about", "moist", "small", "vital", "actor"]),
    ("crane", "plant", ["slant", "plant", "giant", "plank", "plane", "stamp", "nasty"]),
    ("heart", "earth", ["heart", "earth", "hater"]),
    ("plant", "plant", ["slant", "plant"]),
    ("speed", "abide", ["abide", "dream", "dense", "older", "plant"]),
    ("geese", "those", ["those", "these", "house", "loose"]),
    ("abbey", "batch", ["batch", "bacon", "kebab", "black"]),
    ("panda", "apple", ["apple", "ample", "apart", "spray"]),
    ("label", "skill", ["skill", "still", "swirl", "droll"]),
    ("dodge", "wedge", ["wedge", "judge", "dodge", "lodge"]),
]


def familiar(guess, target, words):
    return turn(listed(guess), listed(target), all_listed(words))


def turn(guess, target, words):
    return words, guess, score_guess(target, guess)


def turns():
    """Real words first. Every scoring is one that its guess can really get."""
    rng = random.Random(0)
    return [
        *(familiar(*each) for each in FAMILIAR_TURNS),
        familiar("crane", "plant", []),
        familiar("crane", "plant", ["house", "light"]),
        familiar("crane", "plant", ["slant", "house", "plant"]),
        *_real_turns(rng),
        *_one_letter_placed_every_way(),
        *_turns_among_few_letters(rng),
        familiar("crane", "moist", word_list[::-10]),
    ]


def secret_turns():
    return list(_real_turns(random.Random(1)))[:12]


def _real_turns(rng):
    for guess in some(word_list, 40, rng):
        words = rng.sample(word_list, 8)
        yield turn(guess, rng.choice(words), words)


def _one_letter_placed_every_way():
    """Each way for a guess to hold a letter up to three times, and each scoring it can get."""
    words = [_with_a(places, "bcdfgnpq") for places in PLACINGS]
    for places in sorted(PLACINGS, key=sum):
        if 1 <= sum(places) <= 3:
            guess = _with_a(places, "hjklmrst")
            targets = {tuple(score_guess(word, guess)): word for word in words}
            for scored, target in targets.items():
                if sum(places) < 3 or scored.count(Status.CORRECT) <= 1:
                    yield turn(guess, target, words)


def _with_a(places, filler):
    return spelt("".join("a" if here else filler[i] for i, here in enumerate(places)))


def _turns_among_few_letters(rng):
    """Several clues at once, against words that differ from the target in one or two places."""
    for alphabet in [spelt("abcdefg")] * 40 + [spelt("abcd")] * 30:
        guess, target = ("".join(rng.choices(alphabet, k=LENGTH)) for _ in range(2))
        near = [target[:i] + rng.choice(alphabet) + target[i + 1 :] for i in range(LENGTH)]
        swapped = [
            target[:i] + target[i + 1] + target[i] + target[i + 2 :] for i in range(LENGTH - 1)
        ]
        yield turn(guess, target, list(dict.fromkeys([*near, target, *swapped])))

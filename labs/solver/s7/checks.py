import random
from collections import Counter

from word_lists import RHYMES, all_listed, some
from words import listed

CLEAR_GAP = 1e-3  # bits

shares = ["rankings"]
examples = [
    (RHYMES, all_listed(["fight", "light", "melon"])),
    (RHYMES, all_listed(["sight", "light"])),
]
hints = [
    "Which earlier problem had the same shape? What is different this time?",
    "A `key` function gets one item only, but the information depends on the words too. A "
    "function defined inside yours can see them.",
    "Define a small function that gives one guess's expected information about the words. Return "
    "the guesses sorted with that as the key, largest first.",
]
afterword = (
    "If only the best guess is wanted, `max(guesses, key=score)` takes the same `key` and needs "
    "no sorting."
)


def cases():
    rng = random.Random(0)
    yield RHYMES, all_listed(["crane", "light"])
    yield RHYMES, all_listed(["light", "melon", "crane"])
    yield RHYMES, all_listed(["light"])
    yield RHYMES, all_listed(["night", "sight", "light"])
    yield RHYMES, all_listed(["sight", "jumpy", "melon", "light", "abbey", "might"])
    yield RHYMES, []
    yield [listed("plant")], all_listed(["slant", "plant", "crane"])
    yield RHYMES, all_listed(["light", "melon"])
    for size in (2, 3, 5, 8, 12, 20) * 3 + (60,):
        words = some(word_list, size, rng)
        guesses = rng.sample([*words[:2], *rng.sample(word_list, 7)], 9)
        yield words, _without_close_calls(words, guesses)


def secret_cases():
    rng = random.Random(1)
    for size in (4, 6, 9, 14):
        words = some(word_list, size, rng)
        yield words, _without_close_calls(words, rng.sample(word_list, 6))


def _without_close_calls(words, guesses):
    """Leave out guesses whose order could hang on how a right answer happens to add decimals."""
    bits = {guess: expected_information(words, guess) for guess in guesses}
    kept = []
    for guess in bits:
        rivals = [other for other in kept if abs(bits[other] - bits[guess]) < CLEAR_GAP]
        if all(_always_tie(words, guess, rival) for rival in rivals):
            kept.append(guess)
    return kept


def _always_tie(words, *guesses: str):
    """If all their groups have one size, guesses add up the very same numbers in any order."""
    groups = Counter((guess, *score_guess(word, guess)) for guess in guesses for word in words)
    return len(set(groups.values())) == 1

"""Scoring many guesses against many targets at once.

A pattern is a scoring packed into one byte: its five statuses, as the digits of a base-3 number.
The colours that one letter gets depend only on its places in the guess and in the target.
So a pattern is a sum of shares, one for each letter of the target, and shares can be looked up.
"""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from wordle_panel.status import CORRECT, PRESENT, Scoring, Status
from wordle_panel.words import WORD_LENGTH

Indices = NDArray[np.intp]  # words, by their place in a list
Patterns = NDArray[np.uint8]

ALPHABET_SIZE = len(ascii_lowercase)
PATTERN_COUNT: int = len(Status) ** WORD_LENGTH
WIN = PATTERN_COUNT - 1
PLACE_SETS = 1 << WORD_LENGTH  # a set of places is a number with one bit for each place
DIGIT_VALUES: list[int] = [len(Status) ** place for place in range(WORD_LENGTH)]


def encode(scored: Scoring) -> int:
    """A scoring as a pattern."""
    return sum(status.value * value for status, value in zip(scored, DIGIT_VALUES, strict=True))


def decode(pattern: int) -> list[Status]:
    """A pattern as a scoring."""
    return [Status(pattern // value % len(Status)) for value in DIGIT_VALUES]


def letter_codes(words: Sequence[str]) -> Indices:
    """One row for each word, with 0 for a, 1 for b, and so on."""
    text = np.frombuffer("".join(words).encode("ascii"), dtype=np.uint8)
    return text.reshape(len(words), WORD_LENGTH).astype(np.intp) - ord("a")


def letter_places(words: Sequence[str]) -> Patterns:
    """One row for each word, with the set of places where it has each letter of the alphabet."""
    places = np.zeros((len(words), ALPHABET_SIZE), dtype=np.uint8)
    for place, letters in enumerate(letter_codes(words).T):
        places[np.arange(len(words)), letters] |= 1 << place
    return places


def repeats(words: Sequence[str]) -> NDArray[np.bool_]:
    """One row for each word, true where a letter has already occurred in it."""
    codes = letter_codes(words)
    same_letter = codes[:, :, None] == codes[:, None, :]
    return np.asarray(np.tril(same_letter, k=-1).any(axis=2))


def letter_share(in_guess: int, in_target: int) -> int:
    """What a letter adds to the pattern, given its places in the guess and in the target."""
    unclaimed = (in_target & ~in_guess).bit_count()
    share = 0
    for place, value in enumerate(DIGIT_VALUES):
        if (in_guess & in_target) >> place & 1:
            share += CORRECT.value * value
        elif in_guess >> place & 1 and unclaimed:
            share += PRESENT.value * value
            unclaimed -= 1
    return share


LETTER_SHARES = np.fromfunction(
    np.vectorize(letter_share, otypes=[np.uint8]), (PLACE_SETS, PLACE_SETS), dtype=int
)


class Scorer:
    """Scores guesses against a list of targets, without storing a pattern for every pair."""

    def __init__(self, targets: Sequence[str]) -> None:
        # A part is a letter with its places, as the e's of "geese". Lists have only a few hundred.
        letters = letter_codes(targets)
        places = np.take_along_axis(letter_places(targets), letters, axis=1)
        places[repeats(targets)] = 0  # so that a repeated letter adds its share only once
        parts, parts_of_target = np.unique(letters * PLACE_SETS + places, return_inverse=True)
        self._part_letters, self._part_places = np.divmod(parts, PLACE_SETS)
        self._parts_of_target = parts_of_target.reshape(letters.shape).T.copy()

    def shares(self, guesses: Sequence[str]) -> Patterns:
        """One row for each guess, with what each part of a target adds to its pattern."""
        places = letter_places(guesses)[:, self._part_letters]
        return np.ascontiguousarray(LETTER_SHARES[places, self._part_places])

    def patterns(self, shares: Patterns, targets: Indices) -> Patterns:
        """One row for each target, and one column for each guess whose shares are given."""
        parts = self._parts_of_target.take(targets, axis=1)
        by_part = shares.T
        # `take` first copies the whole table into row order, which pays only if rows are reused.
        added = by_part.take(parts, axis=0) if parts.size > len(by_part) else by_part[parts]
        return np.asarray(added.sum(axis=0, dtype=np.uint8))

    def score(self, guess: str, targets: Indices) -> Patterns:
        """The pattern that one guess gets from each target."""
        return self.patterns(self.shares([guess]), targets)[:, 0]

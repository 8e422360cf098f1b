"""The word of the day. It follows from the date alone, so a whole class gets the same one."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from hashlib import sha256

from wordle_panel.words import word_list

FIRST_DAY = date(2026, 1, 1)


def puzzle_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def daily_word(day: date) -> str:
    """No word comes back until all the others have had their day."""
    words = daily_words()
    return words[(puzzle_number(day) - 1) % len(words)]


@cache
def daily_words() -> list[str]:
    # Shuffled by a hash, since `random` may shuffle differently in another version of Python.
    return sorted(good_targets(word_list), key=lambda word: sha256(word.encode()).digest())


def good_targets(words: Iterable[str]) -> list[str]:
    """Players don't expect a plural or a past tense as the answer."""
    return [
        word for word in words if word.endswith(("ss", "eed")) or not word.endswith(("s", "ed"))
    ]

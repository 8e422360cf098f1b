"""The word of the day. It follows from the date alone, so a whole class gets the same one."""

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
    words = [word for word in word_list if not _looks_inflected(word)]
    return sorted(words, key=lambda word: sha256(word.encode()).digest())


def _looks_inflected(word: str) -> bool:
    """Players don't expect a plural or a past tense as the answer."""
    return word.endswith(("s", "ed")) and not word.endswith(("ss", "eed"))

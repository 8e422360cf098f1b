"""Clues as people type them, such as "crane=gy--g"."""

import re

from wordle_panel.errors import InputError
from wordle_panel.status import (
    ABSENT,
    CORRECT,
    LETTERS,
    PRESENT,
    SQUARES,
    Scoring,
    Status,
    to_pattern,
)
from wordle_panel.words import WORD_LENGTH

Clue = tuple[str, Scoring]

WORD = re.compile(f"[a-z]{{{WORD_LENGTH}}}")
EXAMPLE = "crane=gy--g"
PATTERN_HELP = "five of g (green), y (yellow) and - (gray), or the coloured squares"
OTHER_THEMES = {"⬛": ABSENT, "🟧": CORRECT, "🟦": PRESENT}  # dark, and high contrast
STATUS_OF_MARK = OTHER_THEMES | {
    mark: status for marks in (LETTERS, SQUARES) for status, mark in marks.items()
}
INVISIBLE = re.compile(r"[\s\ufe0e\ufe0f]")  # pasted squares often carry a variation selector


def parse_clue(text: str) -> Clue:
    """The guess and the scoring that a text such as "crane=gy--g" stands for."""
    guess, equals, pattern = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not a clue. Write GUESS=PATTERN, such as {EXAMPLE}.")
    guess = guess.strip().lower()
    if not WORD.fullmatch(guess):
        raise InputError(f"The guess in {text!r} must be five letters from a to z.")
    return guess, parse_pattern(pattern)


def parse_pattern(text: str) -> list[Status]:
    """The scoring that five letters or squares stand for."""
    marks = INVISIBLE.sub("", text).lower()
    if len(marks) != WORD_LENGTH or not set(marks) <= STATUS_OF_MARK.keys():
        raise InputError(f"{text!r} is not a pattern. Write {PATTERN_HELP}.")
    return [STATUS_OF_MARK[mark] for mark in marks]


def format_clue(clue: Clue) -> str:
    """A clue as it would be typed."""
    guess, scored = clue
    return f"{guess}={to_pattern(scored)}"

"""The game's rules as the student has written them so far."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from wordle_panel.game import StarterRules
from wordle_panel.runtime.values import is_scoring
from wordle_panel.status import History, Scoring, Status
from wordle_panel.student_calls import StudentCalls, Wanted
from wordle_panel.words import WORD_LENGTH

WORD = re.compile(f"[a-z]{{{WORD_LENGTH}}}")

A_WORD = Wanted(
    "a word of five lower-case letters",
    lambda value: isinstance(value, str) and bool(WORD.fullmatch(value)),
)
A_SCORING = Wanted(
    "a list of five statuses", lambda value: is_scoring(value) and len(value) == WORD_LENGTH
)
A_BOOLEAN = Wanted("`True` or `False`", lambda value: isinstance(value, bool))
A_HINT = Wanted("a status or `None`", lambda value: value is None or isinstance(value, Status))


class StudentRules:
    """Uses the student's function, right or wrong, and the starter one where that gives nothing."""

    def __init__(self, calls: StudentCalls) -> None:
        self._calls = calls
        self._starter = StarterRules()
        self._hints: dict[str, Status | None] = {}

    def random_target(self, words: Sequence[str]) -> str:
        return str(self._ask("random_target", A_WORD, words))

    def score_guess(self, target: str, guess: str) -> Scoring:
        return list(self._ask("score_guess", A_SCORING, target, guess))

    def is_win(self, scored: Scoring) -> bool:
        return bool(self._ask("is_win", A_BOOLEAN, list(scored)))

    def is_valid_guess(self, guess: str) -> bool:
        return bool(self._ask("is_valid_guess", A_BOOLEAN, guess))

    def keyboard_hint(self, guesses: History, ch: str) -> Status | None:
        if ch == ascii_lowercase[0]:  # one request for all the keys is far quicker than 26
            cases = [([(word, list(row)) for word, row in guesses], key) for key in ascii_lowercase]
            hints = self._calls.call_each("keyboard_hint", cases, A_HINT)
            self._hints = dict(zip(ascii_lowercase, hints or [], strict=False))
        return self._hints.get(ch, self._starter.keyboard_hint(guesses, ch))

    def _ask(self, name: str, wanted: Wanted, *arguments: Any) -> Any:
        values = self._calls.call_each(name, [arguments], wanted)
        return values[0] if values else getattr(self._starter, name)(*arguments)

"""Your solver. It knows the order of the work, and calls your functions for everything else.

`calls.call_each(name, ...)` runs your function of that name, and stops it if it never ends.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from wordle_panel.status import Status
from wordle_panel.student_calls import StudentCalls, Wanted
from wordle_panel.words import word_list
from wordle_panel.workbench import wanted
from wordle_panel.workbench.shortlist import sample, shortlist

Turns = tuple[tuple[str, tuple[Status, ...]], ...]  # (guess, scored) pairs, oldest first

# Of each pair, the later function takes over once it is written.
FILTERS = ("filter_by_clues", "filter_by_colours")
RANKINGS = ("rank_by_frequency", "rank_by_information")
SECONDS_PER_CALL = 3.0  # there are thousands of words to get through


class Stuck(Exception):
    """One of your functions failed, and the panel shows how."""


class StudentSolver:
    def __init__(self, calls: StudentCalls, word_text: str, ranking: str | None = None) -> None:
        self._calls = calls
        self._word_text = word_text
        self.loader = self._latest(["load_words"])
        self.filter = self._latest(FILTERS)
        self.ranking = ranking or self._latest(RANKINGS)
        # Many games begin alike, so each answer is worked out only once.
        self._left: dict[Turns, list[str]] = {}
        self._ranked: dict[Turns, list[str]] = {}

    @cached_property
    def all_words(self) -> list[str]:
        """The words that the solver knows."""
        if not self.loader:
            return list(word_list)
        return list(self._ask(self.loader, wanted.WORDS, self._word_text))

    def words_left(self, turns: Turns) -> list[str]:
        """The words that get through the filter, turn after turn."""
        if not turns or not self.filter:
            return self.all_words
        if turns not in self._left:
            before = self.words_left(turns[:-1])
            guess, scored = turns[-1]
            kept = self._ask(self.filter, wanted.WORDS, before, guess, list(scored))
            self._left[turns] = list(kept)
        return self._left[turns]

    def suggestions(self, turns: Turns) -> list[str]:
        """What to guess next, the best first."""
        words = self.words_left(turns)
        if not words or not self.ranking:
            return []
        turns = turns if self.filter else ()  # without a filter, every turn is like the first
        if turns not in self._ranked:
            if self.ranking == "rank_by_frequency":
                ranked = self._ask(self.ranking, wanted.WORDS, words)
            else:
                guesses = shortlist(words, len(turns))
                ranked = self._ask(self.ranking, wanted.WORDS, sample(words), guesses)
            self._ranked[turns] = list(ranked)
        return self._ranked[turns]

    def choose(self, turns: Turns) -> str | None:
        """The guess that the solver plays, if it has one."""
        return next(iter(self.suggestions(turns)), None)

    def letter_counts(self, words: list[str]) -> dict[str, int]:
        if not self._calls.is_available("letter_counts"):
            return {}
        return dict(self._ask("letter_counts", wanted.COUNTS, words))

    def bits(self, words: list[str], guess: str) -> float | None:
        if not self._calls.is_available("expected_information"):
            return None
        return float(self._ask("expected_information", wanted.NUMBER, sample(words), guess))

    def _latest(self, names: Sequence[str]) -> str | None:
        return next(filter(self._calls.is_available, reversed(names)), None)

    def _ask(self, name: str, kind: Wanted, *arguments: Any) -> Any:
        values = self._calls.call_each(name, [arguments], kind, SECONDS_PER_CALL)
        if values is None:
            raise Stuck(name)
        return values[0]

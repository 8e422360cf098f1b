"""Rules that decide, from plain values alone, whether a function is right."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any, Protocol

from wordle_panel.runtime.requests import Arguments, Cases
from wordle_panel.runtime.values import decode, encode

REPEATED_CASES = 30


@dataclass(frozen=True)
class Failure:
    """The simplest case that went wrong."""

    index: int
    reason: str = ""  # given when no single expected value tells the story
    shows_value: bool = True  # False if the fault lies in many calls taken together


class Judge(Protocol):
    cases: Cases
    expected: Sequence[Any]  # one right value for each case, or empty if there are many
    optional: int  # so many of the last cases may be left out for a slow function

    def failure(self, values: Sequence[Any]) -> Failure | None: ...

    def credit(self, values: Sequence[Any]) -> float:
        """The share of the marks, from 0 to 1, that a wrong function earns as partial credit."""
        ...


def same(value: Any, expected: Any) -> bool:
    """Equal, and of the same type throughout, except that a tuple may stand for a list."""
    if value is expected:
        return True
    if isinstance(expected, (list, tuple)):
        return (
            isinstance(value, (list, tuple))
            and len(value) == len(expected)
            and (all(map(operator.is_, value, expected)) or all(map(same, value, expected)))
        )
    if isinstance(expected, dict):
        return (
            isinstance(value, dict)
            and value.keys() == expected.keys()
            and all(same(value[key], expected[key]) for key in expected)
        )
    return type(value) is type(expected) and bool(value == expected)


class SameAs:
    """Right if it agrees throughout with the solution, or throughout with one alternative."""

    optional = 0

    def __init__(
        self,
        cases: Sequence[Arguments],
        *solutions: Callable[..., Any],
        agrees: Callable[[Any, Any], bool] = same,
    ) -> None:
        # Asking again, twice in a row, exposes state that is kept between calls.
        repeats = [case for case in cases[:REPEATED_CASES] for _ in range(2)]
        self.cases = Cases([*cases, *repeats[: len(cases) // 2]])
        self.answer_keys = [
            [decode(encode(solution(*case))) for case in self.cases.arguments]
            for solution in solutions
        ]
        self.expected: Sequence[Any] = self.answer_keys[0]
        self._agrees = agrees

    def failure(self, values: Sequence[Any]) -> Failure | None:
        if any(all(map(operator.is_, values, key)) for key in self.answer_keys):
            return None  # the usual case, at the speed of C: equal short values are shared
        misses = [self._misses(values, key) for key in self.answer_keys]
        if not all(misses):
            return None
        if fits_none := set.intersection(*misses):
            return Failure(min(fits_none))
        reason = (
            "follows one rule for repeated letters here and another rule elsewhere. "
            "Either is accepted, but not a mixture"
        )
        return Failure(min(misses[0]), reason)

    def _misses(self, values: Sequence[Any], key: Sequence[Any]) -> set[int]:
        unshared = compress(count(), map(operator.is_not, values, key))
        return {i for i in unshared if not self._agrees(values[i], key[i])}

    def credit(self, values: Sequence[Any]) -> float:
        return max(self._credit_against(values, key) for key in self.answer_keys)

    def _credit_against(self, values: Sequence[Any], key: Sequence[Any]) -> float:
        """Every distinct right answer weighs the same, and what a constant would get is zero."""
        outcomes: dict[str, list[bool]] = defaultdict(list)
        names = {id(expected): expected for expected in key}
        labels = {identity: repr(expected) for identity, expected in names.items()}
        misses = self._misses(values, key).union(range(len(values), len(key)))
        for i, expected in enumerate(key):
            outcomes[labels[id(expected)]].append(i not in misses)
        answers_known = sum(sum(group) / len(group) for group in outcomes.values())
        return max(0.0, (answers_known - 1) / max(1, len(outcomes) - 1))

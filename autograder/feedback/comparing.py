"""Decides, from plain values alone, whether a function does what the solution does."""

import hashlib
import math
import operator
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count, pairwise, repeat
from typing import Any, NamedTuple

from autograder.exercises.lab import Lab, Problem, Round
from autograder.exercises.lab_modules import LabError
from autograder.running.requests import Arguments, Results
from autograder.values.codec import Codec, Other, Remembered
from autograder.values.faults import Fault

MOST_PRINTED = 20_000  # characters a call, where printing is what is tested
MANY_SPELLINGS = re.compile(r'\{"(tuple|dict|set|fault)')  # of what counts as one value
JUDGE_FAILED = "made the lab's own judge.py stop with an error, so ask your instructor"
MIXTURE = (
    "follows one accepted rule here and another elsewhere. Either is accepted, but not a mixture"
)


class Failure(NamedTuple):
    """The simplest case that went wrong."""

    case: int  # its position in the round
    reason: str = ""  # given when no single expected value tells the story
    shows_value: bool = True  # False if the fault lies in many calls taken together


class Observation(NamedTuple):
    arguments: Arguments
    got: Any  # a value, or a Fault
    expected: Any


class Comparison:
    """One round's results beside the solution's. A lab's symptoms get this as `seen`."""

    def __init__(
        self, lab: Lab, problem: Problem, round_: Round, results: Results, code: str = ""
    ) -> None:
        self.lab = lab
        self.problem = problem
        self.round = round_
        self.results = problem.as_judged(results)
        self.code = code  # of the function and its helpers
        self.keys = list(map(problem.as_key, round_.keys))
        self.key = self.keys[0]
        self._is_the_key = results is round_.keys[0]  # as when the lab is built
        self.judges = lab.modules.functions(f"{problem.id}/judge.py")
        self._decode = lab.codec.decode
        self._wrong_values: dict[int, frozenset[int]] = {}  # by the key's id

    @cached_property
    def failure(self) -> Failure | None:
        results = self.results
        if results.timed_out:
            return Failure(len(results.texts) - 1)
        if any(map(self._equals, self.keys[:1] if self.judges else self.keys)):
            return None
        failure = self._judged() if self.judges else self._unlike_every_key()
        if failure is None and results.overwritten:
            return Failure(0, "returned a list that a later call then changed", shows_value=False)
        return failure

    @cached_property
    def behaviour(self) -> str:
        return fingerprint(self.results, self.problem, self.lab.codec)

    def _equals(self, key: Results) -> bool:
        """The quick way to pass. The solution may not take it, or no judge would ever test it."""
        results = self.results
        is_alike = not self._is_the_key and results.texts == key.texts and not results.overwritten
        return is_alike and not self.wrong_effects(key)

    def _unlike_every_key(self) -> Failure | None:
        misses = []
        for key in self.keys:
            misses.append(self.wrong_values(key) | self.wrong_effects(key))
            if not misses[-1]:
                return None
        fits_none = frozenset.intersection(*misses)
        return Failure(min(fits_none)) if fits_none else Failure(min(misses[0]), MIXTURE)

    def wrong_values(self, key: Results) -> frozenset[int]:
        if id(key) not in self._wrong_values:
            self._wrong_values[id(key)] = frozenset(self._compare_values(key))
        return self._wrong_values[id(key)]

    def _compare_values(self, key: Results) -> set[int]:
        texts = self.results.texts
        unequal = set(compress(count(), map(operator.ne, texts, key.texts)))
        if not unequal or not self._has_many_spellings:
            return unequal  # the usual case, at the speed of C
        pairs = {(texts[i], key.texts[i]) for i in unequal}
        alike = {pair for pair in pairs if self.same(*map(self._decode, pair))}
        return {i for i in unequal if (texts[i], key.texts[i]) not in alike} if alike else unequal

    @cached_property
    def _has_many_spellings(self) -> bool:
        """Whether two different texts may stand for values that count as the same."""
        texts = set(self.results.texts).union(*(key.texts for key in self.keys))
        return bool(self.problem.tolerance or MANY_SPELLINGS.search("".join(texts)))

    def wrong_effects(self, key: Results) -> set[int]:
        return self.wrong_printouts(key) | self.wrong_changes(key)

    def wrong_printouts(self, key: Results) -> set[int]:
        got, made = self.results.printed, range(len(self.results.texts))
        printing = (got.keys() | key.printed.keys()) if self.problem.prints == "same" else set()
        return {i for i in printing if i in made and lines(got, i) != lines(key.printed, i)}

    def wrong_changes(self, key: Results) -> set[int]:
        made = range(len(self))
        changing = [i for i in self.results.changed.keys() | key.changed.keys() if i in made]
        return {
            i for i in changing if not self.same(self.after(self.results, i), self.after(key, i))
        }

    @property
    def changes_unasked(self) -> bool:
        return bool(self.results.changed) and not self.key.changed

    def after(self, results: Results, index: int) -> Any:
        """A call's arguments as it left them."""
        changed = results.changed.get(index)
        return self._decode(changed) if changed else self.lab.arguments(self.round)[index]

    def _judged(self) -> Failure | None:
        """By the lab's judge.py, which has the say on returned values alone."""
        failures = [Failure(index) for index in self.wrong_effects(self.key)]
        for start, texts in self._runs:
            if failure := self._first_rejected(start, texts):
                return min([failure, *failures], key=operator.itemgetter(0))
        if failures or not (judge_repeats := self.judges.get("judge_repeats")):
            return min(failures, default=None)
        with self.lab.modules.blaming(f"{self.problem.id}/judge.py"):
            for (start, _), (arguments, values) in zip(self._runs, self.repeats, strict=True):
                if (finding := judge_repeats(values, *arguments)) is not True:
                    return Failure(start, finding or "", shows_value=False)
        return None

    @cached_property
    def _runs(self) -> list[tuple[int, list[str]]]:
        """For each case that was reached: where its calls start, and what they gave."""
        texts, starts = self.results.texts, accumulate((n for _, n in self.round.cases), initial=0)
        return [(start, texts[start:end]) for start, end in pairwise(starts) if start < len(texts)]

    def _first_rejected(self, start: int, texts: list[str]) -> Failure | None:
        judge, arguments = self.judges.get("judge"), self.lab.arguments(self.round)[start]
        expected = self._decode(self.key.texts[start])
        should_raise = isinstance(expected, Fault)
        with self.lab.modules.blaming(f"{self.problem.id}/judge.py"):
            for text in dict.fromkeys(texts):
                got = self._decode(text)
                if should_raise or isinstance(got, Fault):
                    finding: str | bool = self.same(got, expected)
                else:
                    try:
                        finding = judge(got, *arguments) if judge else True
                    except (TypeError, AttributeError, LookupError, ValueError) as error:
                        if text == self.key.texts[start]:
                            raise
                        # No judge can foresee all that a beginner may return. But for a value of
                        # the right type, the fault may as well be the judge's.
                        finding = type(got) is type(expected) and f"{JUDGE_FAILED} ({error!r:.80})"
                if isinstance(finding, str) or not finding:
                    return Failure(start + texts.index(text), finding or "")
        return None

    def same(self, got: Any, expected: Any) -> bool:
        """Equal, and of the same type throughout, except that a tuple may stand for a list."""
        if got is expected:
            return not isinstance(got, Other)
        if isinstance(expected, (list, tuple)):
            is_like = isinstance(got, (type(expected), tuple)) and len(got) == len(expected)
            return is_like and all(map(self.same, got, expected))
        if self.problem.tolerance and {type(got), type(expected)} <= {int, float}:
            return _is_close(got, expected, *self.problem.tolerance)
        if type(got) is not type(expected):
            return False
        if isinstance(expected, dict):
            same_keys = got.keys() == expected.keys()
            return same_keys and all(self.same(got[key], expected[key]) for key in expected)
        if isinstance(expected, (set, frozenset)):
            return self.same(sorted(got, key=_canonical), sorted(expected, key=_canonical))
        if isinstance(expected, Fault):
            return expected.kind in (got.kind, *got.bases)
        return bool(got == expected)

    def __len__(self) -> int:
        return len(self.results.texts)

    # What follows is for symptoms, and docs/writing-problems.md describes it.

    @cached_property
    def values(self) -> list[Any]:
        return list(map(self._decode, self.results.texts))

    @cached_property
    def repeats(self) -> list[tuple[Arguments, list[Any]]]:
        """Each case's arguments, with the values of all the calls that were made on them."""
        arguments = self.lab.arguments(self.round)
        return [(arguments[start], list(map(self._decode, texts))) for start, texts in self._runs]

    @property
    def got(self) -> Any:
        """What the simplest failing call gave."""
        return self.call.got

    @cached_property
    def call(self) -> Observation:
        """The simplest failing call."""
        if self.failure is None:
            raise LabError("No call has failed.")
        index = self.failure.case
        got, expected = (self._decode(each.texts[index]) for each in (self.results, self.key))
        return Observation(self.lab.arguments(self.round)[index], got, expected)

    @cached_property
    def calls(self) -> list[Observation]:
        expected = map(self._decode, self.key.texts)
        triples = zip(self.lab.arguments(self.round), self.values, expected, strict=False)
        return list(map(tuple.__new__, repeat(Observation), triples))  # skips a slow `__new__`

    @cached_property
    def misses(self) -> list[Observation]:
        """The calls whose value differs from the solution's, where there is one right value."""
        return [] if self.judges else [self.calls[i] for i in sorted(self.wrong_values(self.key))]

    def raised(self, kind: str, *phrases: str) -> bool:
        """Whether the simplest failing call raised this, with one of the phrases if any."""
        fault = self.got
        if (
            not isinstance(fault, Fault)
            or fault.kind != kind
            or self.same(fault, self.call.expected)
        ):
            return False
        return not phrases or any(phrase in fault.message for phrase in phrases)


def lines(printed: dict[int, str], index: int) -> list[str]:
    return [line.rstrip() for line in printed.get(index, "").splitlines()]


def _is_close(got: float, expected: float, relative: float, absolute: float) -> bool:
    if type(got) is int and type(expected) is int:
        return got == expected
    try:
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=relative, abs_tol=absolute)
    except OverflowError:
        return False


def fingerprint(results: Results, problem: Problem, codec: Codec) -> str:
    """Equal for two functions that do the same on every case. It gives away neither of them."""
    canonical = _canonical_texts(codec)
    parts = [
        *map(canonical, results.texts),
        *(f"{i} left {canonical(text)}" for i, text in sorted(results.changed.items())),
        *(
            f"{i} printed {lines(results.printed, i)}"
            for i in sorted(results.printed)
            if problem.prints == "same"
        ),
    ]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


@lru_cache(maxsize=4)
def _canonical_texts(codec: Codec) -> Callable[[str], str]:
    return Remembered(lambda text: _canonical(codec.decode(text))).__getitem__


def _canonical(value: Any) -> str:
    match value:
        case list() | tuple():
            return f"[{','.join(map(_canonical, value))}]"
        case set() | frozenset() | dict():
            items = value.items() if isinstance(value, dict) else value
            return f"{type(value).__name__}{sorted(map(_canonical, items))}"
        case float():
            return f"{round(value, 10) + 0.0:.7g}"  # sums differ in their last digits
        case Fault():
            return f"!{value.kind}"
    return repr(value)

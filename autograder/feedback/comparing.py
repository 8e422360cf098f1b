"""Decides, from plain values alone, whether an answer does what the solution does."""

import hashlib
import operator
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count, pairwise, repeat
from typing import Any, NamedTuple

from autograder.exercises.case import Arguments, arguments_of
from autograder.exercises.lab import Lab
from autograder.exercises.lab_modules import LabError
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem, Round
from autograder.values.codec import Codec, Remembered, have_one_spelling
from autograder.values.faults import Fault
from autograder.values.kinds import canonical

LONG = 1_000_000  # characters: such a value stands for itself, as it takes too long to go through
JUDGE_FAILED = "made the lab's own judge.py stop with an error, so ask your instructor"
MIXTURE = (
    "follows one accepted rule here and another elsewhere. Either is accepted, but not a mixture"
)


class Failure(NamedTuple):
    """The simplest step that went wrong."""

    case: int  # its position in the round
    reason: str = ""  # given when no single expected value tells the story
    shows_value: bool = True  # False if the fault lies in many calls taken together


class Observation(NamedTuple):
    arguments: Arguments
    got: Any  # a value, or a Fault
    expected: Any


class Comparison:
    """One round's outcomes beside the solution's. A lab's symptoms get this as `seen`."""

    def __init__(
        self, lab: Lab, problem: Problem, round_: Round, outcomes: Outcomes, code: str = ""
    ) -> None:
        self.lab = lab
        self.problem = problem
        self.round = round_
        self.outcomes = problem.as_judged(outcomes)
        self.code = code  # of the function and its helpers
        self.keys = list(map(problem.as_key, round_.keys))
        self.key = self.keys[0]
        self._is_the_key = outcomes is round_.keys[0]  # as when the lab is built
        self.judges = lab.modules.functions(f"{problem.id}/judge.py")
        self.same = problem.equality.same
        self._decode = lab.codec.decode
        self._wrong_values: dict[int, frozenset[int]] = {}  # by the key's id

    @cached_property
    def failure(self) -> Failure | None:
        outcomes = self.outcomes
        if outcomes.timed_out:
            return Failure(len(outcomes.texts) - 1)
        if any(map(self._equals, self.keys[:1] if self.judges else self.keys)):
            return None
        failure = self._judged() if self.judges else self._unlike_every_key()
        if failure is None and outcomes.overwritten:
            return Failure(0, "returned a list that a later call then changed", shows_value=False)
        return failure

    @cached_property
    def behaviour(self) -> str:
        return fingerprint(self.outcomes, self.problem, self.lab.codec)

    def _equals(self, key: Outcomes) -> bool:
        """The quick way to pass. The solution may not take it, or no judge would ever test it."""
        outcomes = self.outcomes
        is_alike = not self._is_the_key and outcomes.texts == key.texts and not outcomes.overwritten
        return is_alike and not self.wrong_effects(key)

    def _unlike_every_key(self) -> Failure | None:
        misses = []
        for key in self.keys:
            misses.append(self.wrong_values(key) | self.wrong_effects(key))
            if not misses[-1]:
                return None
        fits_none = frozenset.intersection(*misses)
        return Failure(min(fits_none)) if fits_none else Failure(min(misses[0]), MIXTURE)

    def wrong_values(self, key: Outcomes) -> frozenset[int]:
        if id(key) not in self._wrong_values:
            self._wrong_values[id(key)] = frozenset(self._compare_values(key))
        return self._wrong_values[id(key)]

    def _compare_values(self, key: Outcomes) -> set[int]:
        texts = self.outcomes.texts
        unequal = set(compress(count(), map(operator.ne, texts, key.texts)))
        is_exact = not (self.problem.tolerance or self.problem.python_equality)
        if not unequal or (is_exact and have_one_spelling({*texts, *key.texts})):
            return unequal  # the usual case, at the speed of C
        pairs = {(texts[i], key.texts[i]) for i in unequal}
        alike = {pair for pair in pairs if self.same(*map(self._decode, pair))}
        return {i for i in unequal if (texts[i], key.texts[i]) not in alike} if alike else unequal

    def wrong_effects(self, key: Outcomes) -> set[int]:
        return self.wrong_printouts(key) | self.wrong_changes(key)

    def wrong_printouts(self, key: Outcomes) -> set[int]:
        got, made = self.outcomes.printed, range(len(self.outcomes.texts))
        printing = (got.keys() | key.printed.keys()) if self.problem.prints == "same" else set()
        return {i for i in printing if i in made and not self.outcomes.prints_as(key, i)}

    def wrong_changes(self, key: Outcomes) -> set[int]:
        made = range(len(self))
        changing = [i for i in self.outcomes.changed.keys() | key.changed.keys() if i in made]
        return {
            i for i in changing if not self.same(self.after(self.outcomes, i), self.after(key, i))
        }

    @property
    def changes_unasked(self) -> bool:
        return bool(self.outcomes.changed) and not self.key.changed

    def after(self, outcomes: Outcomes, index: int) -> Any:
        """A call's arguments as it left them."""
        changed = outcomes.changed.get(index)
        return self._decode(changed) if changed else self.lab.steps(self.round)[index]

    def _judged(self) -> Failure | None:
        """By the lab's judge.py, which has the say on the values of calls alone."""
        wrong = self.wrong_values(self.key) if self.problem.has_lines else frozenset()
        lines = [index for index in wrong if not self.is_judged(index)]
        failures = list(map(Failure, [*self.wrong_effects(self.key), *lines]))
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
        texts, steps = self.outcomes.texts, self.lab.steps(self.round)
        sizes = [1] * len(steps) if self.problem.has_lines else [n for _, n in self.round.cases]
        spans = [span for span in pairwise(accumulate(sizes, initial=0)) if span[0] < len(texts)]
        return [(start, texts[start:end]) for start, end in spans if type(steps[start]) is tuple]

    @cached_property
    def _arguments(self) -> list[Any]:
        steps = self.lab.steps(self.round)
        return list(map(arguments_of, steps)) if self.problem.has_lines else steps

    def _first_rejected(self, start: int, texts: list[str]) -> Failure | None:
        judge, arguments = self.judges.get("judge"), self._arguments[start]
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

    def is_judged(self, index: int) -> bool:
        return bool(self.judges) and isinstance(self.lab.steps(self.round)[index], tuple)

    def outcome_at(self, index: int) -> tuple[Any, Any]:
        """What a step gave, and what it should give."""
        return self._decode(self.outcomes.texts[index]), self._decode(self.key.texts[index])

    def __len__(self) -> int:
        return len(self.outcomes.texts)

    # What follows is for symptoms, and docs/writing-problems.md describes it.

    @cached_property
    def values(self) -> list[Any]:
        return list(map(self._decode, self.outcomes.texts))

    @cached_property
    def repeats(self) -> list[tuple[Arguments, list[Any]]]:
        """Each case's arguments, with the values of all the calls that were made on them."""
        arguments = self._arguments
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
        return Observation(self._arguments[self.failure.case], *self.outcome_at(self.failure.case))

    @cached_property
    def calls(self) -> list[Observation]:
        expected = map(self._decode, self.key.texts)
        triples = zip(self._arguments, self.values, expected, strict=False)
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


def fingerprint(outcomes: Outcomes, problem: Problem, codec: Codec) -> str:
    """Equal for two functions that do the same on every case. It gives away neither of them."""
    canonical_text = _canonical_texts(codec)
    parts = [
        *map(canonical_text, outcomes.texts),
        *(f"{i} left {canonical_text(text)}" for i, text in sorted(outcomes.changed.items())),
        *(
            f"{i} printed {outcomes.lines(i)}"
            for i in sorted(outcomes.printed)
            if problem.prints == "same"
        ),
    ]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


@lru_cache(maxsize=4)
def _canonical_texts(codec: Codec) -> Callable[[str], str]:
    return Remembered(
        lambda text: text if text[LONG:] else canonical(codec.decode(text))
    ).__getitem__

"""Known mistakes, kept as running wrong programs and recognised by what they do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from autograder.judges import Failure, Judge, same
from wordle_panel.runtime.faults import Fault
from wordle_panel.runtime.requests import Arguments, Results

Program = Callable[..., Any]
SomeProgram = TypeVar("SomeProgram", bound=Program)


class Observation(NamedTuple):
    arguments: Arguments
    got: Any
    expected: Any


@dataclass(frozen=True)
class Evidence:
    """All that a wrong function was seen to do."""

    judge: Judge
    solution: Program
    examples: Sequence[Arguments]
    results: Results
    failure: Failure

    @property
    def values(self) -> list[Any]:
        return self.results.values

    @property
    def got(self) -> Any:
        """What the simplest failing call gave."""
        return self.values[self.failure.index]

    @cached_property
    def calls(self) -> list[Observation]:
        expected = self.judge.expected or [None] * len(self.values)
        return list(map(Observation, self.judge.cases.arguments, self.values, expected))

    @cached_property
    def misses(self) -> list[Observation]:
        """The calls that differ from the solution, where there is one right value."""
        if not self.judge.expected:
            return []
        return [call for call in self.calls if not same(call.got, call.expected)]

    def raised(self, kind: str, *phrases: str) -> bool:
        """Whether the simplest failing call raised this, with one of the phrases if any."""
        fault = self.got
        if not isinstance(fault, Fault) or fault.kind != kind:
            return False
        return not phrases or any(phrase in fault.message for phrase in phrases)

    def behaves_like(self, program: Program) -> bool:
        """Whether a program gives the same value, or the same kind of error, on every case."""
        cases, first = self.judge.cases.arguments, self.failure.index
        return _reproduces(program, cases[first], self.got) and all(
            _reproduces(program, case, got) for case, got in zip(cases, self.values, strict=False)
        )


def _reproduces(program: Program, arguments: Arguments, got: Any) -> bool:
    try:
        return same(got, program(*arguments))
    except Exception as error:
        return isinstance(got, Fault) and got.kind == type(error).__name__


Symptom = Callable[[Evidence], bool]


@dataclass(frozen=True)
class Mistake:
    id: str  # stored in results, so it never changes
    title: str
    question: str  # leads to the fix without giving it
    symptom: Symptom | None = None  # covers a whole family; without one, the programs must match


class WrongPrograms:
    """One problem's mistakes, each with the programs that make it."""

    def __init__(self, shared: "WrongPrograms | None" = None) -> None:
        inherited = shared.programs if shared else {}
        self.programs: dict[Mistake, list[Program]] = {
            mistake: list(programs) for mistake, programs in inherited.items()
        }

    def mistake(
        self, mistake_id: str, title: str, question: str, symptom: Symptom | None = None
    ) -> Callable[[SomeProgram], SomeProgram]:
        """Decorates the first program of a new mistake."""
        return self.shows(Mistake(mistake_id, title, question, symptom))

    def shows(self, mistake: Mistake) -> Callable[[SomeProgram], SomeProgram]:
        """Decorates a program that makes a mistake which is described elsewhere."""

        def keep(program: SomeProgram) -> SomeProgram:
            self.programs.setdefault(mistake, []).append(program)
            self._latest = mistake
            return program

        return keep

    def variant(self, program: SomeProgram) -> SomeProgram:
        """Decorates another way to make the mistake just above."""
        return self.shows(self._latest)(program)

    def exact_matches(self, evidence: Evidence) -> Iterator[Mistake]:
        for mistake, programs in self.programs.items():
            if not mistake.symptom and any(map(evidence.behaves_like, programs)):
                yield mistake

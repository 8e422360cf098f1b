"""The records that describe a lab: its problems, and how each one is judged."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import digits
from typing import Any

from autograder.judges import Judge, SameAs
from autograder.mistakes import WrongPrograms
from wordle_panel.runtime.requests import SECONDS_PER_CALL, Arguments
from wordle_panel.runtime.workspace import provided_by


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    title: str
    points: int
    solution: Callable[..., Any]  # its name is the name that the student must define
    examples: Sequence[Arguments]  # the calls that the notebook shows
    hidden_cases: Callable[[], Iterable[Arguments]]  # the simplest first
    hints: tuple[str, str, str]  # a nudge, a pointer, an outline; never code to copy
    wrong: WrongPrograms = field(default_factory=WrongPrograms)
    judged_by: Callable[["Problem"], Judge] | None = None  # if equalling the solution isn't it
    seconds_per_call: float = SECONDS_PER_CALL
    tiny_cases: bool = False  # each is a few letters, so an endless loop can be told sooner
    screening: Callable[[], Iterable[Arguments]] | None = None  # a few cases to try alone first
    playable: bool = False  # its arguments are a target and a guess, so the panel can play them

    @property
    def function_name(self) -> str:
        return self.solution.__name__

    @property
    def heading(self) -> str:
        """The title as it stands alone, outside a sentence."""
        return self.title.removeprefix("the ")

    @property
    def answer_id(self) -> str:
        return f"{self.id}-answer"

    @cached_property
    def cases(self) -> list[Arguments]:
        return [*self.hidden_cases(), *self.examples]

    @cached_property
    def judge(self) -> Judge:
        return self.judged_by(self) if self.judged_by else SameAs(self.cases, self.solution)

    @cached_property
    def rounds(self) -> list[Judge]:
        """A function must satisfy each of these. The first that it fails gives the verdict."""
        if not self.screening:
            return [self.judge]
        screen = SameAs([*self.screening(), *self.examples], self.solution)
        return [screen, self.judge]


def problems_in(package: str) -> list[Problem]:
    """The PROBLEM of each of a package's modules that has one, in the order of their names."""
    folders = importlib.import_module(package).__path__
    names = [module.name for module in pkgutil.iter_modules(folders)]
    names.sort(key=lambda name: (name.rstrip(digits), len(name), name))  # p9 comes before p10
    modules = [importlib.import_module(f"{package}.{name}") for name in names]
    return [module.PROBLEM for module in modules if hasattr(module, "PROBLEM")]


@dataclass(frozen=True, eq=False)
class Lab:
    id: str
    title: str
    preamble: str  # Python that defines the names which the set-up cell provides
    problems: Sequence[Problem]

    @cached_property
    def function_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(problem.function_name for problem in self.problems))

    @cached_property
    def provided_names(self) -> frozenset[str]:
        return frozenset(provided_by(self.preamble))

    @property
    def points(self) -> int:
        return sum(problem.points for problem in self.problems)

    def problem(self, problem_id: str) -> Problem:
        return {problem.id: problem for problem in self.problems}[problem_id]

    def namesakes(self, problem: Problem) -> list[Problem]:
        """The problems that ask for the same function, this one included, in order."""
        return [each for each in self.problems if each.function_name == problem.function_name]

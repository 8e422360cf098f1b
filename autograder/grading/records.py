"""What became of each file that was handed in."""

import math
from dataclasses import dataclass, field
from typing import Literal

from autograder.documents import Cell
from autograder.marking import Marking
from autograder.problem import Lab, Problem
from autograder.verdict import Verdict, VerdictStatus
from autograder.wording import verdict_text

# "graded" gives the student's mark for a lab, and "unreadable" stands where that mark should be.
State = Literal["graded", "unreadable", "superseded", "unused"]


@dataclass(frozen=True, slots=True)
class Mark:
    """One problem, with the fields that it has in results.json."""

    status: VerdictStatus
    score: float
    max: int
    message: str
    mistake: str | None = None

    @classmethod
    def of(cls, problem: Problem, verdict: Verdict, partial: bool) -> "Mark":
        if verdict.passed:
            return cls("passed", problem.points, problem.points, "\n".join(verdict.notes))
        hundredths = math.floor(round(100 * problem.points * verdict.credit, 6)) if partial else 0
        score = tidy(min(hundredths, 100 * problem.points - 1) / 100)
        mistake = verdict.diagnosis.id if verdict.diagnosis else None
        return cls(verdict.status, score, problem.points, verdict_text(verdict), mistake)


@dataclass(slots=True)
class Entry:
    """One file. It is small, because a whole class of them stays in memory."""

    student: str
    file: str
    lab: Lab
    marks: dict[str, Mark]  # by problem id
    state: State = "unused"
    late: bool = False
    page: str = ""  # the student's feedback, from the output folder
    notes: list[str] = field(default_factory=list)  # what was repaired or assumed
    attention: list[str] = field(default_factory=list)  # why a person should look

    @property
    def total(self) -> float:
        return tidy(sum(mark.score for mark in self.marks.values()))

    @property
    def final_mark(self) -> float | None:
        """What belongs in a gradebook, where an unreadable file must not become a zero."""
        return self.total if self.state == "graded" else None

    @property
    def counts(self) -> bool:
        return self.state in ("graded", "unreadable")

    @property
    def is_blank(self) -> bool:
        return all(mark.status == "missing" for mark in self.marks.values())


@dataclass(frozen=True)
class Work:
    """An entry with its code and verdicts, kept only until the student's pages are written."""

    entry: Entry
    cells: tuple[Cell, ...] = ()
    marking: Marking | None = None  # None if the file can't be read
    cause: str = ""  # why not


def tidy(score: float) -> float:
    """A score to two decimals, and as an int if it is whole."""
    rounded = round(score, 2)
    return int(rounded) if rounded == int(rounded) else rounded

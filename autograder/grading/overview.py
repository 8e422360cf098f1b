"""The class as a whole: how the marks spread, and which mistakes students share."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import mean, median

from autograder.grading.records import Entry, Work, tidy
from autograder.problem import Lab, Problem
from autograder.verdict import Verdict


@dataclass
class Group:
    """Students whose answers to a problem go wrong in the same way, with the shortest of them."""

    problem: Problem
    verdict: Verdict
    code: str
    entries: list[Entry] = field(default_factory=list)


class LabOverview:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.entries: list[Entry] = []
        self._groups: dict[tuple[str, str], Group] = {}

    def add(self, work: Work) -> None:
        assert work.marking
        self.entries.append(work.entry)
        for problem in self.lab.problems:
            verdict, code = work.marking.verdicts[problem.id], work.marking.code[problem.id]
            if verdict.status in ("passed", "missing"):
                continue
            key = problem.id, _likeness(verdict)
            group = self._groups.setdefault(key, Group(problem, verdict, code))
            group.entries.append(work.entry)
            if 0 < len(code) < len(group.code):
                group.verdict, group.code = verdict, code

    def groups(self, *, named: bool) -> list[Group]:
        """The largest first."""
        chosen = [each for each in self._groups.values() if bool(each.verdict.diagnosis) == named]
        return sorted(chosen, key=lambda group: -len(group.entries))

    def histogram(self) -> list[int]:
        """How many students have each whole number of points, rounding down."""
        counts = Counter(int(entry.total) for entry in self.entries)
        return [counts[points] for points in range(self.lab.points + 1)]

    def outcomes(self, problem: Problem) -> Counter[str]:
        return Counter(entry.marks[problem.id].status for entry in self.entries)

    @property
    def mean(self) -> float:
        return tidy(mean(entry.total for entry in self.entries))

    @property
    def median(self) -> float:
        return tidy(median(entry.total for entry in self.entries))


def _likeness(verdict: Verdict) -> str:
    if verdict.diagnosis:
        return verdict.diagnosis.id
    if verdict.status == "timeout":
        return verdict.status  # how far it had got is a matter of chance
    return verdict.behaviour or (verdict.fault.kind if verdict.fault else verdict.summary)

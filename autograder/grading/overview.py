"""The class as a whole: how the marks spread, and which mistakes students share."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mean, median

from autograder.grading.records import Answer, Question, Scheme, tidy
from autograder.grading.result import Result

MOST_BARS = 20


@dataclass
class Group:
    """The students who made one mistake, whose answers behave alike, or need one edit."""

    id: str
    example: Answer  # the shortest
    questions: dict[str, Question] = field(default_factory=dict)  # by id
    results: dict[str, Result] = field(default_factory=dict)  # by student

    @property
    def is_by_edit(self) -> bool:
        return self.id == self.example.edit_group

    @property
    def headline(self) -> str:
        if not self.is_by_edit:
            return self.example.headline
        changes = [line for line in self.example.diff.split("\n") if line.startswith(("+", "-"))]
        old, new = (" ".join(c[1:].strip() for c in changes if c[0] == sign) for sign in "-+")
        if old == new:
            return f"Move `{old}`"
        return (
            f"`{old}` becomes `{new}`"
            if old and new
            else f"Add `{new}`"
            if new
            else f"Delete `{old}`"
        )


class Overview:
    def __init__(self, scheme: Scheme, results: Sequence[Result]) -> None:
        self.scheme = scheme
        self.results = results
        self.mean = tidy(mean(result.total for result in results), 2)
        self.median = tidy(median(result.total for result in results), 2)
        groups: dict[str, Group] = {}
        for question in scheme.questions:
            for result in results:
                answer = result.work.answers[question.id]
                for name in filter(None, [answer.group, answer.edit_group]):
                    group = groups.setdefault(name, Group(name, answer))
                    group.questions[question.id], group.results[result.student] = question, result
                    if 0 < len(answer.code) < len(group.example.code):
                        group.example = answer
        largest_first = sorted(groups.values(), key=lambda group: -len(group.results))
        by_failure = [group for group in largest_first if not group.is_by_edit]
        self.named = [group for group in by_failure if group.example.mistake]
        self.unnamed = [group for group in by_failure if not group.example.mistake]
        self.same_edit = [g for g in largest_first if g.is_by_edit and len(g.results) > 1]

    def histogram(self) -> dict[int, int]:
        """How many students have each whole number of points, or each range of them."""
        top = int(max(self.scheme.points, *(result.total for result in self.results)))
        step = math.ceil(top / MOST_BARS) or 1
        counts = Counter(int(result.total) // step * step for result in self.results)
        return {points: counts[points] for points in range(0, top + 1, step)}

    def outcomes(self, question: Question) -> Counter[str]:
        return Counter(result.status(question) for result in self.results)

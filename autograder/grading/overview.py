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
    """The students who made one mistake in any problem, or whose answers behave alike."""

    id: str
    example: Answer  # the shortest
    questions: dict[str, Question] = field(default_factory=dict)  # by id
    results: dict[str, Result] = field(default_factory=dict)  # by student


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
                if answer.group:
                    group = groups.setdefault(answer.group, Group(answer.group, answer))
                    group.questions[question.id], group.results[result.student] = question, result
                    if 0 < len(answer.code) < len(group.example.code):
                        group.example = answer
        largest_first = sorted(groups.values(), key=lambda group: -len(group.results))
        self.named = [group for group in largest_first if group.example.mistake]
        self.unnamed = [group for group in largest_first if not group.example.mistake]

    def histogram(self) -> dict[int, int]:
        """How many students have each whole number of points, or each range of them."""
        top = int(max(self.scheme.points, *(result.total for result in self.results)))
        step = math.ceil(top / MOST_BARS) or 1
        counts = Counter(int(result.total) // step * step for result in self.results)
        return {points: counts[points] for points in range(0, top + 1, step)}

    def outcomes(self, question: Question) -> Counter[str]:
        return Counter(result.status(question) for result in self.results)

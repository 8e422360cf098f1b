"""One person's mark for one lab, and how it arose. It is final unless something holds it."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from autograder.grading.records import Answer, Question, Scheme, Work, tidy
from autograder.roster.gradebook import Student

# The keys of holds that are about no single problem.
FILE, GROUP, DEADLINE = "file", "group", "deadline"


class Hold(NamedTuple):
    why: str
    key: str = ""  # under `confirmed` in the decisions; "" if confirming can't lift it
    stamp: str = ""  # of what is to be confirmed, so that a change holds the mark again
    question: Question | None = None  # the problem whose mark would lift it


@dataclass
class Result:
    person: Student
    holder: Student  # whose submission counts: their own, or their group's
    scheme: Scheme
    work: Work
    scores: dict[str, float]  # by problem id
    student: str = ""  # a label that nobody else has
    name: str = ""  # for people to read; a namesake's has their id
    page: str = ""  # names their feedback page
    by_hand: set[str] = field(default_factory=set)  # the problems that a decision marks
    markers: dict[str, Student] = field(default_factory=dict)  # whose own decision marks each
    comments: dict[str, list[str]] = field(default_factory=dict)  # by problem id; "" for all
    days_late: int = 0
    penalty: float = 0
    extra: float = 0  # the extra credit given in formgrader
    steps: list[str] = field(default_factory=list)  # from the automatic mark to the final one
    holds: list[Hold] = field(default_factory=list)
    lifted: set[str] = field(default_factory=set)  # the keys of the holds that were confirmed
    attention: list[str] = field(default_factory=list)  # why a person should look

    @property
    def earned(self) -> float:
        return sum(self.scores.values()) + self.extra

    @property
    def total(self) -> float:
        return tidy(max(0, self.earned - self.penalty))

    @property
    def has_mark(self) -> bool:
        """An unreadable file must not become a zero."""
        return not self.work.fault or bool(self.by_hand) or FILE in self.lifted

    @property
    def held(self) -> list[str]:
        return [hold.why for hold in self.holds]

    @property
    def final_mark(self) -> float | None:
        """What belongs in a gradebook."""
        return self.total if self.has_mark and not self.holds else None

    @property
    def awaiting(self) -> list[Question]:
        """The written questions that have no mark yet."""
        return [each for each in self.scheme.questions if self.status(each) == "unmarked"]

    @property
    def undecided(self) -> list[Question]:
        """The problems whose marks await a person, for whatever reason."""
        if any(hold.key == FILE for hold in self.holds):
            return [each for each in self.scheme.questions if each.id not in self.by_hand]
        return [hold.question for hold in self.holds if hold.question]

    @property
    def all_comments(self) -> list[str]:
        headings = {each.id: f"{each.heading}: " for each in self.scheme.questions}
        return [
            headings.get(key, "") + text for key, texts in self.comments.items() for text in texts
        ]

    def status(self, question: Question) -> str:
        status = self.work.answers[question.id].status
        if status == "unmarked" and question.id in self.by_hand:
            return "passed" if self.scores[question.id] == question.points else "failed"
        return status

    def credit_reason(self, question: Question) -> str:
        """It states the automatic mark, so it goes with that mark."""
        return "" if question.id in self.by_hand else self.work.answers[question.id].credit_reason


@cache
def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def stamp_of(answer: Answer) -> str:
    """What a person has before them when they mark an answer: its code and its automatic mark."""
    return f"{short_hash(answer.code)}:{answer.score}"

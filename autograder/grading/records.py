"""The automatic marks, as plain data. They are stored, so that `review` never runs any code."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.feedback.mistakes import GENERAL
from autograder.intake import Identity, Submission

RUN_FORMAT = 1
ALIKE = "alike-"  # starts the name of a group of wrong answers that match no known mistake
SAME_EDIT = "edit-"  # and of a group that the same edits would mend

# "graded" gives the student's mark for a lab, and "unreadable" stands where that mark should be.
State = Literal["graded", "unreadable", "superseded", "unused"]
Memory = dict[str, dict[str, Any]]  # what one run must know of those before it


@dataclass(frozen=True)
class Question:
    id: str
    heading: str
    function_name: str  # or whatever else the answer must define, if anything
    points: float
    extra_credit: bool
    text: str  # of one that a person marks
    is_manual: bool
    is_written: bool  # in words, not in code


@dataclass(frozen=True)
class Scheme:
    """All that marks and reports need to know of a lab."""

    id: str
    title: str
    points: float
    questions: list[Question]
    mistakes: list[str]  # the id of each one that an answer could be found to make

    @classmethod
    def of(cls, lab: Lab) -> "Scheme":
        questions = [
            Question(
                each.id,
                each.heading,
                ", ".join(each.names),
                tidy(each.points),
                each.extra_credit,
                each.text.strip() if each.is_manual else "",
                each.is_manual,
                each.is_written,
            )
            for each in lab.problems
        ]
        mistakes = set(GENERAL).union(*(each.mistakes for each in lab.problems))
        return cls(lab.id, lab.title, tidy(lab.points), questions, sorted(mistakes))


@dataclass(frozen=True)
class Answer:
    """One problem in one file."""

    status: str
    score: float
    message: str  # the whole verdict, for the instructor
    feedback: str  # the same, without any secret case that the student may not see
    html: str = ""  # the feedback, drawn
    code: str = ""  # or the text of a written answer
    mistake: str | None = None
    group: str = ""  # shared by wrong answers: their mistake, or else how they behave
    headline: str = ""  # what the answers of that group do wrong
    behaviour: str = ""  # equal for wrong answers that gave the same results throughout
    credit_reason: str = ""
    held: str = ""  # why this mark isn't final, until a person confirms or replaces it
    outputs: Sequence[str] = ()  # what code that a person marks showed: text, or `data:` pictures
    other_groups: Sequence[str] = ()  # vaguer ones that it is in too, which a decision may name
    line: dict[str, Any] | None = None  # the `number` and `text` of the line at fault
    diff: str = ""  # the edits that would mend it, which no student sees
    edit_group: str = ""  # shared by the answers that need the same edits

    @property
    def groups(self) -> list[str]:
        """All that a decision can reach it by, the most exact first."""
        return list(filter(None, [self.edit_group, self.group, *self.other_groups]))

    def hold(self, question: Question) -> str:
        """Why this mark awaits a person, or ""."""
        if self.status == "unmarked" and question.points:
            kind = "a written answer" if question.is_written else "marked by hand"
            return f"{question.heading} is {kind}, and has no mark yet."
        return self.held and f"{question.heading}: {self.held}"

    @property
    def is_tried(self) -> bool:
        """A written answer whose cell is gone awaits a person, but is no sign of any work."""
        return self.status != "missing" and (self.status != "unmarked" or bool(self.code))


@dataclass
class Work:
    """One file."""

    slug: str  # of its submission
    file: str
    lab: str
    answers: dict[str, Answer]  # by problem id; none for a script that another file imports
    fault: str = ""  # why it has no mark
    origin: str | None = None  # the lab that it says it came from
    state: State = "unused"
    notes: list[str] = field(default_factory=list)  # what was repaired or assumed
    attention: list[str] = field(default_factory=list)  # why a person should look

    @classmethod
    def unmarked(cls, slug: str, file: str, scheme: Scheme, fault: str) -> "Work":
        answers = {each.id: Answer("error", 0, fault, fault) for each in scheme.questions}
        return cls(slug, file, scheme.id, answers, fault)

    def answer(self, question: Question) -> Answer:
        return self.answers.get(question.id) or Answer("missing", 0, "", "")

    def held(self, scheme: Scheme) -> list[str]:
        """Why its automatic mark isn't final."""
        holds = (self.answer(each).hold(each) for each in scheme.questions)
        return [self.fault] if self.fault else list(filter(None, holds))

    @property
    def total(self) -> float:
        return tidy(sum(answer.score for answer in self.answers.values()))

    @property
    def counts(self) -> bool:
        return self.state in ("graded", "unreadable")

    @property
    def is_blank(self) -> bool:
        return not any(answer.is_tried for answer in self.answers.values())


@dataclass(frozen=True)
class Copy:
    """A file of the instructor's, as it was when the class was graded."""

    name: str
    content: bytes
    path: str = ""  # where to look for a newer one


@dataclass
class Run:
    """A graded class, before any decision."""

    schemes: dict[str, Scheme]  # by lab id
    lab: str  # the one that was set
    submissions: list[Submission]
    works: list[Work] = field(default_factory=list)
    similar: list[tuple[str, ...]] = field(default_factory=list)  # a lab, some slugs, why
    notes: list[str] = field(default_factory=list)
    unprotected: list[str] = field(default_factory=list)
    roster: Copy | None = None
    column: str | None = None
    groups: Copy | None = None
    decisions: str | None = None  # the path of the file, unless it is the usual one
    course: str | None = None  # the path of the nbgrader course
    enrolled: list[str] = field(default_factory=list)  # the students in that course's database
    late_rule: str = "none"  # that course's own: "none", "zero" or "plugin"
    source: str | None = None  # the path of the download, from the output folder
    lab_option: str | None = None  # what --lab was given: an id, or a whole path
    credit: str = "none"
    timeout: float | None = None
    lines: bool = False
    changed: list[dict[str, Any]] = field(default_factory=list)  # since the run before

    @property
    def scheme(self) -> Scheme:
        return self.schemes[self.lab]

    @property
    def entered_labs(self) -> list[str]:
        """Those that go into a course. With --lab, the others may have folders of their own."""
        return [self.lab] if self.lab_option else list(self.schemes)

    def to_bytes(self) -> bytes:
        submissions = [replace(each, files=(), superseded=()) for each in self.submissions]
        stored = {**vars(self), "submissions": submissions, "format": RUN_FORMAT}
        return json.dumps(stored, default=_stored).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Run":
        try:
            stored = json.loads(content)
            if stored.pop("format") != RUN_FORMAT:
                raise ValueError
            stored["schemes"] = {key: _scheme(**each) for key, each in stored["schemes"].items()}
            stored["submissions"] = [_submission(**each) for each in stored["submissions"]]
            stored["works"] = [_work(**each) for each in stored["works"]]
            for key in ("roster", "groups"):
                if copy := stored[key]:
                    stored[key] = Copy(**copy | {"content": base64.b64decode(copy["content"])})
            if "credit" not in stored:  # only the answers of an early run tell
                answers = (each for work in stored["works"] for each in work.answers.values())
                stored["credit"] = "fair" if any(each.credit_reason for each in answers) else "none"
            return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(
                "The record of the grading run is damaged, or from another version. "
                "Run `wordle-lab grade` again: it keeps your decisions."
            ) from None


def _stored(value: object) -> object:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else vars(value)


def _scheme(questions: list[Any], **rest: Any) -> Scheme:
    return Scheme(questions=list(map(_question, questions)), **rest)


def _question(stored: dict[str, Any]) -> Question:
    """In the first runs, every problem was a function or a written question."""
    for key in ("is_manual", "is_written"):
        stored.setdefault(key, not stored["function_name"])
    return Question(**stored)


def _submission(identity: Any, **rest: Any) -> Submission:
    for key in ("timestamp", "due"):
        rest[key] = rest[key] and datetime.fromisoformat(rest[key])
    times = rest.get("earlier_times", {}).items()
    rest["earlier_times"] = {path: datetime.fromisoformat(time) for path, time in times}
    return Submission(identity=Identity(**identity), **rest)


def _work(answers: dict[str, Any], **rest: Any) -> Work:
    return Work(answers={key: Answer(**each) for key, each in answers.items()}, **rest)


def tidy(score: float, decimals: int = 6) -> float:
    """A score without the noise of floats, and as an int if it is whole."""
    rounded = round(score, decimals)
    return int(rounded) if rounded == int(rounded) else rounded

"""Keeps formgrader's manual marks and comments and the decisions alike. The later change wins."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.grading.decisions import ANYTHING, Change
from autograder.grading.final_marks import FinalMarks
from autograder.grading.records import Question, tidy
from autograder.grading.result import Result

Value = float | str | None


class Place(NamedTuple):
    """Where a mark or a comment belongs."""

    username: str
    lab: str
    kind: str  # "marks" or "comments", as in the decisions
    problem: str

    @property
    def key(self) -> str:
        return "/".join(self)


@dataclass
class Manual:
    """What people have typed in formgrader."""

    values: dict[Place, Value] = field(default_factory=dict)
    extra: dict[tuple[str, str], float] = field(default_factory=dict)  # by username and lab
    rows: dict[tuple[str, str], str] = field(default_factory=dict)  # each submission's id


class Pair(NamedTuple):
    place: Place
    result: Result
    question: Question
    theirs: Value
    ours: Value
    row: str | None


def pairs(entered: list[tuple[str, Result]], marks: FinalMarks, manual: Manual) -> Iterator[Pair]:
    for username, result in entered:
        own, row = marks.decided(result.person), manual.rows.get((username, result.scheme.id))
        for question in result.scheme.questions:
            if marks.can_decide(result.scheme, question):
                decided: dict[str, Value] = {
                    "marks": own.marks.get(question.id),
                    "comments": own.comments.get(question.id) or None,
                }
                for kind, ours in decided.items():
                    place = Place(username, result.scheme.id, kind, question.id)
                    yield Pair(place, result, question, manual.values.get(place), ours, row)


def later_in_formgrader(pair: Pair, memory: dict[str, Any], is_newer: bool) -> bool:
    """`memory` has both values as they last were. If both changed, the newer file wins."""
    theirs, ours, row = memory.get(pair.place.key, (None, None, None))
    if row != pair.row:  # the submission was deleted from the database: nobody cleared a mark
        theirs = ours = None
    return pair.theirs not in (theirs, pair.ours) and (pair.ours == ours or is_newer)


def as_change(pair: Pair, name: str) -> Change:
    value = pair.theirs
    if isinstance(value, float | int):  # formgrader's page keeps to this range, but not its API
        value = tidy(min(max(value, 0), pair.question.points))
    return Change(("students", name, pair.place.kind, pair.place.problem), ANYTHING, value)


def for_formgrader(pair: Pair) -> Value:
    """Its manual value, once the decisions have all of its changes."""
    if pair.place.kind == "comments":  # a manual comment would hide those that go with ours
        return pair.theirs if pair.theirs == pair.ours else None
    return pair.ours if pair.result.markers.get(pair.question.id) == pair.result.person else None

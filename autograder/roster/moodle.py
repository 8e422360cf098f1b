"""Recognising a Moodle grading worksheet by its shape, because its headings are translated."""

import re
from collections import Counter
from dataclasses import dataclass

from autograder.roster.headings import fold
from autograder.roster.table import Row

_PARTICIPANT = re.compile(r"[^\W\d_][^\d@]{2,}(\d+)")  # "Participant 123"
_QUALIFIED = re.compile(r"([^()]+)[(\uff08]([^()\d]+)[)\uff09]")  # "Last modified (grade)"


@dataclass(frozen=True)
class Worksheet:
    """The positions of a worksheet's columns."""

    participant: int
    grade: int
    maximum: int


def find_worksheet(header: Row, rows: list[Row]) -> Worksheet | None:
    headings = [fold(heading) for heading in header.cells]
    participant = headings.index("identifier") if "identifier" in headings else 0
    if sum(bool(participant_id(row[participant])) for row in rows) <= len(rows) / 2:
        return None
    grade = _grade_column(header, headings, rows)
    if grade is None:
        return None
    maximum = headings.index("maximumgrade") if "maximumgrade" in headings else grade + 1
    return Worksheet(participant, grade, maximum)


def participant_id(cell: str) -> str:
    match = _PARTICIPANT.fullmatch(cell)
    return match[1] if match else ""


def _grade_column(header: Row, headings: list[str], rows: list[Row]) -> int | None:
    if {"identifier", "grade"} <= {*headings}:
        return headings.index("grade")
    qualified = [match for match in map(_QUALIFIED.fullmatch, header.cells) if match]
    # In most languages, "Last modified (grade)" repeats the heading of the grade column.
    for match in reversed(qualified):
        if fold(match[2]) in filter(None, headings[1:]):
            return headings.index(fold(match[2]), 1)
    if 2 not in Counter(match[1] for match in qualified).values():
        return None
    # In the rest, it stands just before the maximum, which is the same for everybody.
    for column in range(len(headings) - 1, 2, -1):
        values = {row[column] for row in rows}
        if len(values) == 1 and re.fullmatch(r"\d+[.,]\d\d", values.pop()):
            return column - 1
    return None

"""Moodle's grading worksheet. It is recognised by its shape, as its headings are translated."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograder.intake.systems import parse_time
from autograder.roster.headings import column_called, fold
from autograder.roster.table import Row

_PARTICIPANT = re.compile(r"[^\W\d_][^\d@]{2,}(\d+)")  # "Participant 123"
_QUALIFIED = re.compile(r"([^()]+)[(\uff08]([^()\d]+)[)\uff09]")  # "Last modified (grade)"
_LATE_BY = re.compile(r"((?:\d{1,4} (?:year|day|hour|min|sec)s? )+)late")
_EXTENSION = re.compile(r"Extension granted until:? *(.*?)(?: - |$)")
_NO = re.compile("no|non|nein|nee|nao|nie|nej|nei|ei|ne|nem|nu|hayir|нет|ні|いいえ|否")
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_TIMES = [f"%A {day} %Y {clock}" for day in ("%d %B", "%B %d") for clock in ("%I:%M %p", "%H:%M")]


@dataclass(frozen=True)
class Worksheet:
    """The positions of a worksheet's columns."""

    participant: int
    grade: int
    maximum: int
    scale: int | None
    group: int | None
    status: int | None
    submitted: int | None
    comment: int | None
    due: int | None  # there only if some student has an override
    changeable: int | None

    def handed_in_at(self, row: Row) -> datetime | None:
        return time_in(row[self.submitted])

    def own_deadline(self, row: Row) -> str:
        """As written, or "". In Moodle, an extension takes the place of the due date."""
        extension = _EXTENSION.search(row[self.status])
        return extension[1] if extension else row[self.due].strip("-")

    def is_locked(self, row: Row) -> bool:
        return bool(_NO.fullmatch(fold(row[self.changeable])))

    def late_by(self, row: Row) -> timedelta | None:
        """From an English status such as "Submitted for grading - 2 days 3 hours late"."""
        if not (late := _LATE_BY.search(row[self.status])):
            return None
        amounts = re.findall(r"(\d+) (\w+?)s? ", late[1])
        return timedelta(seconds=sum(int(count) * _SECONDS[unit] for count, unit in amounts))


def find_worksheet(header: Row, rows: list[Row]) -> Worksheet | None:
    headings = [fold(heading) for heading in header.cells]
    participant = headings.index("identifier") if "identifier" in headings else 0
    if sum(bool(participant_id(row[participant])) for row in rows) <= len(rows) / 2:
        return None
    grade = _grade_column(header, headings, rows)
    if grade is None:
        return None
    comment = column_called(headings, "feedback.*[ck]omment.*|coment.*retro.*")
    changeable = column_called(headings, "gradecanbechanged")
    # In every language these two stand on either side of the "Last modified" columns.
    times = [
        at for at, text in enumerate(header.cells) if at > grade and _QUALIFIED.fullmatch(text)
    ]
    if times and "identifier" not in headings:
        if comment is None and header[times[-1] + 1]:
            comment = times[-1] + 1
        changeable = times[0] - 1 if times[0] > grade + 2 else None
    return Worksheet(
        participant,
        grade,
        headings.index("maximumgrade") if "maximumgrade" in headings else grade + 1,
        scale=column_called(headings, "scale|(bewertungs)?skala|bareme|escala|scala|schaal"),
        group=column_called(headings, "group|gruppe|groupe|grupo|gruppo|groep|grupa"),
        status=column_called(headings, "status|statut|estado|stato|stan"),
        submitted=column_called(headings, "lastmodifiedsubmission"),
        comment=comment,
        due=column_called(headings, "duedate"),
        changeable=changeable,
    )


def time_in(cell: str) -> datetime | None:
    return parse_time(cell.replace(",", ""), _TIMES)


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

"""Writes marks into a gradebook. It never replaces a mark that someone else gave."""

import html
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePath

from autograder.roster import canvas
from autograder.roster.gradebook import Roster, Student
from autograder.roster.headings import number_in
from autograder.roster.marks_column import MarksColumn, is_unmarked
from autograder.roster.table import Sheet

FILLED_PREFIX = "filled-"
_SEPARATOR_NAMES = {",": "comma", ";": "semicolon", "\t": "tab"}

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# Where Excel splits at semicolons or tabs, it would start a new cell inside our text.
_FORMULA_INSIDE = re.compile(r"([;\t\r\n][ \"]*)(?=[=+\-@])")


class Filling:
    """A gradebook being filled in. `ours` is what we have entered for a student before."""

    def __init__(self, roster: Roster, column: MarksColumn, out_of: float) -> None:
        self._roster = roster
        self._column = column
        self._scale = column.maximum / out_of if column.maximum and out_of else 1
        self._edits: dict[tuple[int, int], str | float] = {}
        self.notes = list(filter(None, [column.note, _scale_note(column, out_of)]))
        self.most = column.maximum if roster.worksheet else None  # Moodle skips a higher mark
        self.lacks_comments_column = bool(roster.worksheet and roster.worksheet.comment is None)
        if column.is_new:
            self._edits[roster.header.line, column.position] = inert(column.heading)
            if roster.maximum_row:
                self._edits[roster.maximum_row.line, column.position] = out_of

    def present(self, student: Student) -> str:
        """The mark that the gradebook came with, or ""."""
        cell = "" if self._column.is_new else self._roster.rows[student][self._column.position]
        return "" if is_unmarked(cell) else cell

    def scaled(self, mark: float) -> float:
        return round(mark * self._scale, 2)

    def would_skip(self, student: Student, mark: float) -> bool:
        """Whether Moodle has locked this student's grade at anything but this mark."""
        worksheet = self._roster.worksheet
        is_locked = worksheet is not None and worksheet.is_locked(self._roster.rows[student])
        return is_locked and number_in(self.present(student)) != self._entry(mark)

    def _entry(self, mark: float) -> float:
        return min(self.scaled(mark), self.most) if self.most else self.scaled(mark)

    def enter_mark(self, student: Student, mark: float, ours: Collection[object]) -> float | None:
        """Returns the mark as it now stands, or None if someone else's is in the way."""
        present, new = self.present(student), self._entry(mark)
        if number_in(present) == new:
            return new
        if present and number_in(present) not in ours:
            return None
        self._edits[student.line, self._column.position] = new
        return new

    def enter_comment(self, student: Student, text: str, ours: Collection[object]) -> str | None:
        """Like `enter_mark`. Only Moodle takes a comment, which it reads as HTML."""
        position = self._roster.worksheet.comment if self._roster.worksheet else None
        if position is None:
            return ""
        present = self._roster.rows[student][position]
        new = inert(html.escape(" ".join(text.split()), quote=False))
        if present and present != new and present not in ours:
            return None
        if present != new:
            self._edits[student.line, position] = new
        return new

    def to_bytes(self) -> bytes:
        """As CSV, which is all that the systems import."""
        roster = self._roster
        filled = roster.table.as_csv().edited(self._edits, self._new_column)
        if roster.system == "canvas":
            filled = canvas.for_import(filled, roster, self._column.position)
        elif roster.worksheet:  # Moodle looks for the headings on the first line
            rows = (row for row in filled.rows if row.line >= roster.header.line and any(row.cells))
            filled = replace(filled, rows=tuple(rows), preamble="")
        return filled.to_bytes()

    def files(self, roster_name: str) -> dict[str, bytes]:
        """By name. A workbook of the instructor's own comes back as a workbook too."""
        table, names = self._roster.table, filled_names(self._roster, roster_name)
        files = {names[0]: self.to_bytes()}
        if isinstance(table, Sheet):
            files |= {name: table.edited(self._edits, self._new_column) for name in names[1:]}
        return files

    @property
    def _new_column(self) -> int | None:
        return self._column.position if self._column.is_new else None


def filled_names(roster: Roster, roster_name: str) -> list[str]:
    """The file to import comes first."""
    name = PurePath(FILLED_PREFIX + roster_name.removeprefix(FILLED_PREFIX))
    as_csv = name.with_suffix(".csv").name
    if isinstance(roster.table, Sheet) and roster.system == "plain":
        return [as_csv, name.with_suffix(".xlsx").name]
    must_be_csv = isinstance(roster.table, Sheet) or roster.system in ("canvas", "moodle")
    return [as_csv if must_be_csv else name.name]


def import_advice(roster: Roster, roster_name: str) -> list[str]:
    """What the instructor must tick or know."""
    table, names = roster.table.as_csv(), filled_names(roster, roster_name)
    if roster.system == "canvas":
        return [
            "Canvas offers to erase any mark in this column that is newer than your export, "
            "so read its list of changes before you save."
        ]
    if roster.worksheet:
        advice = (
            'In Moodle, tick "Allow updating records that have been modified more recently", '
            "or it skips each row that was graded after the worksheet was downloaded."
        )
        if table.separator != "," or not table.encoding.startswith("utf-8"):
            separator = _SEPARATOR_NAMES.get(table.separator, table.separator)
            advice += f" Choose the encoding {table.encoding} and the separator {separator}."
        return [advice]
    return [
        f"{name} has the marks too. Its formulas have no results until a spreadsheet program opens "
        "it, and it may have lost charts, pictures and validation, so keep your own workbook."
        for name in names[1:]
    ]


def _scale_note(column: MarksColumn, out_of: float) -> str:
    if column.is_new or column.maximum == out_of:
        return ""
    if column.maximum:
        return (
            f'Marks were scaled from {out_of:g} to {column.maximum:g}, to fit "{column.heading}".'
        )
    return f'"{column.heading}" has no maximum that can be read, so marks are out of {out_of:g}.'


def inert(text: str) -> str:
    """Text that a spreadsheet won't run as a formula."""
    text = _FORMULA_INSIDE.sub(r"\1'", re.sub(r"[\0-\x08\v\f\x0e-\x1f]", "", text))
    return f"'{text}" if _FORMULA.match(text) else text

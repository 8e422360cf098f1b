"""Writing marks into a gradebook, and changing nothing else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from autograder.roster.gradebook import Roster, Student
from autograder.roster.headings import number_in
from autograder.roster.marks_column import MarksColumn, is_unmarked
from autograder.roster.matching import Matching
from autograder.roster.table import Row


@dataclass(frozen=True)
class FilledGradebook:
    content: bytes
    notes: tuple[str, ...]  # what the instructor should know before uploading


def fill_gradebook(
    roster: Roster,
    column: MarksColumn,
    matching: Matching,
    marks: Mapping[str, float | None],
    out_of: float,
) -> FilledGradebook:
    """Enter `marks`, keyed by student label. Whoever has None, or no mark, keeps their cell."""
    scale, scale_note = _scale(column, out_of)
    notes = [column.note, scale_note]
    rows = {row.line: row for row in roster.table.rows}
    if column.is_new:
        rows |= _with_new_column(roster, column, out_of)
    decimal_mark = _decimal_mark(roster)
    for label, student in matching.matched.items():
        row, mark = rows[student.line], marks.get(label)
        old = row[column.position]
        if mark is None or (not is_unmarked(old) and number_in(old) is None):  # such as "EX"
            notes.append(_kept_note(student, old))
            continue
        new = _number(mark * scale, decimal_mark)
        if number_in(old) == number_in(new):
            continue
        if not is_unmarked(old):
            notes.append(f"The mark of {student.label} was {old} and is now {new}.")
        rows[student.line] = _with_cell(row, column.position, new, roster.table.separator)
    content = replace(roster.table, rows=tuple(rows.values())).to_bytes()
    return FilledGradebook(content, tuple(filter(None, notes)))


def _scale(column: MarksColumn, out_of: float) -> tuple[float, str]:
    if column.is_new or column.maximum == out_of:
        return 1, ""
    if not column.maximum:
        return (
            1,
            f'"{column.heading}" has no maximum that can be read, so marks are out of {out_of:g}.',
        )
    note = f'Marks were scaled from {out_of:g} to {column.maximum:g}, to fit "{column.heading}".'
    return column.maximum / out_of, note


def _kept_note(student: Student, old: str) -> str:
    return "" if is_unmarked(old) else f'{student.label} already has "{old}", which was kept.'


def _decimal_mark(roster: Roster) -> str:
    """The one that the file's own numbers use. With none to go by, semicolons suggest commas."""
    rows = [*roster.student_rows(), *filter(None, [roster.maximum_row])]
    for cell in (cell for row in rows for cell in row.cells):
        if decimal := re.fullmatch(r"\d+([.,])\d\d?", cell):
            return decimal[1]
    return "," if roster.table.separator == ";" else "."


def _number(value: float, decimal_mark: str) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)


def _with_new_column(roster: Roster, column: MarksColumn, out_of: float) -> dict[int, Row]:
    texts = {roster.header.line: column.heading}
    if roster.maximum_row:
        texts[roster.maximum_row.line] = _number(out_of, _decimal_mark(roster))
    rows = {}
    for row in roster.table.rows:
        if row.line >= roster.header.line and row.written != ("",):
            cells = _padded(row, column.position)
            cells.insert(column.position, _quoted_like(row, texts.get(row.line, ""), ","))
            rows[row.line] = replace(row, written=tuple(cells))
    return rows


def _with_cell(row: Row, position: int, text: str, separator: str) -> Row:
    cells = _padded(row, position + 1)
    cells[position] = _quoted_like(row, text, separator)
    return replace(row, written=tuple(cells))


def _padded(row: Row, width: int) -> list[str]:
    return [*row.written, *[""] * (width - len(row.written))]


def _quoted_like(row: Row, text: str, separator: str) -> str:
    all_quoted = all(cell.startswith('"') for cell in row.written)
    return f'"{text}"' if all_quoted or separator in text else text

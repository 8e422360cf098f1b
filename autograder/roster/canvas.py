"""The gradebook as Canvas's importer takes it."""

from dataclasses import replace

from autograder.roster.gradebook import Roster
from autograder.roster.headings import fold
from autograder.roster.table import CsvTable, Row, csv_cell

# The importer wants these first, in this order, and ends them at Section.
STUDENT_HEADINGS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
MAXIMUM = "Points Possible"


def for_import(filled: CsvTable, roster: Roster, marks: int) -> CsvTable:
    """Only the students' columns and the marks: any other could undo a newer mark in Canvas."""
    found = {fold(heading): at for at, heading in enumerate(roster.header.cells)}
    headings = [each for each in STUDENT_HEADINGS if fold(each) in found or each == "Section"]
    columns = [*(found.get(fold(each)) for each in headings), marks]
    separator = filled.separator if filled.separator == ";" else ","
    numbers = {student.line: student.system_id for student in roster.students}
    rows = []
    for row in filled.rows:
        cells = [row[column] for column in columns]
        if row.line == roster.header.line:
            cells[:-1] = headings
        elif roster.maximum_row and row.line == roster.maximum_row.line:
            cells[0] = row.written[0] if row.written[0].strip() == MAXIMUM else MAXIMUM
        elif row.line in numbers:
            cells[headings.index("ID")] = numbers[row.line]  # without what a spreadsheet added
        elif row.line < roster.header.line or not _belongs(row, columns[0], found["id"]):
            continue
        rows.append(replace(row, written=tuple(csv_cell(cell, separator) for cell in cells)))
    encoding = filled.encoding if filled.encoding == "utf-8-sig" else "utf-8"
    return CsvTable(tuple(rows), separator, encoding, "")


def _belongs(row: Row, name: int | None, number: int) -> bool:
    """Canvas would take a row of averages, or a repeated header, for a student."""
    is_posting_policy = not row[name] and any(
        fold(cell).startswith(("manualposting", "muted")) for cell in row.cells
    )
    return is_posting_policy or fold(row[number]) not in ("", "id")

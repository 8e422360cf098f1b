"""A CSV file or a workbook's sheet, which can be written back with only some cells changed."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from zipfile import ZipFile

from autograder.errors import InputError
from autograder.intake.limits import MEGABYTE
from autograder.intake.text import decode

MAX_WORKBOOK_BYTES = 100 * MEGABYTE  # unpacked
MAX_SHEET_CELLS = 2_000_000

_SEPARATORS = (",", ";", "\t", "|")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_QUOTED = re.compile(r' *"([^"]*(?:""[^"]*)*)" *')
_SAVE_AGAIN = 'Open it in your spreadsheet program, and save it as .xlsx or "CSV UTF-8".'

Edits = Mapping[tuple[int, int], str | float]  # by line and column


@dataclass(frozen=True)
class Row:
    line: int
    written: tuple[str, ...]  # each cell as it stands in a CSV file, quotes and all
    ending: str = ""

    @cached_property
    def cells(self) -> list[str]:
        return [_unquoted(cell).strip().strip("\ufeff\u200b") for cell in self.written]

    def __getitem__(self, column: int | None) -> str:
        """The text of a cell, or "" if there is no such column."""
        return self.cells[column] if column is not None and column < len(self.written) else ""


@dataclass(frozen=True)
class CsvTable:
    """Parsed here because the `csv` module forgets the quoting."""

    rows: tuple[Row, ...]
    separator: str
    encoding: str
    preamble: str  # Excel's `sep=` line

    def edited(self, edits: Edits, new_column: int | None) -> "CsvTable":
        """The file with these cells changed, after a column has been put in at `new_column`."""
        rows = {row.line: list(row.written) for row in self.rows}
        all_quoted = {row.line for row in self.rows if all(c[:1] == '"' for c in row.written)}
        top = min(edits, default=(0, 0))[0]
        for line, cells in rows.items():
            if new_column is not None and line >= top and cells != [""]:
                cells += [""] * (new_column - len(cells))
                cells.insert(new_column, '""' if line in all_quoted else "")
        decimal_mark = self._decimal_mark()
        for (line, column), value in edits.items():
            text = value if isinstance(value, str) else f"{value:g}".replace(".", decimal_mark)
            rows[line] += [""] * (column + 1 - len(rows[line]))
            rows[line][column] = (
                _quoted(text) if line in all_quoted else csv_cell(text, self.separator)
            )
        return replace(self, rows=tuple(replace(r, written=(*rows[r.line],)) for r in self.rows))

    def as_csv(self) -> "CsvTable":
        return self

    def to_bytes(self) -> bytes:
        lines = (self.separator.join(row.written) + row.ending for row in self.rows)
        return (self.preamble + "".join(lines)).encode(self.encoding, "xmlcharrefreplace")

    def _decimal_mark(self) -> str:
        """The one that the file's numbers use. With none to go by, semicolons suggest commas."""
        for cell in (cell for row in self.rows for cell in row.cells):
            if decimal := re.fullmatch(r"\d+([.,])\d\d?", cell):
                return decimal[1]
        return "," if self.separator == ";" else "."


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    title: str
    workbook: bytes

    def as_csv(self) -> CsvTable:
        """Each formula gives way to its result."""
        rows = (
            Row(row.line, tuple(csv_cell(cell, ",") for cell in row.cells), "\r\n")
            for row in self.rows
        )
        return CsvTable(tuple(rows), ",", "utf-8-sig", "")

    def edited(self, edits: Edits, new_column: int | None) -> bytes:
        workbook = _open_workbook(self.workbook)
        sheet = workbook[self.title]
        if new_column is not None:
            sheet.insert_cols(new_column + 1)
        for (line, column), value in edits.items():
            sheet.cell(line, column + 1).value = value
        content = io.BytesIO()
        workbook.save(content)
        return content.getvalue()


Table = CsvTable | Sheet


def readings(content: bytes) -> Iterator[Table]:
    """Each sheet of a workbook, or a CSV file once for each separator that it might have."""
    if content.startswith(b"PK\x03\x04"):
        yield from _sheets(content)
        return
    text, encoding = decode(content) or ("\0", "")
    if "\0" in text or text.startswith("%PDF") or text.endswith("\ufffd"):
        raise InputError(f"It is not a CSV or .xlsx file, or is cut short. {_SAVE_AGAIN}")
    if not text.strip():
        raise InputError("It is empty. Export the gradebook again.")
    declared = _SEPARATOR_LINE.match(text)
    preamble = declared[0] if declared else ""
    for separator in [declared[1]] if declared else _SEPARATORS:
        rows = _rows(text.removeprefix(preamble), separator, 2 if declared else 1)
        yield CsvTable(tuple(rows), separator, encoding, preamble)


def _sheets(content: bytes) -> Iterator[Sheet]:
    results = _open_workbook(content, data_only=True)
    for sheet in _open_workbook(content).worksheets:
        if sheet.max_row * sheet.max_column > MAX_SHEET_CELLS:
            raise InputError(f"A sheet has over {MAX_SHEET_CELLS:,} cells. Export fewer columns.")
        # A formula that was never worked out has no result, and must not pass for an empty cell.
        pairs = zip(results[sheet.title].values, sheet.values, strict=True)
        rows = (
            Row(line, tuple(map(_written, values, formulas)))
            for line, (values, formulas) in enumerate(pairs, 1)
        )
        yield Sheet(tuple(rows), sheet.title, content)


def _written(value: object, formula: object) -> str:
    return "" if formula is None else _quoted(str(formula if value is None else value))


def _open_workbook(content: bytes, data_only: bool = False) -> Any:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        size = sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist())
        if size <= MAX_WORKBOOK_BYTES:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about styles that it doesn't know
                return load_workbook(io.BytesIO(content), data_only=data_only)
    except Exception as error:  # openpyxl has no error class of its own for a bad file
        raise InputError(f"It is not an .xlsx workbook, or is damaged. {_SAVE_AGAIN}") from error
    raise InputError(f"It unpacks to over {MAX_WORKBOOK_BYTES // MEGABYTE} MB. Save it as CSV.")


def csv_cell(text: str, separator: str) -> str:
    return _quoted(text) if {*text} & {separator, '"', "\r", "\n"} else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _rows(text: str, separator: str, line: int) -> Iterator[Row]:
    between = re.escape(separator)
    cell = re.compile(
        rf"(?P<cell>{_QUOTED.pattern}|[^{between}\r\n]*)(?P<end>{between}|\r\n?|\n|\Z)"
    )
    written = []
    for match in cell.finditer(text):
        written.append(match["cell"])
        if match["end"] != separator:
            yield Row(line, tuple(written), match["end"])
            if not match["end"]:
                return
            line += 1 + sum(part.count("\n") for part in written)
            written = []

"""Writing tables of our own for Excel."""

import csv
import io
import re
from collections.abc import Iterable

Value = str | int | float | None

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# Where Excel splits at semicolons or tabs, it would start a new cell inside our text.
_FORMULA_INSIDE = re.compile(r"([;\t\r\n][ \"]*)(?=[=+\-@])")


def spreadsheet_csv(rows: Iterable[Iterable[Value]]) -> bytes:
    """A CSV file in which text stays text. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    text = _FORMULA_INSIDE.sub(r"\1'", value.replace("\0", ""))
    return f"'{text}" if _FORMULA.match(text) else text

"""NumPy arrays. Two are equal when their shapes and items agree, whatever their dtypes."""

import base64
import json
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import Any, ClassVar

from autograder.values.kind import (
    MOST_ITEMS,
    USUAL_TOLERANCE,
    Inside,
    Kind,
    Standard,
    Text,
    comes_from,
    show,
)
from autograder.values.plain import joined

PACKED = "biufcmM"  # the kinds of dtype whose items travel as raw bytes
NUMERIC = "iufc"
MOST_ROWS, MOST_COLUMNS, MOST_PARTS = 8, 8, 2000


def _read(content: list[Any]) -> Any:
    import numpy as np

    shape, dtype, items = content
    if isinstance(items, str) and np.dtype(str(dtype)).kind in PACKED:
        return np.frombuffer(bytearray(base64.b64decode(items)), str(dtype)).reshape(shape)
    array = np.fromiter(items, object, len(items)).reshape(shape)
    is_short_text = dtype == "str" and max(map(len, items), default=0) * len(items) < 10**7
    return array.astype(str) if is_short_text else array


class Array(Kind):
    readers: ClassVar = {"array": _read}

    def holds(self, value_type: type) -> bool:
        return comes_from(value_type, "numpy", "ndarray", "generic")

    def write(self, value: Any, inner: Text) -> str:
        if value.shape == ():
            return inner(value.item())
        if value.dtype.kind in PACKED:
            dtype, items = value.dtype.name, f'"{base64.b64encode(value.tobytes()).decode()}"'
        else:
            flat = value.ravel().tolist()
            dtype = "str" if value.dtype.kind == "U" else "object"
            is_text = set(map(type, flat)) <= {str, type(None)}  # which JSON writes far faster
            items = json.dumps(flat) if is_text else f"[{','.join(map(inner, flat))}]"
        return f'{{"array":[{list(value.shape)},"{dtype}",{items}]}}'

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        is_like = type(got) is type(expected) and got.shape == expected.shape
        return is_like and not mismatches(got, expected, standard).any()

    def contrast(self, got: Any, expected: Any, standard: Standard) -> Inside | str | None:
        if type(got) is not type(expected):
            return None
        if got.shape != expected.shape:
            return f"the shape `{got.shape}` instead of `{expected.shape}`"
        place = [int(axis[0]) for axis in mismatches(got, expected, standard).nonzero()]
        return Inside(str(place), got.item(*place), expected.item(*place))

    def parts(self, value: Any) -> dict[Any, Any]:
        return dict(enumerate(value.ravel()[:MOST_PARTS].tolist()))

    def has_floats(self, value: Any) -> bool:
        return value.dtype.kind in "fc" or float in map(type, value.flat[:MOST_PARTS])

    def canonical(self, value: Any, inner: Text) -> str:
        return f"array{value.shape}{','.join(map(inner, value.ravel().tolist()))}"

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        def rows(part: Any) -> str:
            start = part[:MOST_ITEMS]
            texts = map(rows, start) if part.ndim > 1 else map(inner, start.tolist())
            return f"[{joined(texts, len(part))}]"

        return f"np.array({rows(value)})"

    def picture(self, value: Any, other: Any, standard: Standard) -> str:
        if value.ndim > 2 or not value.size:
            return ""
        is_like = type(other) is type(value) and other.shape == value.shape
        wrong = mismatches(value, other if is_like else value, standard)
        grid, wrong = (each.reshape(-1, value.shape[-1]) for each in (value, wrong))
        labels = range(len(grid)) if value.ndim == 2 else [""]
        return draw_grid(labels, range(grid.shape[1]), list(grid.T), list(wrong.T))


def mismatches(got: Any, expected: Any, standard: Standard) -> Any:
    """For two arrays of one shape, an array that is true where they differ."""
    import numpy as np

    kinds = {got.dtype.kind, expected.dtype.kind}
    if kinds <= set(NUMERIC + "b" * standard.python_equality) and kinds & set("fc"):
        relative, absolute = standard.tolerance or USUAL_TOLERANCE
        return ~np.isclose(got, expected, relative, absolute, equal_nan=True)
    if kinds <= set("iu" + "b" * standard.python_equality) or kinds in ({"b"}, {"m"}, {"M"}):
        return (got != expected) & ((got == got) | (expected == expected))  # NaT is like NaN
    own, right = (each.astype(object).ravel() for each in (got, expected))
    unlike = np.ones(own.shape, bool)
    with suppress(ValueError):  # an item may be an array itself
        unlike = own != right
    pairs = zip(own[unlike], right[unlike], strict=True)
    unlike[unlike] = [not (standard.same(*pair) or _is_missing(*pair)) for pair in pairs]
    return unlike.reshape(got.shape)


def _is_missing(*items: Any) -> bool:
    return all(each is None or (type(each) is float and each != each) for each in items)


def draw_grid(
    labels: Sequence[Any], headings: Sequence[Any], columns: list[Any], wrong: list[Any]
) -> str:
    """A few rows and columns as an HTML table, from just before the first wrong cell."""
    places = [(int(each.argmax()), i) for i, each in enumerate(wrong) if each.any()]
    first_row, first_column = min(places, default=(0, 0))
    rows = _window(first_row, len(labels), MOST_ROWS)
    shown = _window(first_column, len(headings), MOST_COLUMNS)

    def cell(row: int, column: int) -> str:
        text = _cell_text(columns[column].item(row))
        return f"<td><mark>{text}</mark></td>" if wrong[column][row] else f"<td>{text}</td>"

    head = "".join(f'<th scope="col">{_cell_text(headings[i])}</th>' for i in shown)
    lines = [f"<tr><td></td>{head}</tr>"]
    for row in rows:
        label = _cell_text(labels[row])
        start = f'<th scope="row">{label}</th>' if label else "<td></td>"
        lines.append(f"<tr>{start}{''.join(cell(row, i) for i in shown)}</tr>")
    is_whole = len(rows) == len(labels) and len(shown) == len(headings)
    size = f"<caption>part of {len(labels):,} by {len(headings):,}</caption>" * (not is_whole)
    return f'<table class="wordle-grid">{size}{"".join(lines)}</table>'


def _window(position: int, length: int, size: int) -> range:
    start = max(0, min(position - size // 2, length - size))
    return range(start, min(start + size, length))


def _cell_text(item: Any) -> str:
    return escape(f"{item:.8g}" if type(item) is float else show(item).strip("'")[:40])

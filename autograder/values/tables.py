"""pandas' Series and DataFrames. Two are equal when their labels and items agree, in order."""

import re
from contextlib import suppress
from typing import Any, ClassVar

from autograder.values.arrays import MOST_PARTS, PACKED, draw_grid, mismatches
from autograder.values.kind import (
    MOST_ITEMS,
    Inside,
    Kind,
    Standard,
    Text,
    comes_from,
    counted,
    show,
)
from autograder.values.plain import joined

OWN_DTYPE = re.compile(r"category|str(ing)?|boolean|U?Int\d+|Float\d+|datetime64\[\w+, [\w/]+\]")


def _items(column: Any) -> Any:
    """A Series or an Index as a NumPy array."""
    if not comes_from(type(column.dtype), "pandas", "ExtensionDtype"):
        return column.to_numpy()
    return column.to_numpy(object, na_value=None)


def _sent(column: Any) -> list[Any]:
    return [column.name, str(column.dtype), _items(column)]


def _sent_index(index: Any) -> Any:
    if comes_from(type(index), "pandas", "RangeIndex") and index.name is None:
        return range(index.start, index.stop, index.step)
    return [_sent(index.get_level_values(level)) for level in range(index.nlevels)]


def _read_column(name: Any, dtype: str, items: Any) -> Any:
    import pandas as pd

    column = pd.Series(
        items, name=name, dtype=items.dtype if items.dtype.kind in PACKED else object
    )
    with suppress(TypeError, ValueError):
        return column.astype(dtype) if OWN_DTYPE.fullmatch(dtype) else column
    return column


def _read_index(levels: Any) -> Any:
    import pandas as pd

    if isinstance(levels, range):
        return pd.RangeIndex(levels[: 10**7])
    columns = [_read_column(*level) for level in levels]
    return pd.MultiIndex.from_arrays(columns) if columns[1:] else pd.Index(columns[0])


def _read(content: list[Any]) -> Any:
    import pandas as pd

    index, headings, sent = content
    columns = [_read_column(*each) for each in sent]
    if headings is None:
        return columns[0].set_axis(_read_index(index))
    labels = _read_index(index)
    table = pd.DataFrame(dict(enumerate(columns)), index=pd.RangeIndex(len(labels)))
    return table.set_axis(labels).set_axis(_read_index(headings), axis=1)


def _columns(table: Any) -> list[Any]:
    return [table] if table.ndim == 1 else [column for _, column in table.items()]


def _headings(table: Any) -> list[Any]:
    return [table.name or ""] if table.ndim == 1 else table.columns.tolist()


class Table(Kind):
    readers: ClassVar = {"table": _read}

    def holds(self, value_type: type) -> bool:
        lesser = "Index", "ExtensionArray", "Interval", "Period", "NAType", "NaTType"
        return comes_from(value_type, "pandas", "NDFrame", *lesser)

    def write(self, value: Any, inner: Text) -> str:
        if comes_from(type(value), "pandas", "NAType", "NaTType"):
            return inner(None)
        if not comes_from(type(value), "pandas", "NDFrame"):
            return inner(_items(value) if hasattr(value, "dtype") else str(value))
        headings = _sent_index(value.columns) if value.ndim == 2 else None
        content = [_sent_index(value.index), headings, list(map(_sent, _columns(value)))]
        return f'{{"table":{inner(content)}}}'

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        return type(got) is type(expected) and self.contrast(got, expected, standard) is None

    def contrast(self, got: Any, expected: Any, standard: Standard) -> Inside | str | None:
        if type(got) is not type(expected):
            return None
        if got.ndim == 2 and not standard.same(_headings(got), _headings(expected)):
            return f"the columns `{show(_headings(got))}` instead of `{show(_headings(expected))}`"
        if len(got) != len(expected):
            return f"{counted(len(got), 'row')} instead of {len(expected):,}"
        labels = _items(got.index), _items(expected.index)
        if (wrong := mismatches(*labels, standard)).any():
            own, right = (show(each.item(wrong.argmax())) for each in labels)
            return f"the row label `{own}` where `{right}` should be"
        for heading, own, right in zip(
            _headings(got), *map(_columns, (got, expected)), strict=True
        ):
            items = _items(own), _items(right)
            if (wrong := mismatches(*items, standard)).any():
                row = wrong.argmax()
                place = [labels[1].item(row), heading][: got.ndim]
                return Inside(f".loc{show(place)}", *(each.item(row) for each in items))
        return None

    def parts(self, value: Any) -> dict[Any, Any]:
        start = value.iloc[: MOST_PARTS // max(1, len(_headings(value)))]
        headings = _headings(value) if value.ndim == 2 else [""]
        return {
            (repr(label), repr(heading)): item
            for heading, column in zip(headings, _columns(start), strict=True)
            for label, item in zip(start.index, _items(column).tolist(), strict=True)
        }

    def has_floats(self, value: Any) -> bool:
        return any(each.dtype.kind in "fc" for each in _columns(value))

    def canonical(self, value: Any, inner: Text) -> str:
        headings = _headings(value) if value.ndim == 2 else None
        return inner([headings, *map(_items, [value.index, *_columns(value)])])

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        def listed(column: Any) -> str:
            return f"[{joined(map(inner, _items(column[:MOST_ITEMS]).tolist()), len(value))}]"

        lists = [listed(each.reset_index(drop=True)) for each in _columns(value)[:MOST_ITEMS]]
        is_numbered = value.index[:MOST_ITEMS].tolist() == list(range(min(len(value), MOST_ITEMS)))
        index = "" if is_numbered else f", index={listed(value.index)}"
        if value.ndim == 1:
            return f"pd.Series({lists[0]}{index})"
        pairs = [f"{inner(key)}: {each}" for key, each in zip(value.columns, lists, strict=False)]
        return f"pd.DataFrame({{{joined(pairs, value.shape[1])}}}{index})"

    def picture(self, value: Any, other: Any, standard: Standard) -> str:
        is_like = type(other) is type(value) and other.shape == value.shape
        own, others = (
            list(map(_items, _columns(each))) for each in (value, other if is_like else value)
        )
        wrong = [mismatches(*pair, standard) for pair in zip(own, others, strict=True)]
        return draw_grid(_items(value.index).astype(object), _headings(value), own, wrong)

"""Plain data: single values such as numbers and dates, and the collections that hold them."""

import json
import math
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar

from autograder.values.kind import (
    MOST_ITEMS,
    Inside,
    Kind,
    Standard,
    Text,
    Tolerance,
    counted,
    show,
)

MOST_CHARACTERS = 200
MOST_IN_ALL = 800
NUMBERS = (int, float, Fraction, complex)
# Each type that JSON lacks: what to write of a value, and how to make one from that.
TAGGED: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    bytes: (bytes.hex, bytes.fromhex),
    range: (lambda span: [span.start, span.stop, span.step], lambda parts: range(*parts)),
    complex: (lambda number: [number.real, number.imag], lambda parts: complex(*parts)),
    Fraction: (Fraction.as_integer_ratio, lambda parts: Fraction(*map(int, parts))),
    Decimal: (str, lambda text: Decimal(str(text).replace("sNaN", "NaN"))),
    datetime: (datetime.isoformat, datetime.fromisoformat),
    date: (date.isoformat, date.fromisoformat),
    time: (time.isoformat, time.fromisoformat),
    timedelta: (lambda t: [t.days, t.seconds, t.microseconds], lambda parts: timedelta(*parts)),
}


class Single(Kind):
    readers: ClassVar = {each.__name__: read for each, (_, read) in TAGGED.items()}

    def holds(self, value_type: type) -> bool:
        return issubclass(value_type, (type(None), int, float, str, *TAGGED))

    def write(self, value: Any, inner: Text) -> str:
        for each, (parts_of, _) in TAGGED.items():
            if isinstance(value, each):
                return json.dumps({each.__name__: parts_of(value)})
        return inner(int(value) if isinstance(value, int) else float(value))  # of a subclass

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        types = {type(got), type(expected)}
        if standard.tolerance and types.issubset(NUMBERS) and types & {float, complex}:
            return _is_close(got, expected, standard.tolerance)
        if standard.python_equality and types.issubset((*NUMBERS, bool, Decimal)):
            return bool(got == expected)
        return len(types) == 1 and bool(got == expected)

    def canonical(self, value: Any, inner: Text) -> str:
        if type(value) is float:
            return f"{round(value, 10) + 0.0:.7g}"  # sums differ in their last digits
        return repr(value.normalize() if type(value) is Decimal else value)

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        if not isinstance(value, str) or isinstance(value, Enum):
            return show(value)
        shown = value[:MOST_CHARACTERS] if most_items else value
        return printable(json.dumps(shown, ensure_ascii=False)) + "…" * (shown != value)


def _is_close(got: complex, expected: complex, tolerance: Tolerance) -> bool:
    relative, absolute = tolerance
    try:
        return all(
            math.isclose(a, b, rel_tol=relative, abs_tol=absolute) or (a != a and b != b)
            for a, b in ((got.real, expected.real), (got.imag, expected.imag))
        )
    except OverflowError:
        return False


def printable(text: str) -> str:
    """A student's control characters could otherwise rewrite the instructor's terminal."""
    return "".join(ch if ch.isprintable() or ch == "\n" else ascii(ch)[1:-1] for ch in text)


class Row(Kind):
    """A list or a tuple. A tuple may stand for a list."""

    readers: ClassVar = {"tuple": tuple}

    def holds(self, value_type: type) -> bool:
        return issubclass(value_type, (list, tuple))

    def write(self, value: Any, inner: Text) -> str:
        items = ",".join(map(inner, value))
        return f"[{items}]" if isinstance(value, list) else f'{{"tuple":[{items}]}}'

    def _is_like(self, got: Any, expected: Any, standard: Standard) -> bool:
        return type(got) is type(expected) or (type(got) is tuple and not standard.python_equality)

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        is_like = self._is_like(got, expected, standard) and len(got) == len(expected)
        return is_like and all(map(standard.same, got, expected))

    def contrast(self, got: Any, expected: Any, standard: Standard) -> Inside | str | None:
        if not self._is_like(got, expected, standard):
            return None
        if len(got) != len(expected):
            return f"{counted(len(got), 'item')} instead of {len(expected):,}"
        first = next(i for i, item in enumerate(got) if not standard.same(item, expected[i]))
        return Inside(f"[{first}]", got[first], expected[first])

    def parts(self, value: Any) -> dict[Any, Any]:
        return dict(enumerate(value))

    def canonical(self, value: Any, inner: Text) -> str:
        return f"[{','.join(map(inner, value))}]"

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        items = joined(map(inner, value), len(value), most_items)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def _frozen(value: Any) -> Any:
    """Both kinds of set are written alike. As a key, or in another set, it was a frozen one."""
    if type(value) is tuple:
        return tuple(map(_frozen, value))
    return frozenset(value) if type(value) is set else value


class Set(Kind):
    readers: ClassVar = {"set": lambda items: set(map(_frozen, items))}

    def holds(self, value_type: type) -> bool:
        return issubclass(value_type, (set, frozenset))

    def write(self, value: Any, inner: Text) -> str:
        return f'{{"set":[{",".join(sorted(map(inner, value)))}]}}'

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        if type(got) is not type(expected) or len(got) != len(expected):
            return False
        own = {item: item for item in got}  # 1 finds 1.0 and True, which may not do
        paired = [(own.pop(item), item) for item in expected if item in own]
        rest = sorted(own, key=_rough), sorted(expected - got, key=_rough)
        return all(standard.same(*pair) for pair in [*paired, *zip(*rest, strict=True)])

    def parts(self, value: Any) -> dict[Any, Any]:
        return {item: item for item in value}

    def canonical(self, value: Any, inner: Text) -> str:
        return f"{type(value).__name__}{sorted(map(inner, value))}"

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        if not value:
            return repr(value)
        items = "{" + joined(sorted(map(inner, value)), len(value), most_items) + "}"
        return items if isinstance(value, set) else f"frozenset({items})"


def _rough(value: Any) -> str:
    """Puts floats that are nearly equal in the same order."""
    if isinstance(value, (tuple, frozenset)):
        return str((list if type(value) is tuple else sorted)(map(_rough, value)))
    return f"{value:.6g}" if type(value) is float else repr(value)


class Dictionary(Kind):
    readers: ClassVar = {"dict": lambda pairs: {_frozen(key): item for key, item in pairs}}

    def holds(self, value_type: type) -> bool:
        return issubclass(value_type, dict)

    def write(self, value: Any, inner: Text) -> str:
        pairs = [f"[{inner(key)},{inner(item)}]" for key, item in value.items()]
        return f'{{"dict":[{",".join(pairs)}]}}'

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        same_keys = type(got) is dict and got.keys() == expected.keys()
        return same_keys and all(standard.same(got[key], expected[key]) for key in expected)

    def contrast(self, got: Any, expected: Any, standard: Standard) -> Inside | str | None:
        if type(got) is not dict or got.keys() != expected.keys():
            return None
        key = next(key for key in expected if not standard.same(got[key], expected[key]))
        shown = json.dumps(key, ensure_ascii=False) if type(key) is str else show(key)
        return Inside(f"[{shown}]", got[key], expected[key])

    def parts(self, value: Any) -> dict[Any, Any]:
        return dict(value)

    def canonical(self, value: Any, inner: Text) -> str:
        return f"dict{sorted(map(inner, value.items()))}"

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        pairs = (f"{inner(key)}: {inner(item)}" for key, item in value.items())
        return "{" + joined(pairs, len(value), most_items) + "}"


def joined(texts: Iterable[str], count: int, most_items: int | None = MOST_ITEMS) -> str:
    if most_items is None:
        return ", ".join(texts)
    shown = ", ".join([*islice(texts, most_items), *["…"] * (count > most_items)])
    return shown if len(shown) <= MOST_IN_ALL else shown[:MOST_IN_ALL] + "…"

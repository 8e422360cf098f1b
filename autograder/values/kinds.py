"""All the kinds of value, and what can be done with a value of any kind.

A new kind is a new file beside this one, and an entry in KINDS.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from autograder.values.arrays import Array
from autograder.values.hidden import Digest
from autograder.values.kind import MOST_ITEMS, Kind, Tolerance
from autograder.values.objects import Object
from autograder.values.plain import Dictionary, Row, Set, Single
from autograder.values.raised import Raised
from autograder.values.tables import Table

KINDS = (Table(), Array(), Digest(), Single(), Row(), Set(), Dictionary(), Raised(), Object())


@lru_cache(maxsize=1024)
def _kind_for(value_type: type) -> Kind:
    return next(kind for kind in KINDS if kind.holds(value_type))


def kind_of(value: Any) -> Kind:
    return _kind_for(type(value))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Equality:
    """`Equality().same(got, expected)`: equal, and of the same type throughout."""

    tolerance: Tolerance | None = None
    same_message: bool = False
    python_equality: bool = False  # as `==` has it: 1 equals 1.0, and a list equals no tuple

    def same(self, got: Any, expected: Any) -> bool:
        return _kind_for(type(expected)).same(got, expected, self)  # type: ignore[arg-type]


def canonical(value: Any) -> str:
    return kind_of(value).canonical(value, canonical)


def all_within(value: Any) -> Iterator[Any]:
    """A value, and all that its lists, sets and dictionaries hold."""
    yield value
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        for each in value.items() if isinstance(value, dict) else value:
            yield from all_within(each)


def python_text(
    value: Any, named: Mapping[str, Sequence[Any]] | None = None, *, whole: bool = False
) -> str:
    """A value as a student would type it, cut short unless `whole`, or by its name if long."""
    is_long_text = (
        isinstance(value, (list, tuple)) and len(value) > MOST_ITEMS and type(value[0]) is str
    )
    for name, items in named.items() if named and is_long_text else ():
        if len(value) == len(items) and Equality().same(value, list(items)):
            return f"list({name})" if isinstance(value, list) else name

    def text(part: Any) -> str:
        return kind_of(part).text(part, text, None if whole else MOST_ITEMS)

    return text(value)

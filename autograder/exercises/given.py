"""All that a student's process is told about their lab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, SupportsIndex

Namespace = dict[str, Any]
PROVIDED_FILE = "<provided.py>"


@dataclass(frozen=True)
class Given:
    source: str  # of provided.py
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)  # long ones, by their names
    function_names: Sequence[str] = ()  # the functions and classes that the student writes
    variable_names: Sequence[str] = ()
    stand_ins: str = ""  # the solutions to dropped problems whose functions are still needed
    packages: Sequence[str] = ()  # to import beforehand

    def names(self) -> Namespace:
        """The public names that the lab provides."""
        names: Namespace = {"__name__": "provided"}
        names |= {name: QuickTuple(items) for name, items in self.lists.items()}
        exec(compile(self.source, PROVIDED_FILE, "exec", dont_inherit=True), names)
        return {name: value for name, value in names.items() if not name.startswith("_")}


class QuickTuple(tuple[str, ...]):
    """A tuple of distinct strings with instant searches, so that a check can ask about each."""

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {item: position for position, item in enumerate(self)}

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str) and item in self._positions

    def count(self, item: object) -> int:
        return int(item in self)

    def index(self, item: Any, *bounds: SupportsIndex) -> int:
        if bounds:
            return super().index(item, *bounds)
        if item not in self:
            raise ValueError("tuple.index(x): x not in tuple")  # in Python's own words
        return self._positions[str(item)]

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return tuple, (tuple(self),)


QuickTuple.__name__ = "tuple"  # which is what Python's errors should call it

"""Every other value. Its insides are the student's own, so only its class's name is compared."""

import json
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar

from autograder.values.kind import MOST_SHOWN, Kind, Standard, Text, show


@dataclass(frozen=True, eq=False)
class Other:
    """Stands for an object, which never leaves the student's process."""

    type_name: str
    shown: str
    identity: str = ""  # which class, or which member of an enum, if it is one

    def __repr__(self) -> str:
        return self.shown


class Uncomparable(Other):
    """Stands for a value that is too large, too deep, inside itself or garbled. It equals none."""


def _reader(stand_in: type[Other]) -> Any:
    return lambda content: stand_in(*(str(each)[:MOST_SHOWN] for each in content))


class Object(Kind):
    readers: ClassVar = {"other": _reader(Other), "cut": _reader(Uncomparable)}

    def holds(self, value_type: type) -> bool:
        return True

    def write(self, value: Any, inner: Text) -> str:
        name = value.name if isinstance(value, Enum) else ""
        return describe(value, "other", value.__name__ if isinstance(value, type) else name)

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        if type(got) is not Other or type(expected) is not Other:
            return got is expected and isinstance(got, Enum)  # a member that the lab provides
        return (got.type_name, got.identity) == (expected.type_name, expected.identity)


def describe(value: object, tag: str, identity: str = "") -> str:
    shown = show(value).split(" at 0x")[0].replace("__main__.", "")  # an address would vary
    if shown.startswith("<") and not shown.endswith(">"):
        shown += ">"
    return json.dumps({tag: [type(value).__name__, shown, identity]})

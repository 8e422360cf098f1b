"""What every kind of value must say about itself. `kinds.py` lists the kinds."""

import reprlib
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

MOST_SHOWN = 600
MOST_ITEMS = 12  # that are shown of a long value

Tolerance = tuple[float, float]  # relative and absolute
USUAL_TOLERANCE = (1e-6, 1e-9)
Text = Callable[[Any], str]  # does the same job for a value that is inside another

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 8
_brief.maxstring = _brief.maxother = 80
_brief.maxlevel = 4


class Standard(Protocol):
    """How strictly one problem compares."""

    @property
    def tolerance(self) -> Tolerance | None: ...
    @property
    def same_message(self) -> bool: ...
    @property
    def python_equality(self) -> bool: ...
    def same(self, got: Any, expected: Any) -> bool: ...


class Inside(NamedTuple):
    """The first place at which two values differ, such as "[2]", and what each has there."""

    place: str
    got: Any
    expected: Any


class Kind:
    """The defaults suit a value that has no parts."""

    # By the tag that `write` gives its JSON, as in {"tuple": [1, 2]}. Trust nothing that they get.
    readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}

    def holds(self, value_type: type) -> bool:
        raise NotImplementedError

    def write(self, value: Any, inner: Text) -> str:
        """As JSON on one line. This alone is done in the student's process."""
        raise NotImplementedError

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        return type(got) is type(expected) and bool(got == expected)

    def contrast(self, got: Any, expected: Any, standard: Standard) -> Inside | str | None:
        """Where two unequal values differ, or how, as in "2 items instead of 3"."""
        return None

    def parts(self, value: Any) -> dict[Any, Any]:
        """By their places. Each right one earns partial credit."""
        return {}

    def has_floats(self, value: Any) -> bool:
        """Whether its problem needs a tolerance. Those that it holds are asked in their turn."""
        return type(value) in (float, complex)

    def canonical(self, value: Any, inner: Text) -> str:
        """The same for equal values. Stored ids are made from it, so it never changes."""
        return repr(value)

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        """As a student would type it."""
        return show(value)

    def picture(self, value: Any, other: Any, standard: Standard) -> str:
        """HTML that marks where it differs from the other value, if text alone won't do."""
        return ""


def show(value: object) -> str:
    """Any value as Python prints it, cut to fit a message."""
    try:
        return _brief.repr(value)[:MOST_SHOWN]
    except Exception:
        return f"<{type(value).__name__}>"


def comes_from(value_type: type, package: str, *names: str) -> bool:
    """Whether a type is one of a package's, or built on one. It needn't be imported for this."""
    return any(
        each.__name__ in names and str(each.__module__).partition(".")[0] == package
        for each in value_type.__mro__
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

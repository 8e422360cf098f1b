"""Values as JSON text, so that only plain data ever leaves a student's code.

An object that claims to equal everything, or that raises when it is compared, arrives as an
`Other` and equals nothing.
"""

import json
import numbers
import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, EnumMeta
from functools import lru_cache
from json.encoder import encode_basestring_ascii as quote
from typing import Any

from autograder.values.faults import MAX_MESSAGE, Fault, Operand

MAX_TEXT = 1_000_000
MAX_DEPTH = 12
MAX_INT_BITS = 8192
SHORT_TEXT = 100
SHORT_ROW = 12
MOST_SHOWN = 600
MOST_REMEMBERED = 2 * MAX_TEXT

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 8
_brief.maxstring = _brief.maxother = 80
_brief.maxlevel = 4


@dataclass(frozen=True, eq=False)
class Other:
    """Stands for a value that isn't plain data. It equals no other."""

    type_name: str
    shown: str

    def __repr__(self) -> str:
        return self.shown


def show(value: object) -> str:
    """A value as Python prints it, cut to fit a message."""
    try:
        return _brief.repr(value)[:MOST_SHOWN]
    except Exception:
        return f"<{type(value).__name__}>"


@lru_cache(maxsize=256)  # a faulty line usually fails thousands of times in the same way
def encode_fault(fault: Fault) -> str:
    return json.dumps({"fault": [*vars(fault).values()]})


class Remembered(dict[Any, Any]):
    """A function's results for texts or tuples, which `map` can look up at the speed of C."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._size = 0

    def __missing__(self, key: Any) -> Any:
        if self._size > MOST_REMEMBERED:
            self.clear()
            self._size = 0
        result = self[key] = self._function(key)
        self._size += len(key) + 20  # an entry itself takes room
        return result


class Codec:
    """Writes and reads plain data, and the members of the enums that a lab provides.

    >>> Codec({}).encode({"a": (1, 2)})
    '{"dict":[["a",{"tuple":[1,2]}]]}'
    """

    def __init__(self, provided: Mapping[str, object]) -> None:
        self._members = list({id(member): member for member in _members(provided)}.values())
        self._constants = {id(each): json.dumps(each) for each in (None, True, False)}
        self._constants |= {id(each): f'{{"@":{i}}}' for i, each in enumerate(self._members)}
        self._decoder = json.JSONDecoder(object_hook=self._build)
        self._rows = Remembered(self._encode_row)
        # The value or Fault that a text stands for. These are shared, so never change one.
        self.decode: Callable[[str], Any] = Remembered(self.decode_anew).__getitem__

    def encode(self, value: Any) -> str:
        kind = type(value)  # the commonest answers first: a class makes millions of these calls
        if kind is str and len(value) <= SHORT_TEXT:
            return quote(value)
        if kind is bool:
            return "true" if value else "false"
        if kind is list and len(value) <= SHORT_ROW:
            try:
                return self._rows[tuple(map(id, value))]  # type: ignore[no-any-return]
            except KeyError:
                pass
        text = self._constants.get(id(value)) or self._encode(value, MAX_DEPTH)
        return text if len(text) <= MAX_TEXT else _encode_other(value)

    def _encode_row(self, ids: tuple[int, ...]) -> str:
        """A list of constants. These live for good, so no other value can take over an id."""
        return f"[{','.join(map(self._constants.__getitem__, ids))}]"

    def _encode(self, value: Any, depth: int) -> str:
        if constant := self._constants.get(id(value)):
            return constant
        if isinstance(value, str):
            return quote(value)
        if type(value) is int:
            return repr(value) if value.bit_length() <= MAX_INT_BITS else _encode_other(value)
        if type(value) is float:
            return json.dumps(value)
        if depth == 0:
            return _encode_other(value)
        if isinstance(value, (list, tuple, set, frozenset, dict)) and len(value) < MAX_TEXT:
            return self._encode_collection(value, depth - 1)
        if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
            return self._encode(value.item(), depth - 1)
        if isinstance(value, numbers.Real):
            return self._encode(int(value) if isinstance(value, int) else float(value), depth - 1)
        return _encode_other(value)

    def _encode_collection(self, value: Any, depth: int) -> str:
        if isinstance(value, dict):
            pairs = [
                f"[{self._encode(k, depth)},{self._encode(v, depth)}]" for k, v in value.items()
            ]
            return f'{{"dict":[{",".join(pairs)}]}}'
        items = [self._encode(item, depth) for item in value]
        if isinstance(value, list):
            return f"[{','.join(items)}]"
        if isinstance(value, tuple):
            return f'{{"tuple":[{",".join(items)}]}}'
        return f'{{"set":[{",".join(sorted(items))}]}}'

    def decode_anew(self, text: str) -> Any:
        """The text comes from the student's process, so trust nothing."""
        try:
            return self._decoder.decode(text)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            return Other("object", "<a value that can't be read>")

    def _build(self, tagged: dict[str, Any]) -> Any:
        [(tag, content)] = tagged.items()
        match tag:
            case "@":
                return self._members[content]
            case "fault":
                return _read_fault(*content)
            case "other":
                return Other(*(str(each)[:MOST_SHOWN] for each in content))
            case "set":
                return set(map(_frozen, content))
            case "dict":
                return {_frozen(key): item for key, item in content}
        return {"tuple": tuple}[tag](content)


def _frozen(value: Any) -> Any:
    """Both kinds of set are written alike. As a key, or in another set, it was a frozen one."""
    if type(value) is tuple:
        return tuple(map(_frozen, value))
    return frozenset(value) if type(value) is set else value


def _read_fault(
    kind: Any, message: Any, line: Any, code: Any, function: Any, bases: Any = (), *operands: Any
) -> Fault:
    def texts(items: Any) -> tuple[str, ...]:
        return tuple(str(each)[:MAX_MESSAGE] for each in items[:SHORT_ROW])

    kind, message, code, function = texts([kind, message, code, function])
    evidence = [tuple(Operand(*texts(each)) for each in some[:SHORT_ROW]) for some in operands]
    return Fault(kind, message, int(line), code, function, texts(bases), *evidence)


def is_comparable(value: Any) -> bool:
    """Whether a decoded value is plain data throughout."""
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        return all(map(is_comparable, value.items() if isinstance(value, dict) else value))
    return not isinstance(value, Other)


def _members(provided: Mapping[str, object]) -> Iterator[Enum]:
    for value in provided.values():
        kind = value if isinstance(value, type) else type(value)
        if isinstance(kind, EnumMeta):
            yield from kind


def _encode_other(value: object) -> str:
    shown = show(value).split(" at 0x")[0]  # an address would differ from run to run
    if shown.startswith("<") and not shown.endswith(">"):
        shown += ">"
    return json.dumps({"other": [type(value).__name__, shown]})

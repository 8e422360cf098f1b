"""Values as JSON text, so that nothing of a student's making ever leaves their process."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, EnumMeta
from functools import partial
from json.encoder import encode_basestring_ascii as quote
from typing import Any

from autograder.values.kinds import KINDS, kind_of
from autograder.values.objects import Uncomparable, describe

NONE = "null"
MAX_TEXT = 24_000_000
MAX_ITEMS = 1_000_000
MAX_DEPTH = 16
MAX_INT_BITS = 8192
SHORT_TEXT = 100
SHORT_ROW = 12
MOST_REMEMBERED = 2_000_000
READERS = {tag: read for kind in KINDS for tag, read in kind.readers.items()}


class Remembered(dict[Any, Any]):
    """A function's results for texts or tuples, which `map` can look up at the speed of C."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._size = 0

    def __missing__(self, key: Any) -> Any:
        if self._size > MOST_REMEMBERED + 4 * len(key):  # a large value is seldom alone
            self.clear()
            self._size = 0
        result = self[key] = self._function(key)
        self._size += len(key) + 20  # an entry itself takes room
        return result


class Codec:
    """Writes and reads every kind of value, and the members of the enums that a lab provides.

    >>> Codec({}).encode({"a": (1, 2)})
    '{"dict":[["a",{"tuple":[1,2]}]]}'
    """

    def __init__(self, provided: Mapping[str, object]) -> None:
        self._members = list({id(member): member for member in _members(provided)}.values())
        self._constants = {id(each): json.dumps(each) for each in (None, True, False)}
        self._constants |= {id(each): f'{{"@":{i}}}' for i, each in enumerate(self._members)}
        self._decoder = json.JSONDecoder(object_hook=self._build)
        self._rows = Remembered(self._encode_row)
        self._at_depth = [partial(self._encode, depth) for depth in range(MAX_DEPTH + 1)]
        self._holders = [0] * MAX_DEPTH  # by depth: the id of the value that is being written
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
        text = self._constants.get(id(value)) or self._encode(0, value)
        return text if len(text) <= MAX_TEXT else describe(value, "cut")

    def _encode_row(self, ids: tuple[int, ...]) -> str:
        """A list of constants. These live for good, so no other value can take over an id."""
        return f"[{','.join(map(self._constants.__getitem__, ids))}]"

    def _encode(self, depth: int, value: Any) -> str:
        if constant := self._constants.get(id(value)):
            return constant
        if isinstance(value, str):
            return quote(value)
        if type(value) is int:
            return repr(value) if value.bit_length() <= MAX_INT_BITS else describe(value, "cut")
        if type(value) is float:
            return json.dumps(value)
        is_huge = isinstance(value, (list, tuple, set, dict)) and len(value) > MAX_ITEMS
        if depth == MAX_DEPTH or is_huge:
            return describe(value, "cut")
        if id(value) in self._holders[:depth]:  # it is inside itself
            return json.dumps({"cut": [type(value).__name__, "[...]"]})
        self._holders[depth] = id(value)
        return kind_of(value).write(value, self._at_depth[depth + 1])

    def decode_anew(self, text: str) -> Any:
        try:
            return self._decoder.decode(text)
        except Exception:  # the text comes from the student's process, and may be anything
            return Uncomparable("object", "<a value that can't be read>")

    def _build(self, tagged: dict[str, Any]) -> Any:
        [(tag, content)] = tagged.items()
        return self._members[content] if tag == "@" else READERS[tag](content)


def have_one_spelling(texts: Iterable[str]) -> bool:
    """Whether these hold only JSON's own values and the lab's members, which have no other text."""
    joined = "".join(texts)
    return joined.count('{"') == joined.count('{"@"')


def _members(provided: Mapping[str, object]) -> Iterator[Enum]:
    for value in provided.values():
        kind = value if isinstance(value, type) else type(value)
        if isinstance(kind, EnumMeta):
            yield from kind

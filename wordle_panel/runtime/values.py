"""Values as text, so that only plain data ever leaves a student's code.

An object that claims to equal everything, or that raises when it is compared, arrives as an
`Other` and equals nothing.
"""

import ast
import numbers
import reprlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from wordle_panel.status import Status

MAX_TEXT = 200_000  # the whole word list takes a fifth of this
MAX_DEPTH = 6
MAX_INT_BITS = 1024
SHORT_TEXT = 80

_STATUS_TYPE_ONLY = {Status}
_STATUS_NAMES = {status: status.name for status in Status}
_NAMED = {**Status.__members__, "inf": float("inf"), "nan": float("nan")}

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 8
_brief.maxstring = _brief.maxother = SHORT_TEXT
_brief.maxlevel = 4


@dataclass(frozen=True)
class Other:
    """Stands for a value that isn't plain data."""

    type_name: str
    shown: str

    def __repr__(self) -> str:
        return self.shown


def show(value: object) -> str:
    """A value as Python prints it, cut to fit a message."""
    try:
        return _brief.repr(value)[:600]
    except Exception:
        return f"<{type(value).__name__}>"


def encode(value: Any) -> str:
    """The text that `decode` turns into a plain copy of the value."""
    kind = type(value)  # the commonest answers first: a class makes millions of these calls
    if kind is bool or value is None or (kind is str and len(value) <= SHORT_TEXT):
        return repr(value)
    if kind is list and len(value) <= SHORT_TEXT and set(map(type, value)) == _STATUS_TYPE_ONLY:
        return f"[{','.join(map(_STATUS_NAMES.__getitem__, value))}]"
    text = _encode(value, MAX_DEPTH)
    return text if len(text) <= MAX_TEXT else _encode_other(value)


def _encode(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is str or kind is float or kind is bool or value is None:
        return repr(value)
    if kind is Status:
        return _STATUS_NAMES[value]
    if kind is int:
        return repr(value) if value.bit_length() <= MAX_INT_BITS else _encode_other(value)
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        fits = depth > 0 and len(value) < MAX_TEXT
        return _encode_collection(value, depth - 1) if fits else _encode_other(value)
    if kind.__module__ == "numpy" and getattr(value, "shape", None) == () and depth > 0:
        return _encode(value.item(), depth - 1)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, numbers.Real) and depth > 0:
        return _encode(int(value) if isinstance(value, int) else float(value), depth - 1)
    return _encode_other(value)


def _encode_collection(value: Any, depth: int) -> str:
    if isinstance(value, dict):
        pairs = [f"{_encode(key, depth)}:{_encode(item, depth)}" for key, item in value.items()]
        return "{" + ",".join(pairs) + "}"
    if set(map(type, value)) == _STATUS_TYPE_ONLY:
        items = ",".join(map(_STATUS_NAMES.__getitem__, value))
    else:
        items = ",".join([_encode(item, depth) for item in value])
    if isinstance(value, list):
        return f"[{items}]"
    if isinstance(value, tuple):
        return f"({items},)" if items else "()"
    return f"{{{items}}}" if items else "set()"


def _encode_other(value: object) -> str:
    shown = show(value).split(" at 0x")[0]  # an address would differ from run to run
    if shown.startswith("<") and not shown.endswith(">"):
        shown += ">"
    return f"Other({type(value).__name__!r},{shown!r})"


def decode(text: str) -> Any:
    """The value that a text stands for. Short values are shared, so never change one."""
    return _decode_short(text) if len(text) <= SHORT_TEXT else _decode(text)


def _decode(text: str) -> Any:
    try:
        if len(text) <= MAX_TEXT:
            return _build(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
        pass
    return Other("object", "<a value that can't be read>")


_decode_short = lru_cache(maxsize=20_000)(_decode)


def _build(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=None | str() | int() | float() as value):
            return value
        case ast.Name(id=name):
            return _NAMED[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_build(operand)
        case ast.List(elts=items):
            return list(map(_build, items))
        case ast.Tuple(elts=items):
            return tuple(map(_build, items))
        case ast.Set(elts=items):
            return set(map(_build, items))
        case ast.Dict(keys=keys, values=values):
            return dict(zip(map(_build, keys), map(_build, values), strict=True))
        case ast.Call(func=ast.Name(id="set"), args=[]):
            return set()
        case ast.Call(func=ast.Name(id="Other"), args=[type_name, shown]):
            return Other(str(_build(type_name))[:SHORT_TEXT], str(_build(shown))[:600])
    raise ValueError("not plain data")


def describe_type(value: object) -> str:
    """What sort of value this is, in a beginner's words."""
    if value is None:
        return "None"
    name = value.type_name if isinstance(value, Other) else type(value).__name__
    words = {
        "bool": "a boolean",
        "dict": "a dictionary",
        "float": "a decimal number",
        "int": "a whole number",
        "str": "a string",
    }
    return words.get(name, f"{'an' if name[:1] in 'aeiouAEIOU' else 'a'} {name}")


def is_scoring(value: object) -> bool:
    """Whether this is a list or a tuple of statuses, and not an empty one."""
    return isinstance(value, (list, tuple)) and set(map(type, value)) == _STATUS_TYPE_ONLY

"""What went wrong in a student's code, and on which of their lines."""

import linecache
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from types import FrameType
from typing import NamedTuple, NoReturn

TIMEOUT = "Timeout"
CRASH = "Crash"
TOO_SLOW_IN_ALL = "too slow in all"  # the message of a timeout in which each single call ended
TOO_SLOW = "too slow"  # the message of a timeout that shows no sign of an endless loop
WAITED = "waited"  # the message of a timeout that the wall clock decided
NEEDS_NEWER_PYTHON = "this needs a newer Python than {}.{}".format(*sys.version_info)
# No function raises one of these by design.
SLIPS = {"NameError", "UnboundLocalError", "AttributeError", "ImportError", "ModuleNotFoundError"}
SLIPS |= {"RecursionError", "InputCalled", "NotImplementedError", "SystemExit", TIMEOUT}
MAX_MESSAGE = 300
CELL_PREFIX = "<cell "  # starts the file name of the code that is under test


class Timeout(BaseException):
    """Raised inside code that has run for too long."""


class InputCalled(EOFError):
    """Raised in place of waiting for an answer that nobody can type."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise InputCalled


class Operand(NamedTuple):
    """A piece of a line, such as `counts`, and its value at the moment of a fault."""

    code: str
    type_name: str
    shown: str


@dataclass(frozen=True)
class Fault:
    """Stands in for the result of a call that gave none."""

    kind: str  # the name of an exception, TIMEOUT or CRASH
    message: str = ""
    line: int = 0  # counted from the top of the cell; 0 if unknown
    code: str = ""
    function: str = ""
    bases: tuple[str, ...] = field(default=(), repr=False)  # the exceptions that it counts as too
    variables: tuple[Operand, ...] = field(default=(), repr=False)  # those on its line
    lookup: tuple[Operand, ...] = field(default=(), repr=False)  # `a` and `b`, if `a[b]` failed


def register_cell(name: str, source: str) -> str:
    """Give a cell a file name under which faults and steps can find its lines."""
    filename = f"{CELL_PREFIX}{name}>"
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return filename


def is_in_cell(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(CELL_PREFIX)


def fault_from_error(error: BaseException) -> Fault:
    """Describe an exception at the innermost of the student's own lines."""
    try:
        message = str(error)[:MAX_MESSAGE]
    except Exception:
        message = ""
    frames = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, RecursionError):  # the last few frames are wherever the room ran out
        frames = frames[:-10] or frames
    return _locate(type(error), message, reversed(frames))


def timeout_at(frame: FrameType) -> Fault:
    """Describe code that is still running, at the innermost of the student's own lines."""
    return _locate(Timeout, "", traceback.walk_stack(frame))


def _locate(kind: type, message: str, frames: Iterable[tuple[FrameType, int]]) -> Fault:
    for frame, frame_line in frames:
        if is_in_cell(frame):
            line = frame_line or frame.f_code.co_firstlineno  # some jumps belong to no line
            code = linecache.getline(frame.f_code.co_filename, line).strip()[:MAX_MESSAGE]
            name = frame.f_code.co_name
            return _fault(kind, message, line, code, "" if name.startswith("<") else name)
    return _fault(kind, message, 0, "", "")


@lru_cache(maxsize=256)  # a faulty line usually fails thousands of times alike
def _fault(kind: type, message: str, line: int, code: str, function: str) -> Fault:
    bases = () if kind.__name__ in SLIPS else tuple(each.__name__ for each in kind.__mro__[1:-2])
    return Fault(kind.__name__, message, line, code, function, bases)

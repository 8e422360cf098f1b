"""What went wrong in a student's code, and on which of their lines."""

import linecache
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from types import FrameType

TIMEOUT = "Timeout"
CRASH = "Crash"
TOO_SLOW_IN_ALL = "too slow in all"  # the message of a timeout in which each single call ended
MAX_MESSAGE = 300
CELL_PREFIX = "<cell "  # starts the file name of the code that is under test


class Timeout(BaseException):
    """Raised inside code that has run for too long."""


class InputCalled(EOFError):
    """Raised in place of waiting for an answer that nobody can type."""


@dataclass(frozen=True)
class Fault:
    """Stands in for the result of a call that gave none."""

    kind: str  # the name of an exception, TIMEOUT or CRASH
    message: str = ""
    line: int = 0  # counted from the top of the cell; 0 if unknown
    code: str = ""
    function: str = ""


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
    return _locate(type(error).__name__, message, reversed(frames))


def timeout_at(frame: FrameType) -> Fault:
    """Describe code that is still running, at the innermost of the student's own lines."""
    return _locate(TIMEOUT, "", traceback.walk_stack(frame))


def _locate(kind: str, message: str, frames: Iterable[tuple[FrameType, int]]) -> Fault:
    for frame, frame_line in frames:
        if is_in_cell(frame):
            line = frame_line or frame.f_code.co_firstlineno  # some jumps belong to no line
            code = linecache.getline(frame.f_code.co_filename, line).strip()[:MAX_MESSAGE]
            name = frame.f_code.co_name
            return _shared(kind, message, line, code, "" if name.startswith("<") else name)
    return _shared(kind, message)


_shared = lru_cache(maxsize=256)(Fault)  # a faulty line usually fails thousands of times alike

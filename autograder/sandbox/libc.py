"""The few Linux system calls that Python has no function for."""

import ctypes
import os
from functools import cache

SET_PARENT_DEATH_SIGNAL = 1
SET_SECCOMP = 22
SET_NO_NEW_PRIVILEGES = 38


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_library(), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def syscall(number: int, *arguments: int | bytes) -> int:
    return _call("syscall", number, *arguments)


def prctl(option: int, value: int, data: int | bytes = 0) -> None:
    _call("prctl", option, value, data, 0, 0)

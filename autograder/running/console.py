"""Stands in for the screen and the keyboard while a student's code runs."""

import builtins
import io
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from autograder.exercises.outcomes import ASKED, BREAK_IN_PROMPT, CUT_MARK
from autograder.running.requests import PRINTED_PER_CALL
from autograder.values.faults import TOO_SLOW_IN_ALL, InputCalled, Timeout


class Console(io.TextIOBase):
    """Keeps the start of what a step prints, types its input, and counts pauses without waiting."""

    __slots__ = ("_most", "_text", "was_used")  # quicker to reach, and a class prints a lot
    encoding = "utf-8"

    def __init__(self) -> None:
        self.was_used = False  # since the last `take`
        self.seconds = 0.0  # for which one step may pause
        self._text = ""
        self._most = PRINTED_PER_CALL
        self._paused = self._pause_left = 0.0
        self._to_type: Iterator[str] | None = None

    @contextmanager
    def attached(self, most_printed: int, seconds_in_all: float) -> Iterator[None]:
        self.take()
        self._most, self._pause_left = most_printed, seconds_in_all
        saved = sys.stdin, sys.stdout, sys.stderr, builtins.input, time.sleep
        sys.stdin, sys.stdout, sys.stderr = _Keyboard(self), self, Console()
        builtins.input, time.sleep = self.ask, self.sleep
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, builtins.input, time.sleep = saved

    def will_type(self, lines: Sequence[str]) -> None:
        self._to_type = iter(lines) if lines else None

    def ask(self, prompt: object = "", /) -> str:
        """Never waits. Once nothing is left to type, it raises an EOFError."""
        if self._to_type is None:
            raise InputCalled
        typed = next(self._to_type, None)
        self.write(BREAK_IN_PROMPT.join(f"{prompt}{ASKED}".splitlines()) + f"{typed or ''}\n")
        if typed is None:
            raise InputCalled("nothing is left to type")
        return typed

    def write(self, text: str) -> int:
        self.was_used = True
        if len(self._text) <= self._most:
            self._text += text
        return len(text)

    def sleep(self, seconds: Any, /) -> None:
        self.was_used = True
        self._paused += seconds
        self._pause_left -= seconds
        if self._paused > self.seconds:
            raise Timeout
        if self._pause_left < 0:
            raise Timeout(TOO_SLOW_IN_ALL)

    def take(self) -> str:
        """What the step that has just ended printed."""
        text, self._text, self._paused, self.was_used = self._text, "", 0.0, False
        return text if len(text) <= self._most else text[: self._most] + CUT_MARK


class _Keyboard(io.TextIOBase):
    """`sys.stdin`, for a program that reads it in place of calling `input`."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return self._console.ask() + "\n"
        except InputCalled:
            return ""

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))

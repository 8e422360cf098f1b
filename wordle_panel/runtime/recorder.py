"""Collects what a run of calls returns and prints, and sends it on in batches."""

import builtins
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from wordle_panel.runtime.faults import Fault, InputCalled
from wordle_panel.runtime.requests import FAULT_MARK, Message

PRINTED_PER_CALL = 600
PRINTED_PER_REQUEST = 300_000
CUT_MARK = "\n… (the rest is cut)"


class Printout(io.TextIOBase):
    """Stands in for standard output, and keeps only the start of a flood."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= PRINTED_PER_CALL:
            self.text += text[: PRINTED_PER_CALL + 1]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text if len(text) <= PRINTED_PER_CALL else text[:PRINTED_PER_CALL] + CUT_MARK


class Recorder:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self.values: list[str] = []
        self.changed: dict[int, str] = {}
        self.overwritten = False
        self.printout = Printout()
        self._send = send
        self._sent_count = 0
        self._printed: dict[int, str] = {}
        self._room_for_prints = PRINTED_PER_REQUEST

    def add(self, text: str) -> None:
        """Record the encoded value of the call that has just ended."""
        if self.printout.text:
            printed = self.printout.take()
            self._room_for_prints -= len(printed)
            if self._room_for_prints > 0:
                self._printed[self._sent_count + len(self.values)] = printed
        self.values.append(text)

    def add_fault(self, fault: Fault) -> None:
        self.add(FAULT_MARK + json.dumps(list(vars(fault).values())))

    def flush(self, *, done: bool = False) -> None:
        message = {
            "values": self.values,
            "printed": self._printed,
            "changed": self.changed,
            "overwritten": self.overwritten,
            "done": done,
        }
        self._sent_count += len(self.values)
        self.values, self._printed, self.changed = [], {}, {}
        self._send(message)

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Capture what is printed, and refuse what would wait for the keyboard."""
        saved = sys.stdin, sys.stdout, sys.stderr, builtins.input
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self.printout, self.printout
        builtins.input = _refuse_input
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, builtins.input = saved


def _refuse_input(prompt: object = "") -> NoReturn:
    raise InputCalled

"""Stops a variant of the student's code that runs on, far sooner than a time limit could."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from autograder.running.guard import TracingGuard
from autograder.values import codec
from autograder.values.faults import Timeout

LINES_PER_BYTE = 6  # of the cases, as a large input takes more work
FEWEST_LINES = 600
MOST_SECONDS = 0.03  # a value that doubles on each pass would fill the memory in very few lines


class CountingGuard(TracingGuard):
    """Counts the lines that run, and notes their numbers."""

    def __init__(self, case_bytes: int) -> None:
        self.lines: set[int] = set()
        self.last_line = 0
        self._lines_left = FEWEST_LINES + LINES_PER_BYTE * case_bytes
        self._last_moment = time.perf_counter() + MOST_SECONDS

    def _is_late(self) -> bool:
        self._lines_left -= 1
        return self._lines_left < 0 or time.perf_counter() > self._last_moment

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        # A list of lists that share their items can take hours to encode, after the code is done.
        if frame.f_globals is vars(codec) and time.perf_counter() > self._last_moment:
            raise Timeout
        if tracer := TracingGuard._trace(self, frame, event, argument):
            self.last_line = frame.f_lineno or self.last_line
            self.lines.add(self.last_line)
        return tracer

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        earlier_tracer, self._seconds = sys.gettrace(), seconds
        sys.settrace(self._trace)
        try:
            yield
        finally:
            self._seconds = 0.0
            sys.settrace(earlier_tracer)

"""Stops an endless loop from inside its own process, where there is no worker to kill.

A guard can't stop a single slow operation that runs in C, such as `sum(range(10**12))`.
"""

import ctypes
import dis
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from autograder.running.bounded_loops import is_in_bounded_loop
from autograder.running.requests import SECONDS_PER_PROBLEM
from autograder.values.faults import Timeout, is_in_cell

MONITORING_TOOL = 4  # an id that Python reserves for no debugger or profiler
SLOWDOWN = 4  # watched code runs slower, and right answers must still fit
MOST_EXTRA_SECONDS = 3  # a browser's page is frozen meanwhile
EVENTS_PER_LOOK = 64  # reading the clock costs more than the event does
LOOK_SECONDS = 0.1


class Guard:
    """Stops nothing: for a process that is watched from outside."""

    call_started = 0.0

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        yield


class ThreadGuard(Guard):
    """Raises Timeout from a second thread, which slows nothing down. For a lab's own code."""

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        watched, is_over = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def watch() -> None:
            while not is_over.wait(LOOK_SECONDS):
                if time.perf_counter() > self.call_started + SLOWDOWN * seconds:
                    self.call_started = time.perf_counter()
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Timeout))

        self.call_started = time.perf_counter()
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            is_over.set()
            watcher.join()


class TracingGuard(Guard):
    """Raises Timeout in the student's frames. For a browser, which has no threads or processes."""

    def __init__(self) -> None:
        self._seconds = 0.0  # 0 while nothing is watched
        self._last_moment = time.perf_counter() + SLOWDOWN * SECONDS_PER_PROBLEM

    def _is_late(self) -> bool:
        return time.perf_counter() > min(self.call_started + self._seconds, self._last_moment)

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        earlier_tracer = sys.gettrace()
        self._seconds = min(SLOWDOWN * seconds, seconds + MOST_EXTRA_SECONDS)
        self.call_started = time.perf_counter()
        if sys.version_info >= (3, 12):
            self._start_monitoring()
        else:
            sys.settrace(self._trace)
        try:
            yield
        finally:
            self._seconds = 0.0
            if sys.version_info >= (3, 12):
                sys.monitoring.set_events(MONITORING_TOOL, 0)
                sys.monitoring.free_tool_id(MONITORING_TOOL)
            sys.settrace(earlier_tracer)

    if sys.version_info >= (3, 12):

        def _start_monitoring(self) -> None:
            countdown = 0
            looked_at: set[tuple[CodeType, int]] = set()

            def on_event(code: CodeType, offset: int, destination: int = 0) -> object:
                nonlocal countdown
                countdown -= 1
                if countdown > 0:
                    return None
                if self._is_late():
                    if is_in_cell(sys._getframe(1)):
                        raise Timeout  # and again at each event, in case an `except` catches it
                    return None
                countdown = EVENTS_PER_LOOK
                is_new = destination and (code, offset) not in looked_at
                looked_at.add((code, offset))
                is_safe = (
                    is_new and is_in_cell(frame := sys._getframe(1)) and is_in_bounded_loop(frame)
                )
                return sys.monitoring.DISABLE if is_safe else None

            events = sys.monitoring.events
            sys.monitoring.use_tool_id(MONITORING_TOOL, "wordle-lab")
            for event in (events.JUMP, events.PY_START):
                sys.monitoring.register_callback(MONITORING_TOOL, event, on_event)
            sys.monitoring.set_events(MONITORING_TOOL, events.JUMP | events.PY_START)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if not is_in_cell(frame):
            return None
        if event == "call":
            frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        elif event in ("line", "opcode") and self._is_late():
            raise Timeout(Rearm(lambda: self._rearm(frame)))
        return self._trace

    def _rearm(self, frame: FrameType) -> None:
        if self._seconds:
            sys.settrace(self._trace)
            frame.f_trace = self._trace


class Rearm:
    """Python drops a tracer that raises. If the exception is swallowed, this brings it back."""

    def __init__(self, rearm: Callable[[], None]) -> None:
        self._rearm = rearm

    def __del__(self) -> None:
        self._rearm()

    def __str__(self) -> str:
        return ""


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Whether there is a loop like `while True: pass`, which never reaches a new line."""
    return any(
        step.opcode in dis.hasjrel + dis.hasjabs and step.argval == step.offset
        for step in dis.get_instructions(code)
    )

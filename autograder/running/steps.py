"""Records a call line by line, for the student to step through."""

import contextlib
import linecache
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from autograder.running.guard import Rearm
from autograder.running.requests import Arguments
from autograder.values.codec import show
from autograder.values.faults import is_in_cell

MAX_STEPS = 200
MAX_VARIABLES = 12
PLAIN_DATA = (list, dict, set, str, int, float, bool)
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class _Enough(BaseException):
    pass


def record_steps(function: Callable[..., object], arguments: Arguments) -> dict[str, Any]:
    """The cells that a call passes through, and its variables before each line."""
    cells: dict[str, str] = {}
    steps: list[dict[str, Any]] = []
    events_left = MAX_STEPS * 1000
    is_running = True

    def rearm(frame: FrameType) -> None:
        if is_running:
            sys.settrace(trace)
            frame.f_trace = trace

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal events_left
        code = frame.f_code
        if not is_in_cell(frame) or code.co_name in COMPREHENSIONS:
            return None
        if event == "call":
            cells[code.co_filename] = "".join(linecache.getlines(code.co_filename))
            frame.f_trace_opcodes = True  # so that a loop on one line is counted too
            return trace
        events_left -= 1
        if len(steps) >= MAX_STEPS or events_left < 0:
            raise _Enough(Rearm(lambda: rearm(frame)))
        unwinding = event == "return" and bool(steps) and steps[-1]["event"] == "exception"
        if event != "opcode" and not unwinding:
            steps.append(_step(frame, event, argument))
        return trace

    earlier_tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        with contextlib.suppress(BaseException):  # an error is already among the steps
            function(*arguments)
    finally:
        is_running = False
        sys.settrace(earlier_tracer)
    return {"cells": cells, "steps": steps, "cut": len(steps) >= MAX_STEPS or events_left < 0}


def _step(frame: FrameType, event: str, argument: Any) -> dict[str, Any]:
    # Outside variables are shown too: they can explain what the parameters don't.
    outside = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    data = {name: value for name, value in outside.items() if type(value) in PLAIN_DATA}
    variables = [each for each in {**data, **frame.f_locals}.items() if each[0].isidentifier()]
    outcome = ""
    if event == "return":
        outcome = show(argument)
    elif event == "exception":
        outcome = argument[0].__name__
    return {
        "cell": frame.f_code.co_filename,
        "function": frame.f_code.co_name,
        "line": frame.f_lineno or frame.f_code.co_firstlineno,
        "event": event,
        "outcome": outcome,
        "variables": {name: show(value)[:200] for name, value in variables[:MAX_VARIABLES]},
    }

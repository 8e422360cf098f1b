"""Records a case line by line, for the student to step through."""

import contextlib
import linecache
import re
import sys
from collections.abc import Callable, Sequence
from types import FrameType, ModuleType
from typing import Any

from autograder.running.guard import Rearm
from autograder.values.faults import is_in_cell
from autograder.values.kind import show

MAX_STEPS = 200
MAX_VARIABLES = 12
PLAIN_DATA = (list, dict, set, str, int, float, bool)
TOP_LEVEL = "<module>"
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class _Enough(BaseException):
    pass


def record_steps(runs: Sequence[Callable[[], object]]) -> dict[str, Any]:
    """The cells that a case passes through, and its variables before each line."""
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
        has_raised = bool(steps) and steps[-1]["event"] == "exception"
        is_no_return = event == "return" and (has_raised or code.co_name == TOP_LEVEL)
        if event != "opcode" and not is_no_return:
            steps.append(_step(frame, event, argument))
        return trace

    earlier_tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        for run in runs:
            with contextlib.suppress(BaseException):  # an error is already among the steps
                run()
    finally:
        is_running = False
        sys.settrace(earlier_tracer)
    return {"cells": cells, "steps": steps, "cut": len(steps) >= MAX_STEPS or events_left < 0}


def _step(frame: FrameType, event: str, argument: Any) -> dict[str, Any]:
    # Outside variables are shown too: they can explain what the parameters don't.
    outside = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    data = {name: value for name, value in outside.items() if type(value) in PLAIN_DATA}
    own = frame.f_locals
    if frame.f_code.co_name == TOP_LEVEL:  # its names are the whole notebook's
        words = re.findall(r"\w+", "".join(linecache.getlines(frame.f_code.co_filename)))
        own = {name: own[name] for name in words if name in own and _is_data(own[name])}
    variables = [each for each in {**data, **own}.items() if each[0].isidentifier()]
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
        "variables": {name: _shown(value)[:200] for name, value in variables[:MAX_VARIABLES]},
    }


def _is_data(value: object) -> bool:
    return not callable(value) and not isinstance(value, ModuleType)


def _shown(value: object) -> str:
    """An object with no `__repr__` of its own is shown by its attributes."""
    if type(value).__repr__ is not object.__repr__ or not hasattr(value, "__dict__"):
        return show(value)
    attributes = ", ".join(f"{name}={show(each)}" for name, each in vars(value).items())
    return f"{type(value).__name__}({attributes})"

"""Spots most endless loops well before their time is up, which a whole class's grading feels.

A function that can remember nothing has no one-off work, such as filling a cache, to excuse a slow
call. If it computes for 0.15 s on one tiny input, a problem's time wouldn't stretch to the rest.
"""

import dis
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType

from wordle_panel.runtime.faults import Namespace
from wordle_panel.runtime.guard import Guard
from wordle_panel.status import Status

TICK_SECONDS = 0.05  # of this process's own computing, so a busy machine changes nothing
PATIENCE_TICKS = 3
CAN_REMEMBER = {"IMPORT_NAME", "STORE_GLOBAL", "STORE_ATTR"}


@contextmanager
def stop_if_spinning(
    function: object, namespace: Namespace, guard: Guard, stop: Callable[[int, FrameType], None]
) -> Iterator[None]:
    watched_call, ticks = 0.0, 0

    def tick(signal_number: int, frame: FrameType | None) -> None:
        nonlocal watched_call, ticks
        ticks = ticks + 1 if guard.call_started == watched_call else 0
        watched_call = guard.call_started
        is_overdue = ticks >= PATIENCE_TICKS
        if is_overdue and frame and frame.f_globals is namespace and _is_forgetful(function, set()):
            stop(signal_number, frame)

    signal.signal(signal.SIGVTALRM, tick)
    signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _is_forgetful(value: object, seen: set[object]) -> bool:
    """Whether this is a constant, or a plain function that uses only such things."""
    if value is None or value is Status or type(value) in (Status, bool, int, str):
        return True
    if type(value) is not FunctionType or value.__closure__ or vars(value):
        return False
    if value in seen:
        return True
    seen.add(value)
    steps = list(_instructions(value.__code__))
    used = [value.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL"]
    used += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
    return CAN_REMEMBER.isdisjoint(step.opname for step in steps) and all(
        _is_forgetful(each, seen) for each in used
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)

"""Carries out a request, in the process that holds the student's code."""

import pickle
import random
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from wordle_panel.runtime.faults import Timeout, fault_from_error
from wordle_panel.runtime.guard import Guard
from wordle_panel.runtime.recorder import Recorder
from wordle_panel.runtime.requests import Call, Load, Request, Trace
from wordle_panel.runtime.steps import record_steps
from wordle_panel.runtime.values import encode
from wordle_panel.runtime.workspace import Workspace

FLUSH_SECONDS = 0.05
TRIAL_CALLS = 40  # the optional cases go on only if so many of them take under TRIAL_CPU_SECONDS
TRIAL_CPU_SECONDS = 0.008
TOO_COSTLY_TO_REPEAT = (Timeout, RecursionError, MemoryError, KeyboardInterrupt)


def perform(request: Request, workspace: Workspace, recorder: Recorder, guard: Guard) -> None:
    with recorder.listening(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if isinstance(request, Load):
            _load(request, workspace, recorder, guard)
        else:
            with workspace.uncovered(), _seeded(request.seed):
                if isinstance(request, Trace):
                    _trace(request, workspace, recorder)
                else:
                    _call(request, workspace, recorder, guard)
    recorder.flush(done=True)


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    if seed is None:
        yield
        return
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def _load(request: Load, workspace: Workspace, recorder: Recorder, guard: Guard) -> None:
    workspace.called_names |= request.called_names
    for snippet in request.snippets:
        try:
            guard.call_started = time.perf_counter()
            with workspace.uncovered(), guard.watching(workspace.namespace):
                workspace.execute(snippet)
            recorder.add(encode(workspace.register()))
        except BaseException as error:
            recorder.add_fault(fault_from_error(error, workspace.namespace))
        recorder.flush()


def _trace(request: Trace, workspace: Workspace, recorder: Recorder) -> None:
    function = workspace.functions[request.name]
    recorder.add(encode(record_steps(function, request.arguments, workspace.namespace)))


def _call(request: Call, workspace: Workspace, recorder: Recorder, guard: Guard) -> None:
    function = workspace.functions[request.name]
    cases = pickle.loads(request.packed)
    watched = request.watched
    originals = pickle.loads(request.packed) if watched else cases
    first_optional = request.count - request.optional
    clock, trial_started = time.perf_counter, 0.0
    previous, previous_text = None, ""
    next_flush = 0.0  # the first call is reported alone, in case it can only be killed

    with guard.watching(workspace.namespace):
        guard.call_started = clock()
        for index, arguments in enumerate(cases):
            if index >= first_optional:
                if index == first_optional:
                    trial_started = time.process_time()
                elif index == first_optional + TRIAL_CALLS and _was_slow(trial_started):
                    return
            try:
                value = function(*arguments)
                text = encode(value)
                if index in watched and arguments != originals[index]:
                    recorder.changed[index] = encode(arguments)
                recorder.add(text)
                if value is previous and text != previous_text and previous_text:
                    recorder.overwritten = True
                    return  # one list that every call adds to would only grow from here
                previous, previous_text = value, text
            except BaseException as error:
                recorder.add_fault(fault_from_error(error, workspace.namespace))
                if isinstance(error, TOO_COSTLY_TO_REPEAT):
                    return
            guard.call_started = now = clock()
            if now > next_flush:
                recorder.flush()
                next_flush = now + FLUSH_SECONDS


def _was_slow(trial_started: float) -> bool:
    return time.process_time() - trial_started > TRIAL_CPU_SECONDS

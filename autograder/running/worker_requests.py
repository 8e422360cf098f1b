"""Carries out a request, in the process that holds the student's code."""

import importlib
import json
import pickle
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from autograder.exercises.case import Step
from autograder.exercises.outcomes import Message, Outcomes
from autograder.running.evidence import with_evidence
from autograder.running.guard import Guard
from autograder.running.requests import PRINTED_PER_CALL, SEED, Call, Load, Request, Store
from autograder.running.stage import Stage
from autograder.running.steps import record_steps
from autograder.running.trials import CountingGuard
from autograder.running.workspace import Workspace
from autograder.values.faults import Fault, Timeout, fault_from_error
from autograder.values.raised import encode_fault

FLUSH_SECONDS = 0.025
MOST_FULL_PRINTOUTS = 500
MOST_WITH_EVIDENCE = 5  # faults in one request: a verdict is about one of the first
TRIAL_CALLS = 40  # the optional cases go on only if so many of them take under TRIAL_CPU_SECONDS
TRIAL_CPU_SECONDS = 0.008
TOO_COSTLY_TO_REPEAT = (Timeout, RecursionError, MemoryError, KeyboardInterrupt)


class Reply:
    """Collects what a run of calls gives, and sends it on in batches."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self.texts: list[str] = []
        self.printed: dict[int, str] = {}
        self.changed: dict[int, str] = {}
        self.overwritten = False
        self.sent = 0  # of this request's results
        self.sending = threading.RLock()
        self._send = send

    def flush(self, *, done: bool = False) -> None:
        with self.sending:
            parts = {"texts": self.texts, "printed": self.printed, "changed": self.changed}
            self._send({**parts, "overwritten": self.overwritten, "done": done})
            self.sent = 0 if done else self.sent + len(self.texts)
            self.texts.clear()
            self.printed.clear()
            self.changed.clear()

    def add_fault(self, fault: Fault, printed: str = "") -> None:
        if printed:
            self.printed[self.sent + len(self.texts)] = printed
        self.texts.append(encode_fault(fault))


def perform(request: Request, workspace: Workspace, reply: Reply, guard: Guard) -> None:
    if isinstance(request, Store):
        reply.texts.append(workspace.codec.encode(list(_store(request))))
    elif isinstance(request, Load):
        with workspace.console.attached(PRINTED_PER_CALL, request.seconds_in_all), _seeded(SEED):
            _load(request, workspace, reply, guard)
    else:
        console = workspace.console.attached(request.most_printed, request.seconds_in_all)
        with console, _seeded(request.seed), closing(Stage(workspace, request)) as stage:
            if request.variants:
                _try_variants(request, workspace, reply)
            else:
                _call(request, workspace, stage, reply, guard)
    reply.flush(done=True)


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


def _store(request: Store) -> Iterator[str]:
    for name, content in request.files.items():
        try:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        except (OSError, ValueError):
            with suppress(OSError, ValueError):
                Path(name).unlink()  # half a file would pass for the whole
            yield name


def _load(request: Load, workspace: Workspace, reply: Reply, guard: Guard) -> None:
    if request.shielded is not None:
        workspace.shield(request.shielded)
    for snippet, seconds in zip(request.snippets, request.seconds_each, strict=True):
        workspace.console.take()
        workspace.console.seconds = seconds
        if "import" in snippet.text:
            importlib.invalidate_caches()  # an earlier cell may have written the module
        try:
            with guard.watching(seconds):
                defined = workspace.execute(snippet)
            reply.texts.append(workspace.codec.encode(defined))
        except BaseException as error:
            reply.add_fault(with_evidence(fault_from_error(error), error))
            if isinstance(error, (Timeout, MemoryError)):
                return  # it is half done, so the notebook has to be run again without it
        reply.flush()


def _call(request: Call, workspace: Workspace, stage: Stage, reply: Reply, guard: Guard) -> None:
    function, console = workspace.function(request.name), workspace.console
    console.seconds = request.seconds
    cases, watched = pickle.loads(request.cases.packed), request.cases.watched
    originals = pickle.loads(request.cases.packed) if watched else cases
    stepped = [cases.pop() for _ in range(request.stepped)][::-1]
    encode, add, clock = workspace.codec.encode, reply.texts.append, time.perf_counter
    room_for_prints = MOST_FULL_PRINTOUTS * request.most_printed
    previous, previous_text = None, ""
    is_last, evidence_left = False, MOST_WITH_EVIDENCE * (not isinstance(guard, CountingGuard))
    next_flush = 0.0  # the first call is reported alone, in case it can only be killed
    with guard.watching(request.seconds):
        for index, step in enumerate(chain.from_iterable(_batches(cases, request))):
            try:
                try:
                    value = function(*step) if isinstance(step, tuple) else stage.run(step)
                finally:
                    if index in watched and _has_changed(step, originals[index], encode):
                        reply.changed[index] = encode(step)
                text = encode(value)
                if value is previous and text != previous_text and previous_text:
                    # One list that every call adds to would only grow from here.
                    is_last = reply.overwritten = type(step) is tuple
                previous, previous_text = value, text
            except BaseException as error:
                fault, is_last = fault_from_error(error), isinstance(error, TOO_COSTLY_TO_REPEAT)
                if evidence_left and not is_last and not fault.code.startswith("raise"):
                    fault, evidence_left = with_evidence(fault, error), evidence_left - 1
                text = encode_fault(fault)
            add(text)
            if console.was_used and (printed := console.take()) and room_for_prints > 0:
                reply.printed[index] = printed
                room_for_prints -= len(printed)
            if is_last:
                return
            guard.call_started = now = clock()
            if now > next_flush:
                reply.flush()
                next_flush = now + FLUSH_SECONDS
    if stepped:
        runs = [
            partial(function, *s) if isinstance(s, tuple) else partial(stage.run, s)
            for s in stepped
        ]
        add(encode(record_steps(runs)))


def _try_variants(request: Call, workspace: Workspace, reply: Reply) -> None:
    for snippets in request.variants:
        began, outcomes = time.process_time(), Outcomes()
        guard, own = CountingGuard(len(request.cases.packed)), Reply(outcomes.absorb)
        call = replace(request, variants=(), cell=snippets if request.cell else ())
        with suppress(BaseException), closing(Stage(workspace, call)) as stage:
            with guard.watching(request.seconds):
                for snippet in () if call.cell else snippets:
                    workspace.execute(snippet)
            workspace.console.take()
            _call(call, workspace, stage, own, guard)
        own.flush()
        seconds = (time.process_time() - began) * (sys.platform != "emscripten")
        report = {**vars(outcomes), "lines": [*guard.lines, guard.last_line], "seconds": seconds}
        reply.texts.append(json.dumps(report))
        if seconds > FLUSH_SECONDS / 5:  # so that a slow one isn't taken for a stuck one
            reply.flush()


def _has_changed(arguments: object, original: object, encode: Callable[[object], str]) -> bool:
    with suppress(ValueError):  # arrays and tables give no yes or no
        if arguments == original:
            return False
    return encode(arguments) != encode(original)


def _batches(cases: list[Step], request: Call) -> Iterator[list[Step]]:
    """The required cases, a trial of the optional ones, and the rest if the trial was quick."""
    required = max(0, request.count - request.optional)
    yield cases[:required]
    started = time.process_time()
    yield cases[required : required + TRIAL_CALLS]
    if time.process_time() - started <= TRIAL_CPU_SECONDS:
        yield cases[required + TRIAL_CALLS :]

"""Our end of a worker: sends requests to another process, and ends it if it takes too long."""

import json
import math
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import psutil

from autograder.exercises.outcomes import Outcomes
from autograder.running.requests import Call, Request
from autograder.sandbox.confinement import MEMORY_BYTES
from autograder.sandbox.launchers import Launched
from autograder.sandbox.serve import STOP
from autograder.values.codec import Codec
from autograder.values.faults import CRASH, TIMEOUT, TOO_SLOW_IN_ALL, WAITED, Fault
from autograder.values.raised import encode_fault

POLL_SECONDS = 0.025
GRACE_SECONDS = 0.2  # to say which line it is on, before it is killed
SEND_SECONDS = 60
PATIENT_SECONDS = 10  # more by the wall clock, for a second try
MAX_REPLY_BYTES = 100_000_000
CHUNK_BYTES = 1 << 20
BROKEN_REPLY = (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError)


class Moment(NamedTuple):
    wall: float
    cpu: float


class Worker:
    """A Runner whose code lives in another process.

    Its limits count computing, so that a busy machine gives the same verdicts as an idle one. Code
    that waits computes nothing, and only the wall clock can stop it. As the machine may be to
    blame for that, it gets a second and longer try, in a new process.
    """

    def __init__(self, launch: Callable[[], Launched], timeout: float | None) -> None:
        """`timeout` gives each problem that many seconds, in place of the usual limits."""
        self._launch = launch
        self._timeout = timeout
        self._set_up: list[Request] = []
        self._patience = 0.0
        self._start()

    def _start(self) -> None:
        self._connection, pid, self._end = self._launch()
        self.alive = True
        self._has_waited = False
        self._process = psutil.Process(pid)
        self._latest = Moment(-math.inf, 0.0)  # its start-up mustn't count against the student

    def run(self, request: Request) -> Outcomes:
        if self._timeout and isinstance(request, Call):
            request = replace(request, seconds=self._timeout, seconds_in_all=self._timeout)
        results = self._try(request)
        if self._has_waited and not self._patience:
            self._patience = PATIENT_SECONDS
            self._start()
            for earlier in self._set_up:
                self._try(earlier)
            results = self._try(request)
        if not isinstance(request, Call):
            self._set_up.append(request)
        if self._has_waited and results.last_raised:
            _reword_last(results, kind=TIMEOUT, message=WAITED)
        return results

    def _try(self, request: Request) -> Outcomes:
        results = Outcomes()
        try:
            self._connection.settimeout(SEND_SECONDS)
            self._connection.sendall(pickle.dumps(request))
            self._receive(request, results)
            _require_complete(request, results)
        except TimeoutError:
            self._give_up(request, results, Fault(TIMEOUT))
        except MemoryError:
            self._give_up(request, results, Fault("MemoryError"))
        except BROKEN_REPLY:
            self._give_up(request, results, Fault(CRASH))
        except BaseException:
            self.close()
            raise
        if results.timed_out or results.last_raised == "MemoryError":
            self.close()
        return results

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._end()
            self._connection.close()

    def _give_up(self, request: Request, results: Outcomes, fault: Fault) -> None:
        self.close()
        results.exact = not results.texts
        results.texts[request.count - 1 :] = []
        results.texts.append(encode_fault(fault))

    def _now(self) -> Moment:
        """Asking the system is slow, so the reading may be one poll old."""
        if (wall := time.monotonic()) - self._latest.wall >= POLL_SECONDS:
            cpu = self._latest.cpu
            with suppress(psutil.Error):
                cpu = sum(self._process.cpu_times()[:2])
                self._require_room()
            self._latest = Moment(wall, cpu)
        return self._latest

    def _is_past(self, start: Moment, seconds: float) -> bool:
        if self._latest.cpu - start.cpu > seconds:
            return True
        is_late = self._latest.wall - start.wall > 3 * seconds + 1 + self._patience
        self._has_waited |= is_late
        return is_late

    def _require_room(self) -> None:
        """Only on Linux does the system itself keep a worker within the limit."""
        memory = self._process.memory_info()
        # On Windows, `vms` is what it has been given, whether or not that was swapped out.
        if max(memory.rss, memory.vms if sys.platform == "win32" else 0) > MEMORY_BYTES:
            raise MemoryError

    def _receive(self, request: Request, results: Outcomes) -> None:
        """Read progress messages up to the last one."""
        self._connection.settimeout(POLL_SECONDS)
        unread, room = bytearray(), MAX_REPLY_BYTES
        started = last_progress = self._now()
        stopped_at, is_stuck = None, False
        while True:
            with suppress(TimeoutError):
                chunk = self._connection.recv(CHUNK_BYTES)
                room -= len(chunk)
                if not chunk or room < 0:
                    raise ConnectionError
                unread += chunk
            while (end := unread.find(b"\n", max(0, len(unread) - CHUNK_BYTES))) >= 0:
                head, *texts = unread[:end].decode("ascii").split("\t")
                message = json.loads(head) | {"texts": texts}
                del unread[: end + 1]
                results.absorb(message)
                if message["done"]:
                    if stopped_at:
                        self.close()
                    if stopped_at and not is_stuck and results.timed_out:
                        _reword_last(results, message=TOO_SLOW_IN_ALL)
                    return
                last_progress = self._now()
            now = self._now()
            if not stopped_at:
                is_stuck = self._is_past(last_progress, request.seconds_for(len(results.texts)))
                if is_stuck and not isinstance(request, Call):
                    raise TimeoutError  # a plea to stop might reach only the next statement
                if is_stuck or self._is_past(started, request.seconds_in_all):
                    self._connection.sendall(pickle.dumps(STOP))
                    stopped_at = now
            elif self._is_past(stopped_at, GRACE_SECONDS):
                raise TimeoutError


def _reword_last(results: Outcomes, **words: Any) -> None:
    if isinstance(fault := Codec({}).decode(results.texts[-1]), Fault):
        results.texts[-1] = encode_fault(replace(fault, **words))


def _require_complete(request: Request, results: Outcomes) -> None:
    """Refuse a reply that skips calls, or invents some."""
    fewest = request.count
    if isinstance(request, Call):
        fewest -= request.optional + max(0, request.stepped - 1)
    stopped = results.last_raised or (results.texts and results.overwritten)
    if results.timed_out:  # told to stop just after its last call, it reports one result too many
        del results.texts[request.count :]
    if len(results.texts) > request.count or (len(results.texts) < fewest and not stopped):
        raise ValueError("wrong number of results")

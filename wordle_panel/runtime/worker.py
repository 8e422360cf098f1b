"""Our end of a worker: sends requests to another process, and ends it if it takes too long."""

import contextlib
import json
import pickle
import socket
import time
from collections.abc import Callable
from dataclasses import replace

import psutil

from wordle_panel.runtime import serve
from wordle_panel.runtime.faults import CRASH, TIMEOUT, Fault
from wordle_panel.runtime.requests import SECONDS_PER_REQUEST, Call, Load, Request, Results

POLL_SECONDS = 0.05
GRACE_SECONDS = 0.4  # to say which line it is on, before it is killed
MAX_REPLY_BYTES = 16_000_000
TOO_SLOW_IN_ALL = "too slow in all"
BROKEN_REPLY = (
    OSError,
    ValueError,
    TypeError,
    KeyError,
    AttributeError,
    OverflowError,
    RecursionError,
)


class OwnClock:
    """Counts the time that a process spends computing or sleeping, but not waiting for a core.

    A loaded machine therefore gives the same verdicts as an idle one.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._seconds = 0.0
        self._last_wall = time.monotonic()
        self._last_cpu: float | None = None

    def read(self) -> float:
        now = time.monotonic()
        if now - self._last_wall >= POLL_SECONDS:
            self._seconds += self._spent(min(now - self._last_wall, 2 * POLL_SECONDS))
            self._last_wall = now
        return self._seconds

    def _spent(self, wall: float) -> float:
        try:
            process = psutil.Process(self._pid)
            cpu, status = sum(process.cpu_times()[:2]), process.status()
        except psutil.Error:
            return wall
        computed = 0.0 if self._last_cpu is None else cpu - self._last_cpu
        self._last_cpu = cpu
        # Windows calls every live process "running", so there a sleep can't be told from a wait.
        if status == psutil.STATUS_RUNNING and not psutil.WINDOWS:
            return computed
        return max(computed, wall)


class Worker:
    """A Runner whose code lives in the process `pid`, which `end` kills."""

    def __init__(
        self,
        connection: socket.socket,
        pid: int,
        end: Callable[[], None],
        seconds_per_request: float = SECONDS_PER_REQUEST,
    ) -> None:
        self.alive = True
        self.seconds_per_request = seconds_per_request
        self._connection = connection
        self._pid = pid
        self._end = end

    def run(self, request: Request) -> Results:
        results = Results()
        try:
            self._connection.settimeout(SECONDS_PER_REQUEST)
            self._connection.sendall(pickle.dumps(request))
            self._receive(request, results)
            _require_complete(request, results)
        except TimeoutError:
            self._give_up(request, results, Fault(TIMEOUT))
        except BROKEN_REPLY:
            self._give_up(request, results, Fault(CRASH))
        except BaseException:
            self.close()
            raise
        return results

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._end()
            self._connection.close()

    def _give_up(self, request: Request, results: Results, fault: Fault) -> None:
        self.close()
        results.exact = not results.values
        results.values[_count(request) - 1 :] = []
        results.values.append(fault)

    def _receive(self, request: Request, results: Results) -> None:
        """Read progress messages up to the last one."""
        self._connection.settimeout(POLL_SECONDS)
        clock = OwnClock(self._pid)
        unread, room = bytearray(), MAX_REPLY_BYTES
        last_progress, stopped_at = 0.0, None
        while True:
            with contextlib.suppress(TimeoutError):
                chunk = self._connection.recv(1 << 18)
                room -= len(chunk)
                if not chunk or room < 0:
                    raise ConnectionError
                unread += chunk
            while (end := unread.find(b"\n")) >= 0:
                message = json.loads(unread[:end])
                del unread[: end + 1]
                results.absorb(message)
                if message["done"]:
                    if stopped_at is not None:
                        self.close()
                        _explain_stop(results, stopped_at - last_progress < request.seconds / 2)
                    elif results.timed_out:  # it has stopped itself
                        self.close()
                    return
                last_progress = clock.read()

            now = clock.read()
            if stopped_at is None:
                if now - last_progress > request.seconds or now > self.seconds_per_request:
                    self._ask_to_stop()
                    stopped_at = now
            elif now - stopped_at > GRACE_SECONDS:
                raise TimeoutError

    def _ask_to_stop(self) -> None:
        if serve.STOP_SIGNAL:
            with contextlib.suppress(psutil.Error):
                psutil.Process(self._pid).send_signal(serve.STOP_SIGNAL)


def _count(request: Request) -> int:
    if isinstance(request, Load):
        return len(request.snippets)
    return request.count if isinstance(request, Call) else 1


def _require_complete(request: Request, results: Results) -> None:
    """Refuse a reply that skips calls, or invents some."""
    most = _count(request)
    fewest = most - request.optional if isinstance(request, Call) else most
    stopped = results.values and (results.overwritten or isinstance(results.values[-1], Fault))
    if len(results.values) > most or (len(results.values) < fewest and not stopped):
        raise ValueError("wrong number of results")


def _explain_stop(results: Results, calls_were_ending: bool) -> None:
    if calls_were_ending and results.values and isinstance(results.values[-1], Fault):
        results.values[-1] = replace(results.values[-1], message=TOO_SLOW_IN_ALL)

"""The two ways to get a worker process: fork it from a zygote, or spawn it afresh."""

import os
import secrets
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from autograder.sandbox.confinement import READY
from autograder.sandbox.plan import Plan, environment

MESSAGE = struct.Struct("q")
START = 0
LOOPBACK = "127.0.0.1"
START_SECONDS = 120
PASSWORD_SECONDS = 10
LOOK_SECONDS = 0.5
OBJECTS_PER_COLLECTION = 50_000  # at the usual 700, unpacking the test cases sets off dozens
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows, in place of a new session


def detach_standard_input() -> int:
    """Move it to a new descriptor. On Windows, imports can hang while a thread waits on 0."""
    moved = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return moved


class Launched(NamedTuple):
    connection: socket.socket
    pid: int
    end: Callable[[], None]

    def once_confined(self) -> "Launched":
        self.connection.settimeout(START_SECONDS)
        if self.connection.recv(1) != READY:
            self.connection.close()
            raise ConnectionError("it stopped while giving up its rights")
        return self


class _Interpreter:
    """A new Python in a new, empty folder, out of the reach of Ctrl-C."""

    def __init__(self, plan: Plan, role: str, stdin: int) -> None:
        self._folder = tempfile.mkdtemp(prefix="wordle-lab-")
        plan.leave_in(Path(self._folder))
        python = getattr(sys, "_base_executable", sys.executable)  # not a launcher in between
        self.process = subprocess.Popen(
            [python, "-S", "-m", "autograder.sandbox.zygote", role],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            cwd=self._folder,
            env=environment() | {"PYTHONHASHSEED": str(plan.hash_seed)},
            start_new_session=True,
            creationflags=OWN_CONSOLE,
        )

    def clear_away(self) -> None:
        self.process.communicate()
        shutil.rmtree(self._folder, ignore_errors=True)


class Forker:
    def __init__(self, plan: Plan) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._zygote = _Interpreter(plan, "forking", theirs.fileno())

    def launch(self) -> Launched:
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [MESSAGE.pack(START)], [theirs.fileno()])
        if not (reply := self._control.recv(MESSAGE.size)):
            raise ConnectionError("the process that starts the workers has stopped")
        return Launched(ours, MESSAGE.unpack(reply)[0], lambda: self._end(reply)).once_confined()

    def _end(self, pid_message: bytes) -> None:
        with suppress(OSError):  # without the zygote, its workers are gone already
            self._control.sendall(pid_message)

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)  # even if a fork of ours holds a copy
        self._control.close()
        self._zygote.clear_away()


class Spawner:
    """Windows can't hand a socket to a child, so the child calls back with a password."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._running: set[_Interpreter] = set()

    def launch(self) -> Launched:
        worker = _Interpreter(self._plan, "alone", subprocess.PIPE)
        self._running.add(worker)
        password = secrets.token_hex().encode()
        with socket.create_server((LOOPBACK, 0)) as server:
            assert worker.process.stdin
            worker.process.stdin.write(b"%d %s\n" % (server.getsockname()[1], password))
            worker.process.stdin.flush()
            connection = _await_call(server, worker.process, password)
        return Launched(connection, worker.process.pid, lambda: self._end(worker)).once_confined()

    def _end(self, worker: _Interpreter) -> None:
        if worker in self._running:
            self._running.remove(worker)
            worker.process.kill()
            worker.clear_away()

    def close(self) -> None:
        for worker in list(self._running):
            self._end(worker)


def _await_call(
    server: socket.socket, worker: "subprocess.Popen[bytes]", password: bytes
) -> socket.socket:
    """Others may call first, such as a browser in search of a server that once had this port."""
    deadline = time.monotonic() + START_SECONDS
    server.settimeout(LOOK_SECONDS)
    while worker.poll() is None and time.monotonic() < deadline:
        with suppress(TimeoutError, ConnectionError), ExitStack() as unless_right:
            connection = unless_right.enter_context(server.accept()[0])
            connection.settimeout(PASSWORD_SECONDS)
            if connection.recv(len(password)) == password:
                unless_right.pop_all()
                return connection
    raise ConnectionError("the worker never called back")

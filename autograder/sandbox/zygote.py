"""A clean interpreter that forks a confined worker on request, which takes a millisecond or two.

Standard input is a socket. START, with a connection attached, is answered with a process id.
A process id asks to end that worker. When the socket closes, everything is cleared away.

Where there is no fork, this program is started once for each worker, and is that worker itself.
"""

import gc
import os
import select
import shutil
import signal
import socket
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from autograder.sandbox import libc
from autograder.sandbox.confinement import Confinement
from autograder.sandbox.launchers import LOOPBACK, MESSAGE, OBJECTS_PER_COLLECTION, START
from autograder.sandbox.plan import Plan

SCRATCH_BYTES = 64 << 20
SMALLEST_FILE_BYTES = 4096  # even an empty one takes room
WATCH_SECONDS = 0.1


class Zygote:
    def __init__(self, control: socket.socket, confinement: Confinement) -> None:
        self._control = control
        self._confinement = confinement
        self._scratch_of: dict[int, Path] = {}

    def run(self) -> None:
        try:
            with suppress(ConnectionError, struct.error):
                while True:
                    self._answer()
        finally:
            for pid in list(self._scratch_of):
                self._end(pid)

    def _answer(self) -> None:
        while not select.select([self._control], [], [], WATCH_SECONDS)[0]:
            for pid, scratch in self._scratch_of.items():
                if _size(scratch) > SCRATCH_BYTES:
                    _kill(pid)
        message, descriptors, _, _ = socket.recv_fds(self._control, MESSAGE.size, 1)
        (number,) = MESSAGE.unpack(message)
        if number == START:
            with socket.socket(fileno=descriptors[0]) as connection:
                self._control.sendall(MESSAGE.pack(self._start(connection)))
        else:
            self._end(number)

    def _start(self, connection: socket.socket) -> int:
        scratch = Path(tempfile.mkdtemp(dir=Path.cwd()))
        if pid := os.fork():
            self._scratch_of[pid] = scratch
            return pid
        try:
            os.dup2(os.open(os.devnull, os.O_RDONLY), self._control.fileno())
            os.setsid()
            if sys.platform == "linux":
                libc.prctl(libc.SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
            self._confinement.serve_in(scratch, connection)
        finally:
            os._exit(0)

    def _end(self, pid: int) -> None:
        _kill(pid)
        os.waitpid(pid, 0)
        shutil.rmtree(self._scratch_of.pop(pid), ignore_errors=True)


def _kill(pid: int) -> None:
    for send in (os.kill, os.killpg):  # without seccomp it may have started others
        with suppress(OSError):
            send(pid, signal.SIGKILL)


def _size(folder: Path) -> int:
    total = 0
    with suppress(OSError, RecursionError):
        for file in folder.rglob("*"):
            with suppress(OSError):
                total += max(file.lstat().st_size, SMALLEST_FILE_BYTES)
    return total


def _serve_alone(confinement: Confinement) -> None:
    port, password = sys.stdin.readline().split()
    connection = socket.create_connection((LOOPBACK, int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(password.encode())
    confinement.serve_in(Path.cwd(), connection)


def main() -> None:
    home = Path.cwd()
    try:
        confinement = Confinement(Plan.pick_up())
        gc.freeze()  # or each worker's first collection would copy all of this memory
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        if sys.argv.pop() == "alone":
            _serve_alone(confinement)
        else:
            Zygote(socket.socket(fileno=0), confinement).run()
    finally:
        shutil.rmtree(home, ignore_errors=True)


if __name__ == "__main__":
    main()

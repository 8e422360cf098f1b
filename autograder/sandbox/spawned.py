"""A worker that is a new interpreter of its own, for systems that have no fork."""

import os
import socket
import sys
import threading
from pathlib import Path

from autograder.sandbox.confinement import Confinement
from autograder.sandbox.launchers import LOOPBACK, detach_standard_input
from autograder.sandbox.plan import Plan


def _exit_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)


def main() -> None:
    confinement = Confinement(Plan.from_command())
    port, password = sys.stdin.readline().split()
    connection = socket.create_connection((LOOPBACK, int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(password.encode())
    threading.Thread(target=_exit_with_parent, args=[detach_standard_input()], daemon=True).start()
    confinement.serve_in(Path.cwd(), connection)


if __name__ == "__main__":
    main()

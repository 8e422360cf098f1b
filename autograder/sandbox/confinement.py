"""Takes away a worker's rights, before any of a student's code is in it."""

import importlib
import mmap
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from autograder.files import MOST_BYTES_BESIDE
from autograder.running.workspace import Workspace
from autograder.sandbox import landlock, seccomp, user
from autograder.sandbox.plan import Plan
from autograder.sandbox.serve import serve

if sys.platform != "win32":
    import resource

MEMORY_BYTES = 512 << 20
OPEN_FILES = 64
READY = b"+"
PRELOADED = ("string", "typing")  # many answers import them


class Confinement:
    """Prepared once, then entered by each worker."""

    def __init__(self, plan: Plan) -> None:
        before = _address_space()
        for module in [*PRELOADED, *plan.given.packages]:  # once, for all the workers
            importlib.import_module(module)
        self._memory = MEMORY_BYTES + _address_space() - before
        self._workspace = Workspace(plan.given)
        for name in plan.given.lists:
            "" in self._workspace.provided[name]  # noqa: B015 (builds its index once)
        self._readable = [Path(path) for path in plan.readable]
        self._filter = seccomp.compiled_filter() if seccomp.is_available() else None
        self._hiding = _hiding_rules(plan) if landlock.version() else None

    def serve_in(self, scratch: Path, connection: socket.socket) -> None:
        """Confine this process, say so, and answer requests until the other end closes."""
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = str(scratch)
        sys.path[:0] = ["", str(scratch)]  # for the student's own modules
        sys.dont_write_bytecode = True
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (1, 2):
            os.dup2(nowhere, descriptor)
        _limit_resources(self._memory)
        if self._hiding:
            self._own_rules(scratch).enforce()
            self._hiding.enforce()
        elif os.environ.get(user.ASKED_FOR):
            user.become_another_user(scratch)
        if self._filter:
            seccomp.enforce(self._filter)
        connection.sendall(READY)
        serve(connection, self._workspace)

    def _own_rules(self, scratch: Path) -> landlock.Ruleset:
        rules = _writing_only_in(scratch)
        for path in self._readable:
            rules.allow(path, landlock.READ | landlock.LIST)
        return rules


def _hiding_rules(plan: Plan) -> landlock.Ruleset:
    """These name every installed package but ours, so they are too many to build each time."""
    rules = _writing_only_in(Path.cwd())  # the folder that holds the scratch folders
    hidden = [Path(path) for path in plan.hidden]
    for root in map(Path, plan.readable):
        rules.allow(root, landlock.LIST)
        for path in _all_but(hidden, root):
            rules.allow(path, landlock.READ)
    return rules


def _writing_only_in(folder: Path) -> landlock.Ruleset:
    rules = landlock.Ruleset()
    rules.allow(folder, landlock.SCRATCH)
    rules.allow(Path(os.devnull), landlock.FOR_FILES)
    return rules


def _all_but(hidden: list[Path], root: Path) -> Iterator[Path]:
    """Landlock can only allow, so to hide a folder is to allow everything beside it."""
    within = [path for path in hidden if path.parts[: len(root.parts)] == root.parts]
    if not within:
        yield root
    elif root not in within:
        for child in root.iterdir():
            if not child.is_symlink():
                yield from _all_but(within, child)


def _address_space() -> int:
    """In bytes, where Linux tells it. A lab's packages reserve far more than they use."""
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[0]) * mmap.PAGESIZE if statm.exists() else 0


def _limit_resources(memory: int) -> None:
    if sys.platform == "win32":
        return
    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, MOST_BYTES_BESIDE),
        (resource.RLIMIT_NOFILE, OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # a lower limit is in force, or macOS has no such one
            resource.setrlimit(kind, (most, most))

"""Runs a workspace in a copy of this process, which can be killed whatever it is doing."""

import contextlib
import gc
import os
import random
import signal
import socket
import sys
import warnings
from collections.abc import Callable

import psutil

from wordle_panel.runtime.faults import Namespace
from wordle_panel.runtime.serve import serve
from wordle_panel.runtime.worker import Worker
from wordle_panel.runtime.workspace import Workspace

EXTRA_MEMORY_BYTES = 1 << 30


def fork_worker(make_workspace: Callable[[], Workspace]) -> Worker:
    ours, theirs = socket.socketpair()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a kernel has threads, but the copy never needs them
        pid = os.fork()
    if pid == 0:
        try:
            ours.close()
            _detach()
            workspace = make_workspace()
            _reseed_generators(workspace.namespace)
            serve(theirs, workspace)
        finally:
            os._exit(0)
    theirs.close()

    def end() -> None:
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    return Worker(ours, pid, end)


def _detach() -> None:
    """Cut the copy off from the kernel's terminal and stop button, and cap its memory."""
    import resource

    gc.freeze()  # a collection would touch, and so copy, all of the kernel's memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    limit = psutil.Process().memory_info().vms + EXTRA_MEMORY_BYTES
    with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _reseed_generators(namespace: Namespace) -> None:
    """Without this, every copy would draw the same "random" words."""
    numpy_random = sys.modules.get("numpy.random")
    if numpy_random:
        numpy_random.seed()
    for value in namespace.values():
        if type(value) is random.Random:
            value.seed()
        elif numpy_random and type(value) is numpy_random.Generator:
            value.bit_generator.state = type(value.bit_generator)().state

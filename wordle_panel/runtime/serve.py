"""The student's end of a worker: reads requests from a socket and answers them."""

import json
import os
import pickle
import signal
import socket
import sys
from contextlib import ExitStack
from types import FrameType

from wordle_panel.runtime.faults import timeout_at
from wordle_panel.runtime.guard import Guard, LoopGuard
from wordle_panel.runtime.perform import perform
from wordle_panel.runtime.recorder import Recorder
from wordle_panel.runtime.requests import Call, Message
from wordle_panel.runtime.spinning import stop_if_spinning
from wordle_panel.runtime.workspace import Workspace

STOP_SIGNAL: signal.Signals | None = getattr(signal, "SIGUSR1", None)  # Windows has none


def serve(connection: socket.socket, workspace: Workspace) -> None:
    """Answer requests until the other end closes."""

    def send(message: Message) -> None:
        connection.sendall(json.dumps(message).encode() + b"\n")

    def stop(signal_number: int, frame: FrameType | None) -> None:
        # Leaving at once, without an exception, gives a bare `except` nothing to catch.
        sys.settrace(None)
        recorder.add_fault(timeout_at(frame, workspace.namespace))
        recorder.flush(done=True)
        os._exit(0)

    recorder = Recorder(send)
    if STOP_SIGNAL:
        signal.signal(STOP_SIGNAL, stop)
    requests = connection.makefile("rb")
    while requests.peek(1):
        request = pickle.load(requests)
        recorder = Recorder(send)
        guard = Guard() if STOP_SIGNAL else LoopGuard(request.seconds)
        with ExitStack() as watches:
            if STOP_SIGNAL and isinstance(request, Call) and request.tiny:
                function = workspace.functions[request.name]
                watches.enter_context(stop_if_spinning(function, workspace.namespace, guard, stop))
            perform(request, workspace, recorder, guard)

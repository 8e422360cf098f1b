"""The student's end of a worker: reads requests from a socket and answers them."""

import json
import os
import pickle
import socket
import sys
import threading
from queue import SimpleQueue

from autograder.exercises.outcomes import Message
from autograder.running.guard import Guard
from autograder.running.requests import Request
from autograder.running.worker_requests import Reply, perform
from autograder.running.workspace import Workspace
from autograder.values.faults import timeout_at

STOP = None  # sent in place of a request: say where the code is, and exit


def serve(connection: socket.socket, workspace: Workspace) -> None:
    """Answer requests until the other end closes. A second thread listens, even during a loop."""
    requests: SimpleQueue[Request] = SimpleQueue()
    main_thread = threading.get_ident()

    def send(message: Message) -> None:
        texts = message.pop("texts")  # they are JSON already, so none holds a tab
        connection.sendall("\t".join([json.dumps(message), *texts]).encode() + b"\n")

    def listen() -> None:
        try:
            stream = connection.makefile("rb")
            while (request := pickle.load(stream)) is not STOP:
                requests.put(request)
            reply.sending.acquire()
            sys.setswitchinterval(60)  # so that the student's code stands still from here on
            frame = sys._current_frames()[main_thread]
            reply.add_fault(timeout_at(frame), workspace.console.take())
            reply.flush(done=True)
        finally:
            os._exit(0)  # no exception, so a bare `except` has nothing to catch

    sys.modules.update(workspace.modules)
    reply = Reply(send)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        perform(requests.get(), workspace, reply, Guard())
        reply.overwritten = False

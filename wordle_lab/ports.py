"""The options that every command with a local server shares."""

import os
import socket
import webbrowser
from argparse import ArgumentParser, Namespace
from threading import Thread

from autograder.errors import InputError

LOCALHOST = "127.0.0.1"
LAST_PORT = 65535


def add_server_arguments(parser: ArgumentParser, usual_port: str = "any free port") -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", metavar="N", type=int, help=f"default: {usual_port}")


def open_browser(options: Namespace, url: str) -> None:
    if not options.no_browser:  # in a thread, as opening some browsers waits until they close
        Thread(target=webbrowser.open, args=[url], daemon=True).start()


def require_free(port: int | None, host: str = LOCALHOST) -> None:
    if port is None:
        return
    if not 0 <= port <= LAST_PORT:
        raise InputError(f"There is no port {port}. Choose one from 1024 to {LAST_PORT}.")
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if os.name == "posix":  # as servers do, so that a port just given up counts as free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            raise InputError(
                f"Port {port} can't be used: {error.strerror}. "
                "Choose another with --port, or leave --port out."
            ) from None

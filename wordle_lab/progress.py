"""Tells a person at the terminal what a slow command is doing."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE_SECONDS = 1.0


@contextmanager
def waiting(activity: str) -> Iterator[None]:
    """Says nothing of work that is done at once."""
    timer = threading.Timer(PATIENCE_SECONDS, print, [f"{activity}…"], {"file": sys.stderr})
    timer.start()
    try:
        yield
    finally:
        timer.cancel()

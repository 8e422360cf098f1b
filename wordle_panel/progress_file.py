"""Keeps a player's progress on disk, without ever harming what is there or stopping the game."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordle_panel.files import write_atomically
from wordle_panel.progress import Progress, UnreadableError, from_json, to_json

FILE_NAME = "wordle-statistics.json"

Change = Callable[[Progress], None]


def default_path() -> Path:
    if folder := os.environ.get("WORDLE_LAB_HOME"):
        return Path(folder, FILE_NAME).absolute()
    if sys.platform == "emscripten":  # in a browser, only the working directory lasts
        return Path(FILE_NAME).absolute()
    try:
        return Path.home() / ".wordle-lab" / FILE_NAME
    except RuntimeError:  # an account with no home, as in some containers
        return Path(FILE_NAME).absolute()


class ProgressFile:
    """Every use reads the file afresh, because another game may be open too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._unsaved: list[Change] = []
        self._read_trouble = self._write_trouble = ""

    @property
    def trouble(self) -> str:
        """Why progress isn't being saved, or "" if it is."""
        return self._read_trouble or self._write_trouble

    def load(self) -> Progress:
        """What the file holds, with the changes that couldn't be saved yet."""
        progress = self._read()
        for change in self._unsaved:
            change(progress)
        return progress

    def update(self, change: Change) -> None:
        self._unsaved.append(change)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self.path.with_name(f".{self.path.name}.lock")):
                progress = self.load()
                if not self._read_trouble:
                    write_atomically(self.path, to_json(progress))
                    self._unsaved.clear()
            self._write_trouble = ""
        except OSError as error:
            self._write_trouble = self._about(error)

    def _read(self) -> Progress:
        self._read_trouble = ""
        try:
            return from_json(self.path.read_bytes())
        except FileNotFoundError:
            pass
        except OSError as error:
            self._read_trouble = self._about(error)
        except UnreadableError as error:
            self._read_trouble = (
                f"{self.path} {error}, so it is left as it is and new games aren't saved. "
                "Rename it to start afresh."
            )
        return Progress()

    def _about(self, error: OSError) -> str:
        return (
            f"Games can't be saved in {self.path}: {error.strerror}. "
            "Set WORDLE_LAB_HOME to a folder that you can write to."
        )


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Wait for our turn. The system frees the lock when the file closes, even after a crash."""
    with path.open("ab") as lock:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
        elif sys.platform != "emscripten":  # a browser has no locks
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield

"""The output folder. Results appear only as a whole set, and replace only what we wrote."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from autograder.errors import InputError
from autograder.grading.parcels import FEEDBACK
from autograder.grading.records import Memory, Run
from autograder.intake.tree import disk_name

MANIFEST, RUN, LOCK = ".wordle-lab.json", ".wordle-lab-run.json", ".wordle-lab.lock"
MANIFEST_FORMAT = 1
DRAFT_PREFIX = ".wordle-lab-draft-"
KEPT = ".kept-"
RESULTS, GRADES, REPORT = "results.json", "grades.csv", "report.html"
MOVER = Path(__file__).with_name("mover.py")


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def manifest(self) -> tuple[set[tuple[str, str]], Memory]:
        """The name and digest of each file that we wrote here, and what we noted for next time."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((self.path / MANIFEST).read_bytes())
            files = {(name, digest) for name, digest in stored["files"] if _stays_inside(name)}
            return files, dict(stored.get("memory", {}))
        return set(), {}

    def last_run(self) -> Run | None:
        """None if there is none, or if it is damaged and a regrade is the cure."""
        with suppress(FileNotFoundError, InputError):
            return Run.from_bytes((self.path / RUN).read_bytes())
        return None

    def last_entries(self) -> list[dict[str, Any]]:
        """The submissions of results.json, unless someone has edited it."""
        if (RESULTS, _digest_of(self.path / RESULTS)) not in self.manifest()[0]:
            return []
        return list(json.loads((self.path / RESULTS).read_bytes())["submissions"])

    def locked(self) -> FileLock:
        """`grade` and `review` take turns."""
        return FileLock(self.path / LOCK)

    def earlier_results(self, *others: str) -> list[Path]:
        """What an earlier run left here, which must not be taken for a student's work."""
        names = {name.partition("/")[0] for name, _ in self.manifest()[0]}
        if not names:
            return []
        ours = {*(self.path / name for name in (*names, *others)), *self.path.glob(f"*{KEPT}*")}
        holds_nothing_else = ours.issuperset(self.path.glob("[!.]*"))
        return [self.path] if holds_nothing_else else list(ours)

    @contextmanager
    def drafting(self) -> Iterator["Draft"]:
        (self.path / FEEDBACK).mkdir(parents=True, exist_ok=True)
        with self.locked():
            for abandoned in self.path.glob(f"{DRAFT_PREFIX}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            draft = Draft(self)
            try:
                yield draft
            finally:
                draft.close()


class Draft:
    def __init__(self, output: OutputFolder) -> None:
        self._folder = output.path.absolute()
        self._path = Path(tempfile.mkdtemp(prefix=DRAFT_PREFIX, dir=self._folder))
        self._earlier = output.manifest()[0]
        self._digests: dict[str, str] = {}
        self._moves: list[tuple[Path, Path]] = []
        self._mover: subprocess.Popen[str] | None = None
        self.set_aside: list[Path] = []  # the new names of others' files that were in the way

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self._digests[name] = _digest(data)
        path = self._folder / disk_name(name)
        present = _digest_of(path)
        if present == self._digests[name]:
            return
        if os.path.lexists(path) and (name, present) not in self._earlier:
            names = (path.with_stem(f"{path.stem}{KEPT}{number}") for number in count(1))
            self.set_aside.append(next(each for each in names if not os.path.lexists(each)))
            self._moves.append((path, self.set_aside[-1]))
        self._moves.append((self._file(data), path))

    def publish(self, memory: Memory) -> None:
        """Move the draft into place, and remove what we wrote before and didn't write now."""
        new = set(self._digests.items()) | {
            each for each in self._earlier if each[0] == RUN and RUN not in self._digests
        }
        for number, (name, digest) in enumerate(self._earlier - new):
            path = self._folder / disk_name(name)
            if name not in self._digests and _digest_of(path) == digest:
                self._moves.append((path, self._path / f"removed-{number}"))
        # After a power cut, files of either set must be known as ours.
        first, last = (self._manifest(files, memory) for files in (self._earlier | new, new))
        plan = self._file(json.dumps([first, *self._moves, last], default=str).encode())
        self._mover = subprocess.Popen(
            [sys.executable, "-I", "-S", MOVER, plan],
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            start_new_session=True,
        )
        cause = self._mover.communicate()[1].strip()
        if self._mover.returncode:
            raise InputError(
                f"{cause or 'The results could not be moved into place.'} Close the file if "
                "another program, such as Excel, has it open, and try again."
            )

    def close(self) -> None:
        if self._mover:
            self._mover.wait()
        shutil.rmtree(self._path, ignore_errors=True)

    def _manifest(self, files: set[tuple[str, str]], memory: Memory) -> tuple[Path, Path]:
        stored = {"format": MANIFEST_FORMAT, "files": sorted(files), "memory": memory}
        return self._file(json.dumps(stored).encode()), self._folder / MANIFEST

    def _file(self, content: bytes) -> Path:
        path = self._path / os.urandom(8).hex()
        path.write_bytes(content)
        return path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts

"""Gives the built form of a lab's folder: from the cache, or from a process that builds it.

    lab = load_lab(Path("labs/warmup"))

That process has the workers' hash seed and no true randomness, so one folder gives one lab.
"""

import hashlib
import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any

from platformdirs import user_cache_path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.lab.building import LabBuilder, Panels
from autograder.lab.folder import Folder
from autograder.lab.stored import restore_lab, store_lab
from autograder.running.worker_requests import SEED
from autograder.sandbox.plan import HASH_SEED, OWN_PACKAGES, python_libraries

MOST_CACHED = 40
READING = ("open", "os.scandir", "os.listdir", "sqlite3.connect")  # Python's audit events
ENGINE = Path(__file__).parents[1]
# The path is set first, so that nothing is imported from a folder of students' files.
BUILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def load_lab(
    path: Path, panels: Panels = MappingProxyType({}), default_words: Sequence[str] = ()
) -> Lab:
    folder = Folder.read(path, panels)
    words = folder.words() or (list(default_words) if folder.settings.get("panel") else [])
    packages = [
        ENGINE / name for name in ("values", "exercises", "running", "feedback", "notebook", "lab")
    ]
    engine = [file.read_text("utf-8") for each in packages for file in sorted(each.glob("*.py"))]
    version = json.dumps([folder.files, words, engine, sys.version])
    name = f"{hashlib.sha256(version.encode()).hexdigest()[:32]}.lab"
    cached = user_cache_path("wordle-lab", appauthor=False) / "labs" / name
    with suppress(OSError, InputError):
        return restore_lab(cached.read_bytes())
    content, reads_files = _build_apart(folder, words, panels)
    if not reads_files:  # any of those could change without our knowing
        _keep(cached, content)
    return restore_lab(content)


def _keep(cached: Path, content: bytes) -> None:
    with suppress(OSError):  # it is only a cache
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, content)
        newest_first = sorted(cached.parent.glob("*.lab"), key=lambda p: -p.stat().st_mtime)
        for old in newest_first[MOST_CACHED:]:
            old.unlink()


def _build_apart(folder: Folder, words: Sequence[str], panels: Panels) -> tuple[bytes, bool]:
    built = subprocess.run(
        [sys.executable, "-c", BUILD, *filter(None, sys.path), str(ENGINE.parent)],
        input=pickle.dumps((folder, words, dict(panels))),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": str(HASH_SEED)},
        check=False,
    )
    if not built.stdout:
        last_words = built.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise folder.error("", "", f"Python itself stopped while building the lab. {last_words}")
    reply: tuple[bytes, bool] | InputError = pickle.loads(built.stdout)
    if isinstance(reply, InputError):
        raise reply
    return reply


def serve() -> None:
    """The building process. Whatever the lab's files print goes to standard error."""
    folder, words, panels = pickle.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as outbox:
        os.dup2(2, 1)
        _remove_chance()
        reads = _watch_reads()
        try:
            pickle.dump((store_lab(LabBuilder(folder, words).build(panels)), bool(reads)), outbox)
        except InputError as error:
            pickle.dump(error, outbox)


def _remove_chance() -> None:
    """Every generator, NumPy's too, takes its seed from one of these when it is given none."""
    source, seed = random.Random(SEED), random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    random.seed(SEED)
    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    random.seed = random._inst.seed
    os.urandom = random._urandom = source.randbytes  # type: ignore[attr-defined]


def _watch_reads() -> list[str]:
    """A list that gains each file or folder that is opened from now on, Python's and ours aside."""
    reads: list[str] = []
    libraries = [*python_libraries(), *(str(ENGINE.parent / package) for package in OWN_PACKAGES)]

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in READING and (name := str(arguments[0])) not in sys.path:
            is_code = name.startswith("<") or any(map(Path(name).is_relative_to, libraries))
            reads.extend([] if is_code else [name])

    sys.addaudithook(hear)
    return reads

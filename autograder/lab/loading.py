"""Gives the built form of a lab's folder: from the cache, or from a process that builds it.

    lab = load_lab(Path("labs/warmup"))

That process has the workers' hash seed and no true randomness, so one folder gives one lab.
"""

import os
import pickle
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.lab.building import HEADING, LabBuilder, Panels, worded
from autograder.lab.folder import DATA, Folder
from autograder.lab.reuse import ENGINE, cache_folder, keep, key_of_lab, recall
from autograder.lab.stored import restore_lab, store_lab
from autograder.running.requests import SEED
from autograder.sandbox.plan import HASH_SEED, OWN_PACKAGES, SYSTEM_DATA, python_libraries

READING = ("open", "os.scandir", "os.listdir", "sqlite3.connect")  # Python's audit events
# The path is set first, so that nothing is imported from a folder of students' files.
BUILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def load_lab(
    path: Path, panels: Panels = MappingProxyType({}), default_words: Sequence[str] = ()
) -> Lab:
    folder = Folder.read(path, panels)
    words = folder.words() or (list(default_words) if folder.has_word_game else [])
    key = key_of_lab(folder, words)
    with suppress(InputError):
        return _reworded(restore_lab(recall("labs", key)), folder)
    content, reads_files = _build_apart(folder, words, panels)
    if not reads_files:  # any of those could change without our knowing
        keep("labs", key, content)
    return restore_lab(content)


def _reworded(lab: Lab, folder: Folder) -> Lab:
    problems = []
    for problem in lab.problems:
        title, text = worded(folder, problem.id)
        is_own_title = problem.title != HEADING.findall(problem.text)[0]  # from its checks.py
        problems.append(replace(problem, text=text, title=problem.title if is_own_title else title))
    intro, outro = (folder.files.get(name, "") for name in ("intro.md", "outro.md"))
    return replace(lab, problems=problems, intro=intro, outro=outro)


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
    with os.fdopen(os.dup(1), "wb") as outbox, tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = scratch
        os.dup2(2, 1)
        _remove_chance()
        try:
            for package in folder.packages():
                import_module(package)
            reads = _watch_reads(folder)
            with beside_data(folder):
                builder = LabBuilder(folder, words)
                lab = builder.build(panels)
            for key, content in () if reads else builder.new_problems.items():
                keep("problems", key, content)
            pickle.dump((store_lab(lab), bool(reads)), outbox)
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


@contextmanager
def beside_data(folder: Folder) -> Iterator[None]:
    """Lets a lab's own files open `data/NAME`."""
    here = Path.cwd()
    os.chdir(folder.place if folder.data else here)
    try:
        yield
    finally:
        os.chdir(here)


def _watch_reads(folder: Folder) -> list[Path]:
    """A list that gains each file or folder that is opened from now on, unless we know of it."""
    reads: list[Path] = []
    known = [*python_libraries(), *(str(ENGINE.parent / package) for package in OWN_PACKAGES)]
    known += [
        *SYSTEM_DATA,
        "/sys",
        "/proc",
        str(cache_folder()),
        tempfile.gettempdir(),
        str(Path(folder.place, DATA).absolute()),
    ]

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in READING and isinstance(name := arguments[0], str | Path):
            is_known = str(name) in sys.path or str(name).startswith("<") or _is_cleaning_up()
            if not (is_known or any(map(Path(name).absolute().is_relative_to, known))):
                reads.append(Path(name))

    sys.addaudithook(hear)
    return reads


def _is_cleaning_up() -> bool:
    """Removing a scratch folder opens those within it, by names that say nothing of where."""
    return sys._getframe(2).f_globals.get("__name__") == "shutil"

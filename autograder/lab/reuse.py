"""Keeps the results of building and verifying, so that only what has changed is done again."""

import hashlib
import json
import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from autograder.exercises.lab import CELL_MARK, Lab
from autograder.exercises.problem import Problem
from autograder.files import write_atomically
from autograder.lab.folder import Folder
from autograder.notebook.cells import parse_cell

ENGINE = Path(__file__).parents[1]
DECIDING = ("values", "exercises", "running", "feedback", "notebook", "lab")  # of its packages
MOST_KEPT = {"labs": 40, "problems": 400, "remarks": 400}


def cache_folder() -> Path:
    return user_cache_path("wordle-lab", appauthor=False)


def recall(kind: str, key: str) -> bytes:
    """Empty if it wasn't kept."""
    with suppress(OSError):
        return (cache_folder() / kind / f"{key}.lab").read_bytes()
    return b""


def keep(kind: str, key: str, content: bytes) -> None:
    with suppress(OSError):  # it is only a cache
        write_atomically(cache_folder() / kind / f"{key}.lab", content)
        kept = sorted((cache_folder() / kind).glob("*.lab"), key=lambda p: -p.stat().st_mtime)
        for old in kept[MOST_KEPT[kind] :]:
            old.unlink()


def key_of_lab(folder: Folder, words: list[str]) -> str:
    """It changes with anything but the prose."""
    code = {
        name: CELL_MARK.findall(text) if name.endswith(".md") else [text]
        for name, text in folder.files.items()
    }
    return _key(folder, {name: each for name, each in code.items() if each}, words)


def key_of_problem(folder: Folder, lab: Lab, problem: Problem) -> str:
    """It changes with the problem's cases and code, and with any code that could bear on those."""
    cells = [(key, code) for key, code in lab.code_cells if not key.endswith("-answer")]
    files = _bearing_on(folder, problem, " ".join(code for _, code in cells))
    order = [key for key, _ in lab.code_cells]
    own = repr(replace(problem, text="", points=0, hints=()))
    return _key(
        folder, files, own, cells, order, list(lab.words), list(lab.requires), lab.before_each_cell
    )


def _bearing_on(folder: Folder, problem: Problem, cells: str) -> dict[str, str]:
    """Its own files, the lab's, and then each folder or solution that one of those names."""
    code = {name: text for name, text in folder.files.items() if name.endswith(".py")}
    words, chosen = {problem.id, *re.findall(r"[\w-]+", cells)}, dict[str, str]()

    def matters(name: str) -> bool:
        top, _, file = name.partition("/")
        statements = parse_cell(code.get(f"{top}/solution.py", "")).statements
        does_work = not all(each.declares for each in statements)
        bound = {name for each in statements for name in each.binds}
        is_rival = does_work or not bound.isdisjoint(problem.names)
        if file == "solution.py":
            return is_rival or top in words or not bound.isdisjoint(words)
        return not file or top in words or (is_rival and file in ("checks.py", "stub.py"))

    while found := [name for name in code if name not in chosen and matters(name)]:
        for name in found:
            chosen[name] = code[name]
            words.update(re.findall(r"[\w-]+", code[name]))
        words.update(re.findall(r"\w+", " ".join(words)))
    return chosen


def _key(folder: Folder, *inputs: object) -> str:
    data = {name: hashlib.sha256(content).hexdigest() for name, content in folder.data.items()}
    text = json.dumps([_engine(), data, *inputs], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def _engine() -> str:
    files = [file for each in DECIDING for file in sorted((ENGINE / each).glob("*.py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + sys.version.encode()).hexdigest()

"""Model-written answers, and ways to put them to the checker. Benchmarks use these too."""

import atexit
import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.running.local import LocalRunner
from autograder.sandbox import Sandbox
from tests.support import solutions
from wordle_lab.labs import open_lab

CORPUS = Path(__file__).parent / "corpus"
HEADER = re.compile(r"^### (right|wrong): ([\w-]+).*\n", re.MULTILINE)
WORDLE = open_lab("wordle")
BUILDS_ON = {"stretch": "p6", "s3": "s2", "s7": "s6"}


class Answer(NamedTuple):
    problem: str
    name: str
    is_right: bool
    source: str


def corpus(part):
    for path in sorted((CORPUS / part).glob("*.txt")):
        pieces = HEADER.split(path.read_text(encoding="utf-8"))[1:]
        for label, name, source in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            yield Answer(path.stem, name, label == "right", source)


@cache
def _sandbox():
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


def start(given):
    """A runner in a sandbox that all tests share or, under `either_runner`, a browser's runner."""
    return LocalRunner(given) if os.environ.get("WORDLE_LAB_NO_FORK") else _sandbox().start(given)


def marking_of(*cells, lab=WORDLE, problem_id=None, files=None):
    """Each cell is a source, or a problem's id and the source of its answer cell."""
    cells = [
        Cell(f"own-{i}", each) if isinstance(each, str) else Cell(f"{each[0]}-answer", each[1])
        for i, each in enumerate(cells)
    ]
    return check_notebook(lab, cells, start, files, [lab.problem(problem_id)] if problem_id else ())


def verdict_on(problem_id, source, lab=None, **other_answers):
    """The verdict on one answer cell. What it builds on is right, unless given."""
    lab = lab or (WORDLE if problem_id in WORDLE.outline else open_lab("solver"))
    earlier = BUILDS_ON.get(problem_id)
    helpers = {earlier: solutions(lab.id)[earlier]} if earlier else {}
    answers = {**helpers, **other_answers, problem_id: source}
    return marking_of(*answers.items(), lab=lab, problem_id=problem_id).verdicts[problem_id]

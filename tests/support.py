"""Notebooks and commands for tests and benchmarks."""

import json
import subprocess
import sys
from pathlib import Path

from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

ROOT = Path(__file__).parent.parent
WORDLE_LAB = [sys.executable, "-m", "wordle_lab"]
TRICKY_SCORINGS = [
    ("apple", "panda", "yy---"),
    ("those", "geese", "---gg"),
    ("skill", "label", "y---g"),
    ("wedge", "dodge", "--ggg"),
    ("abide", "speed", "--y-y"),
    ("catch", "cacti", "ggyy-"),
    ("batch", "abbey", "yy---"),
]


def solutions(lab="wordle"):
    return {each.id: each.solution for each in open_lab(lab).problems if not each.is_manual}


def notebook_with(answers, lab="wordle"):
    """The practice notebook as a dictionary, with some of its answer cells filled in."""
    notebook = json.loads(notebook_text(open_lab(lab)))
    for cell in notebook["cells"]:
        problem_id = cell["id"].removesuffix("-answer")
        if problem_id in answers:
            cell["source"] = answers[problem_id]
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def wordle_lab(*arguments, **options):
    command = [*WORDLE_LAB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)

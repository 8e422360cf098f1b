"""Builds a lab's notebook from its text in labs/text and its reference solutions.

`python -m wordle_lab.notebooks` rewrites the copies in labs/ that are kept for reading online.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any, Literal

from jinja2 import Environment, StrictUndefined

from autograder.labs import LABS
from autograder.problem import Lab, Problem
from autograder.solution_text import solution_text, stub_text
from wordle_lab.markdown import collapsed_code, worked_examples
from wordle_panel.files import shipped_folder
from wordle_panel.status import to_squares

Edition = Literal["practice", "graded", "nbgrader source"]
Cell = dict[str, Any]

LABS_FOLDER = shipped_folder(__file__, "labs")
DIRECTIVE = re.compile(r"^<!-- (text|code|setup|answer|marks) ?([\w-]*) -->\n", re.MULTILINE)
FENCE = re.compile(r"^```\w*\n?", re.MULTILINE)


def notebook_name(lab: Lab) -> str:
    return f"{lab.id}.ipynb"


def notebook_text(lab: Lab, edition: Edition = "practice") -> str:
    notebook = {
        "cells": list(_cells(lab, edition)),
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "wordle_lab": {"format": 1, "lab": lab.id},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _lab_text(lab: Lab, edition: Edition) -> str:
    template = (LABS_FOLDER / "text" / f"{lab.id}.md").read_text(encoding="utf-8")
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    return environment.from_string(template).render(
        practice=edition == "practice",
        examples=lambda problem_id, *names: worked_examples(lab.problem(problem_id), *names),
        squares=lambda problem_id, *arguments: to_squares(
            lab.problem(problem_id).solution(*arguments)
        ),
        points=lambda problem_id: _points(lab.problem(problem_id)),
    )


def _points(problem: Problem) -> str:
    return f"{problem.points} point{'s' * (problem.points != 1)}"


def _cells(lab: Lab, edition: Edition) -> Iterator[Cell]:
    parts = DIRECTIVE.split(_lab_text(lab, edition))[1:]
    for kind, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if kind == "text":
            yield _markdown(name, body)
        elif kind == "code":
            yield _code(name, FENCE.sub("", body))
        elif kind == "setup":
            yield _setup(lab)
        elif kind == "answer":
            yield from _problem_cells(lab.problem(name), edition)
        else:
            yield from map(_marks, lab.problems)


def _setup(lab: Lab) -> Cell:
    source = (
        "# The game cell. Click it and press Shift+Enter to start.\n"
        f'import wordle_lab\n\nwordle_lab.start("{lab.id}")'
    )
    return _plumbing("setup", source)


def _problem_cells(problem: Problem, edition: Edition) -> Iterator[Cell]:
    source = (
        _marked_solution(problem) if edition == "nbgrader source" else stub_text(problem.solution)
    )
    answer = _code(problem.answer_id, source)
    answer["metadata"] = {
        "deletable": False,
        "nbgrader": _nbgrader(problem.answer_id, solution=True),
    }
    yield answer
    yield _plumbing(
        f"{problem.id}-check",
        "# Run this cell to get the Check button.\n"
        f'import wordle_lab\n\nwordle_lab.check("{problem.id}")',
    )
    if edition == "practice":
        summary = f"Show a solution to {problem.title} (try the hints first)"
        yield _markdown(
            f"{problem.id}-solution", collapsed_code(summary, solution_text(problem.solution))
        )


def _marks(problem: Problem) -> Cell:
    """These come last, because a problem is marked on the notebook's final definitions."""
    source = (
        f"# For the grading tool: {problem.title} is worth {_points(problem)}.\n"
        f'import wordle_lab\n\nwordle_lab.marks("{problem.id}")'
    )
    cell = _plumbing(f"{problem.id}-marks", source)
    cell["metadata"]["nbgrader"] |= {"grade": True, "points": problem.points}
    return cell


def _marked_solution(problem: Problem) -> str:
    """The solution inside the markers that nbgrader replaces with the stub's body."""
    heading = "\n".join(stub_text(problem.solution).split("\n")[:2])
    before, _, body = solution_text(problem.solution).partition(heading + "\n")
    imports_and_helpers = textwrap.indent(before.strip() + "\n\n", "    ") if before else ""
    return f"{heading}\n    ### BEGIN SOLUTION\n{imports_and_helpers}{body}\n    ### END SOLUTION"


def _plumbing(cell_id: str, source: str) -> Cell:
    cell = _code(cell_id, source)
    cell["metadata"] = {
        "deletable": False,
        "editable": False,
        "jupyter": {"source_hidden": True},
        "nbgrader": _nbgrader(cell_id, locked=True),
    }
    return cell


def _nbgrader(grade_id: str, **flags: bool) -> dict[str, Any]:
    defaults = {"grade": False, "locked": False, "solution": False, "task": False}
    return {"schema_version": 3, "grade_id": grade_id, "cell_type": "code", **defaults, **flags}


def _markdown(cell_id: str, source: str) -> Cell:
    lines = source.strip().splitlines(keepends=True)
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": lines}


def _code(cell_id: str, source: str) -> Cell:
    return {
        **_markdown(cell_id, source),
        "cell_type": "code",
        "execution_count": None,
        "outputs": [],
    }


if __name__ == "__main__":
    for each in LABS.values():
        (LABS_FOLDER / notebook_name(each)).write_bytes(notebook_text(each).encode())

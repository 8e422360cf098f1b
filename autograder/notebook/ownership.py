"""Says whose a code cell is: the lab's, a problem's, or one that the student added."""

import re
from collections.abc import Sequence

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell, parse_cell

CHECK_CALL = re.compile(r"wordle_lab\.check\([\"']([\w-]+)[\"']")
PLUMBING = re.compile(r"^\s*wordle_lab\.(?:start|check|marks)\(", re.MULTILINE)


def own_cell(problem: Problem, cells: Sequence[Cell]) -> Cell | None:
    return next((cell for cell in reversed(cells) if cell.id == problem.answer_id), None)


def is_begun(problem: Problem, cell: Cell | None) -> bool:
    """Whether a cell holds any code that the problem's stub doesn't."""
    if cell is None or cell.source.split() == problem.stub.split():
        return False
    parsed = parse_cell(cell.source)
    given = {each.snippet.text for each in parse_cell(problem.stub).statements}
    return bool(parsed.syntax_error or {each.snippet.text for each in parsed.statements} - given)


def is_students_own(lab: Lab, problem: Problem, cell: Cell) -> bool:
    """Whether it is this problem's cell, or one that the student added."""
    if cell.id == problem.answer_id:
        return True
    if cell.id == "setup" or (PLUMBING.search(cell.source) and not _does_more(cell)):
        return False
    source = cell.source.strip()
    return not any(
        cell.id == key or (source == code and not key.endswith("-answer"))
        for key, code in lab.code_cells
    )


def _does_more(cell: Cell) -> bool:
    return any("wordle_lab" not in each.snippet.text for each in parse_cell(cell.source).statements)


def section(lab: Lab, problem: Problem, cells: Sequence[Cell]) -> list[int]:
    """The positions from after the problem above, down to the answer of the problem below."""
    others = {each.answer_id for each in lab.problems if each.id != problem.id}
    checks = {
        i: found[1] for i, cell in enumerate(cells) if (found := CHECK_CALL.search(cell.source))
    }
    own = [
        i for i, c in enumerate(cells) if c.id == problem.answer_id or checks.get(i) == problem.id
    ]
    if not own:
        return []
    fences = [
        i for i, c in enumerate(cells) if c.id in others or checks.get(i, problem.id) != problem.id
    ]
    start = max((i + 1 for i in fences if i < own[0]), default=0)
    return list(range(start, min((i for i in fences if i > own[0]), default=len(cells))))

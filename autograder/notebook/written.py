"""Finds what a student wrote for a question that a person marks, wherever they put it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from autograder.exercises.lab import ANSWER_PROMPT, TASK_MARK, Lab
from autograder.exercises.problem import Problem
from autograder.feedback.verdict import Verdict
from autograder.notebook.cells import Cell, parse_cell

EMPTY_ANSWERS = (ANSWER_PROMPT, "YOUR ANSWER HERE")  # the second is nbgrader's
POINTS = re.compile(r" \([\d.]+ points?(, extra credit)?\)$")  # the notebook adds them to a heading
OWN_ID = re.compile(r"(.+)-(?:text(?:-\d+)?|answer|check|solution|marks)")
NOT_A_PROBLEM = ""


def written_answer(lab: Lab, problem: Problem, cells: Sequence[Cell]) -> tuple[Verdict, str]:
    """Only a notebook with no text of the student's own to spare earns a zero unseen."""
    page = _Page(lab, cells)
    section = page.section(problem)
    if TASK_MARK in problem.text:
        summary = "Your instructor marks this from the whole notebook."
        return Verdict("unmarked", summary), page.added_in(section)
    if not section:
        return Verdict("unmarked", "The answer's cell is gone, so look for it in the file."), ""
    if text := page.added_in(section):
        return Verdict("unmarked", "This answer is marked by your instructor."), text
    taken = {i for each in lab.problems if each.is_manual for i in page.section(each)}
    if text := page.added_in([i for i in range(len(cells)) if i not in taken and page.is_stray(i)]):
        summary = "Nothing is written under this question, but text was added elsewhere."
        return Verdict("unmarked", summary), text
    return Verdict("missing", "Not written yet."), ""


class _Page:
    """Tells the lab's cells from the student's: by their ids or, as those get lost, their text."""

    def __init__(self, lab: Lab, cells: Sequence[Cell]) -> None:
        self._cells = cells
        texts = [(NOT_A_PROBLEM, lab.opening + "\n" + lab.closing)]
        texts += [(each.id, each.text) for each in lab.problems]
        self._lines = {line.strip(): key for key, text in texts for line in text.split("\n")}
        self._problem_ids = lab.outline.keys()
        self._stubs = {each.answer_id: each.stub.split() for each in lab.problems}
        self._owners = list(map(self._owner, cells))

    def _owner(self, cell: Cell) -> str | None:
        """The id of the problem that a cell came with, or None if the student added it."""
        if (found := OWN_ID.fullmatch(cell.id)) and found[1] in self._problem_ids:
            return found[1]
        start = cell.source.strip().partition("\n")[0]
        if re.match(r"intro|outro|setup", cell.id) or start.startswith(("<details", "```python")):
            return NOT_A_PROBLEM
        return self._lines.get(POINTS.sub("", start).strip()) if start else None

    def section(self, problem: Problem) -> list[int]:
        """Where the question's own cells are, with all that was added among and around them."""
        ids = [cell.id for cell in self._cells]
        if problem.answer_id not in ids:
            return []
        answer = ids.index(problem.answer_id)
        above, below = (
            list(takewhile(lambda i: self._owners[i] in (problem.id, None), positions))
            for positions in (range(answer, -1, -1), range(answer + 1, len(ids)))
        )
        top = min(i for i in above if self._owners[i] == problem.id)
        return [i for i in reversed(above) if i >= top or self.is_stray(i)] + below

    def is_stray(self, position: int) -> bool:
        """Whether the student added this cell, and it holds words rather than working code."""
        cell = self._cells[position]
        if self._owners[position] is not None:
            return False
        statements = parse_cell(cell.source).statements if cell.kind == "code" else ()
        return not any(each.binds or each.uses for each in statements)

    def added_in(self, positions: Sequence[int]) -> str:
        return "\n\n".join(filter(None, map(self._added_to, positions)))

    def _added_to(self, position: int) -> str:
        cell = self._cells[position]
        text = "" if cell.source.split() == self._stubs.get(cell.id) else cell.source
        for prompt in EMPTY_ANSWERS:
            text = text.replace(prompt, "")
        if self._owners[position] is not None and not cell.id.endswith("-answer"):
            lines = [POINTS.sub("", line) for line in text.split("\n")]
            text = "\n".join(line for line in lines if line.strip() not in self._lines)
        return text.strip()

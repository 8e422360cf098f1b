"""The Check buttons of one live notebook: what they have found, and whether it still holds."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count

from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Message
from autograder.exercises.problem import Problem
from autograder.feedback.wording import verdict_text
from autograder.lines.search import can_look, find_mend
from autograder.notebook.cells import Cell
from autograder.notebook.checking import Finding, Notebook, basis_of, code_of
from autograder.notebook.loaded import Setting
from autograder.notebook.readings import mentions_definition
from autograder.pages import verdict_html
from wordle_lab.history import later_answer_ids
from wordle_lab.markdown import PRACTICE_MARK

_numbers = count()


@dataclass(frozen=True)
class Checked:
    """A verdict, and the code that it is about."""

    problem: Problem
    finding: Finding
    left_out: Sequence[str]  # the ids of cells that have no bearing on it
    basis: object
    sources: dict[str, str]  # by cell id, for the page to notice an edit
    number: int

    def view(self) -> Message:
        verdict = self.finding.verdict
        return {
            "number": self.number,
            "status": verdict.status,
            "html": verdict_html(verdict),
            "sources": self.sources,
            "locatable": self.finding.program.lab.find_lines and can_look(verdict),
            "steppable": verdict.call is not None,
            "playable": verdict.call is not None and self.problem.playable,
            "report": {  # for a live class, if the student joins one
                "mistake": verdict.diagnosis.id if verdict.diagnosis else "",
                "code": code_of(self.problem, self.finding.program),
                "verdict": verdict_text(verdict),
            },
        }

    def where(self) -> Message:
        """The line at fault and a question about it, never the edit. Empty if none is found."""
        verdict, loaded = self.finding
        mend = loaded.lab.find_lines and find_mend(self.problem, verdict, loaded)
        if not mend:
            return {}
        return {
            "cell": mend.cell,
            "line": mend.number,
            "text": mend.text,
            "question": mend.question,
        }


class CheckButtons:
    """Each check runs the notebook afresh, as grading does, so no leftover variable can sway it."""

    def __init__(
        self, lab: Lab, setting: Setting, cells_for: Callable[[Problem], Sequence[Cell]]
    ) -> None:
        self.results: dict[str, Checked] = {}
        self.stale: list[str] = []
        self._lab = lab
        self._setting = setting
        self._cells_for = cells_for

    def check(self, problem: Problem, notes: Sequence[str] = ()) -> None:
        name, cells = problem.function_name, self._cells_for(problem)
        # A right answer stays right whatever a later problem does to its function.
        left_out = later_answer_ids(self._lab, problem)
        is_replaced = any(c.id in left_out and mentions_definition(c, name) for c in cells)
        with closing(Notebook(self._lab, cells, self._setting, [problem])) as notebook:
            finding = notebook.check(problem, own_first=is_replaced)
        verdict, judged = finding.verdict, finding.program.cells
        if not verdict.passed or (is_replaced and any(cell.id in left_out for cell in judged)):
            left_out = []
        notes = [*verdict.notes, *self._which_code(problem, finding, cells), *notes]
        if verdict.passed and problem.afterword and any(PRACTICE_MARK in c.source for c in cells):
            notes.append(f"Another way: {problem.afterword}")
        basis, used = basis_of(self._lab, problem, self._reading(problem, left_out), self._setting)
        self.results[problem.id] = Checked(
            problem,
            Finding(replace(verdict, notes=tuple(notes)), finding.program),
            left_out,
            basis,
            {cell.id: cell.source for cell in used if cell.id},
            next(_numbers),
        )
        self.notice_changes()

    def has_passed(self, problem: Problem) -> bool:
        result = self.results.get(problem.id)
        return result is not None and result.finding.verdict.passed and problem.id not in self.stale

    def notice_changes(self) -> None:
        self.stale = [key for key, result in self.results.items() if self._has_changed(result)]

    def _has_changed(self, result: Checked) -> bool:
        cells = self._reading(result.problem, result.left_out)
        return basis_of(self._lab, result.problem, cells, self._setting)[0] != result.basis

    def _reading(self, problem: Problem, left_out: Sequence[str]) -> list[Cell]:
        return [cell for cell in self._cells_for(problem) if cell.id not in left_out]

    def _which_code(self, problem: Problem, finding: Finding, cells: Sequence[Cell]) -> list[str]:
        """Say so when the verdict is about other code than the problem's own cell."""
        name, program = problem.function_name, finding.program
        has_own_cell = any(cell.id == problem.answer_id for cell in cells)
        if (
            finding.verdict.status == "missing"
            or name not in program.defined_by
            or not has_own_cell
        ):
            return []
        checked = program.cell_of(program.defined_by[name][-1])
        if checked.id == problem.answer_id:
            return []
        titles = {each.answer_id: each.title for each in self._lab.problems}
        if checked.id in titles:
            return [f"This checked the `{name}` from {titles[checked.id]}."]
        return [
            f"This checked the `{name}` in another cell, because the last one on the page counts. "
            "If you meant the one in this problem's cell, empty the other."
        ]

"""The cells that a kernel has run. They stand for the notebook where its page can't be read."""

from dataclasses import replace

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.readings import mentions_definition


class History:
    def __init__(self, lab: Lab) -> None:
        self.cells: list[Cell] = []
        self._lab = lab

    def add(self, cell: Cell) -> None:
        """A run replaces the cell's earlier one, unless later code has built on that."""
        kept: list[Cell] = []
        used_since: set[str] = set()
        for earlier in reversed(self.cells):
            statements = parse_cell(earlier.source).statements
            if not self._is_same(earlier, cell):
                kept.append(earlier)
                used_since.update(*(each.uses for each in statements if not each.declares))
            elif used_since.difference(self._lab.function_names) & _bound(earlier):
                kept.append(replace(earlier, id=""))
        self.cells = [*reversed(kept), cell]
        for problem in self._lab.problems:  # the Stretch stays below Problem 2, as on the page
            if cell.id == problem.answer_id:
                below = later_answer_ids(self._lab, problem)
                self.cells.sort(key=lambda each, below=below: each.id in below)  # type: ignore[misc]

    def cells_for(self, problem: Problem) -> list[Cell]:
        """Some pages send no ids, and the latest try at a function is then the problem's own."""
        tries = [cell for cell in self.cells if mentions_definition(cell, problem.function_name)]
        if not tries or any(cell.id == problem.answer_id for cell in self.cells):
            return self.cells
        return [
            replace(c, id=c.id or problem.answer_id) if c is tries[-1] else c for c in self.cells
        ]

    def _is_same(self, earlier: Cell, cell: Cell) -> bool:
        if earlier.id and cell.id:
            return earlier.id == cell.id
        written, rewritten = (set(parse_cell(c.source).function_names) for c in (earlier, cell))
        return earlier.source == cell.source or (bool(written) and written <= rewritten)


def later_answer_ids(lab: Lab, problem: Problem) -> list[str]:
    """The answer cells of the later problems that replace this one's function."""
    namesakes = lab.namesakes(problem)
    return [each.answer_id for each in namesakes[namesakes.index(problem) + 1 :]]


def _bound(cell: Cell) -> set[str]:
    return set().union(*(each.binds for each in parse_cell(cell.source).statements))

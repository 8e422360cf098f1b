"""The notebook that a lab's solutions make, and the running of it in this process."""

from collections.abc import Callable
from typing import Any

from autograder.exercises.given import Given, Namespace
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell
from autograder.notebook.loaded import LoadedNotebook, Setting
from autograder.running.guard import ThreadGuard
from autograder.running.local import LocalRunner
from autograder.running.requests import Call


def solved_cells(lab: Lab, problem: Problem, source: str) -> list[Cell]:
    """The solved notebook down to one problem, which has this answer.

    A solution may call a function from further down, so those come first.
    """
    ids = [key for key, _ in lab.code_cells]
    above = lab.code_cells[: ids.index(problem.answer_id)]
    below = lab.problems[[each.id for each in lab.problems].index(problem.id) + 1 :]
    first = [(each.answer_id, each.solution) for each in below if each.function_name]
    namesakes = {each.answer_id for each in lab.namesakes(problem) if not each.has_lines}
    cells = [Cell(key, code) for key, code in [*first, *above] if key not in namesakes]
    return [*cells, Cell(problem.answer_id, source)]


class Solved:
    """One problem's solution, or a wrong program in its place, ready to be run on cases."""

    def __init__(
        self,
        lab: Lab,
        problem: Problem,
        provided: Namespace,
        answer: str | Callable[..., Any] | None = None,
    ) -> None:
        """`answer` is a cell's source, or a function that replaces the problem's last one."""

        def start(given: Given) -> LocalRunner:
            return LocalRunner(given, provided, ThreadGuard)

        cells = solved_cells(lab, problem, answer if isinstance(answer, str) else problem.solution)
        setting = Setting(start, runs_scratch=False)
        self.notebook = LoadedNotebook(lab, cells, [problem.subject], setting)
        self._problem = problem
        self._function = answer if callable(answer) else None

    def names(self) -> Namespace:
        runner = self.notebook.runner()
        assert isinstance(runner, LocalRunner)
        return runner.workspace.namespace

    def call(self, request: Call) -> Outcomes:
        if self._function:
            runner = self.notebook.runner(secret=request.secret)
            assert isinstance(runner, LocalRunner)
            name = self._problem.function_name or self._problem.functions[-1]
            runner.workspace.answers[name] = self._function
        return self.notebook.call(self._problem, request)

    def close(self) -> None:
        self.notebook.close()

"""A student's cells as one program, of which only the parts that an answer needs are run."""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property

from autograder.documents import Cell
from autograder.problem import Lab
from wordle_panel.runtime.faults import CRASH, Fault
from wordle_panel.runtime.requests import Call, Load, Results, Runner, Snippet
from wordle_panel.runtime.runners import start_runner
from wordle_panel.runtime.slicing import Dependencies
from wordle_panel.runtime.statements import Statement, parse_cell
from wordle_panel.runtime.workspace import Workspace

SECONDS_PER_IMPORT = 10.0

StartRunner = Callable[[Lab], Runner]


def start_nearby(lab: Lab) -> Runner:
    """An empty workspace with the rights of this process: for a student's own code."""
    return start_runner(lambda: Workspace.fresh(lab.preamble, lab.function_names))


class Program:
    """Loads the named functions on demand, and loads them again after a runner was stopped."""

    def __init__(
        self, lab: Lab, cells: Sequence[Cell], names: Sequence[str], start: StartRunner
    ) -> None:
        self.lab = lab
        self.cells = cells
        self.faults: dict[Statement, Fault] = {}  # these statements are skipped from then on
        self.defined_by: dict[str, list[Statement]] = {}
        self._names = names
        self._start = start
        self._runner: Runner | None = None
        self._results: dict[Call, Results] = {}
        self._cell_of = {
            statement: cell for cell in cells for statement in parse_cell(cell.source).statements
        }
        # Equal cells share their parsed statements, so only the last copy of each counts.
        in_order = [each for cell in cells for each in parse_cell(cell.source).statements]
        self.statements = list(dict.fromkeys(reversed(in_order)))[::-1]

    @cached_property
    def needs(self) -> dict[str, list[Statement]]:
        """For each function, the statements that it depends on."""
        found = Dependencies(self.statements, self.lab.function_names, self.lab.provided_names)
        return {name: found.needed_by(name) for name in self._names}

    def statements_to_run(self) -> list[Statement]:
        """Those that the functions need, in order, less any that has failed."""
        needed = set().union(*self.needs.values()) - self.faults.keys()
        return [each for each in self.statements if each in needed]

    def alone(self, name: str, cells: Sequence[Cell] | None = None) -> "Program":
        """One function of these cells or of others, in a runner of its own."""
        return Program(self.lab, self.cells if cells is None else cells, [name], self._start)

    def cell_of(self, statement: Statement) -> Cell:
        return self._cell_of[statement]

    def defines(self, name: str) -> bool:
        """Whether loading the program leaves a function under this name."""
        if self.needs[name] and not self._runner:
            self.runner()
        return name in self.defined_by

    def runner(self) -> Runner:
        """A runner that has the program loaded."""
        while not (self._runner and self._runner.alive):
            self._runner = self._start(self.lab)
            self._load(self._runner)
        return self._runner

    def call(self, request: Call) -> Results:
        """Two problems may put the same calls to the same function, which needn't run twice."""
        if request not in self._results:
            self._results[request] = self.runner().run(request)
        return self._results[request]

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _load(self, runner: Runner) -> None:
        statements = self.statements_to_run()
        self.defined_by = {}
        if not statements:
            return
        _import_packages(runner, statements)
        called = frozenset().union(*(each.calls for each in statements))
        results = runner.run(Load(tuple(each.snippet for each in statements), called))
        for statement, value in zip(statements, results.values, strict=False):
            if isinstance(value, Fault):
                self.faults[statement] = value
            elif isinstance(value, list):
                for name in filter(value.__contains__, self.lab.function_names):
                    self.defined_by.setdefault(name, []).append(statement)
        if not runner.alive:  # whatever it claimed, the last statement that it ran is to blame
            self.faults.setdefault(statements[len(results.values) - 1], Fault(CRASH))


def _import_packages(runner: Runner, statements: Sequence[Statement]) -> None:
    """Ahead of the code, because NumPy on a cold disk takes longer than a statement may."""
    modules = sorted(set().union(*(each.imports for each in statements)))
    packages = [name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names]
    if packages:
        snippets = tuple(Snippet("", 1, f"__import__({name!r})") for name in packages)
        runner.run(Load(snippets, frozenset(), SECONDS_PER_IMPORT))

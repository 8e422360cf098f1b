"""Runs a student's cells from top to bottom, carrying on past those that fail or overrun."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.exercises.lab import Lab
from autograder.notebook.cells import FILES, Cell, Statement, is_standard, parse_cell
from autograder.notebook.dependencies import Dependencies
from autograder.running.requests import Call, Files, Load, Results, Runner, Snippet, Store
from autograder.running.workspace import Given
from autograder.values.faults import CRASH, TIMEOUT, Fault

SET_UP_SECONDS = 10.0  # for a statement that an answer may depend on
SCRATCH_SECONDS = 0.25  # for one that can't affect any answer
REPAIRED_SECONDS = 2.0  # the generous limit has been tried by then
MOST_SECONDS_LOST = 25.0  # to statements that had to be stopped; the rest is then left unrun
BUTTON_CELL = re.compile(
    r"(?:#.*\n|import wordle_lab\n|\n)*wordle_lab\.(?:check|marks)\([^()\n]*\)\s*"
)

StartRunner = Callable[[Given], Runner]


@dataclass(frozen=True)
class Setting:
    """Where one student's code is run."""

    start: StartRunner
    files: Callable[[], Files] = dict  # those beside the notebook, asked for only if needed
    scratch_seconds: float = SCRATCH_SECONDS
    overruns: dict[object, Fault] = field(default_factory=dict)  # so that each is waited for once


class LoadedNotebook:
    """Loads the cells on demand, and loads them again after a runner was stopped.

    A `repaired` program leaves out the scratch code, and undoes accidents such as `list = [1]`.
    A `patient` one gives every statement the time that set-up code gets.
    """

    def __init__(
        self,
        lab: Lab,
        cells: Sequence[Cell],
        names: Sequence[str],
        setting: Setting,
        *,
        repaired: bool = False,
        patient: bool = False,
    ) -> None:
        self.lab = lab
        self.cells = cells
        self.setting = setting
        self.repaired = repaired
        self._patient = patient
        self.faults: dict[Statement, Fault] = {}
        self.defined_by: dict[str, list[Statement]] = {}
        self._names = names
        self.unwritten: list[str] = []  # the files that didn't fit into the scratch folder
        # By whether it is for secret cases. What has met one is never asked anything else.
        self._runners: dict[bool, Runner] = {}
        self._results: dict[Call, Results] = {}
        self._stopped: list[Statement] = []
        # For each runner, the statements that hold data, and whose calls may have changed it.
        self._used_state: dict[bool, dict[Statement, str]] = {False: {}, True: {}}
        last_copy = {cell.source: number for number, cell in enumerate(cells)}
        self.statements = [
            replace(statement, cell=number)
            for number, cell in enumerate(cells)
            if not BUTTON_CELL.fullmatch(cell.source)
            and not (repaired and last_copy[cell.source] != number)
            for statement in parse_cell(cell.source).statements
        ]
        self.dependencies = Dependencies(self.statements, lab.function_names, lab.provided)

    @cached_property
    def needs(self) -> dict[str, list[Statement]]:
        return {name: self.dependencies.needed_by([name]) for name in self._names}

    @cached_property
    def related(self) -> dict[str, list[Statement]]:
        if self.repaired:
            return self.needs
        return {name: self.dependencies.related_to([name]) for name in self._names}

    def cell_of(self, statement: Statement) -> Cell:
        return self.cells[statement.cell]

    def defines(self, name: str) -> bool:
        """Whether running the program leaves a function under this name."""
        if not self._runners:
            self.runner()
        return name in self.defined_by

    def is_stateless(self, name: str) -> bool:
        """Whether a function is made of plain `def`s alone, with nowhere to keep any work."""
        return not any(_holds_data(each) or each.imports for each in self.related[name])

    def may_be_spoiled(self, name: str) -> bool:
        """Whether other cells could be why a function fails, so that a repair is worth a try."""
        return (
            any(_holds_data(each) or each.is_stub for each in self.related[name])
            or any(each.binds & self.lab.provided.keys() for each in self.related[name])
            or any(each.alters - self.dependencies.variables for each in self.statements)
            or len(self._stopped) * SET_UP_SECONDS > MOST_SECONDS_LOST
        )

    @property
    def cut_scratch_short(self) -> bool:
        return not self._relevant.issuperset(self._stopped)

    def call(self, request: Call) -> Results:
        """Two problems may put the same calls to the same function, which needn't run twice."""
        if request not in self._results:
            # A mark must not depend on which other problems were checked first.
            state = [each for each in self.related[request.name] if _holds_data(each)]
            used = self._used_state[request.secret]
            if any(used.get(each, request.name) != request.name for each in state):
                self._runners[request.secret].close()
            runner = self.runner(secret=request.secret)
            used |= dict.fromkeys(state, request.name)
            self._results[request] = runner.run(request)
        return self._results[request]

    def runner(self, *, secret: bool = False) -> Runner:
        """A runner that has the program loaded."""
        while not ((runner := self._runners.get(secret)) and runner.alive):
            runner = self._runners[secret] = self.setting.start(self.lab.given)
            self._used_state[secret].clear()
            self._load(runner)
        return runner

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    def _store_files(self, runner: Runner) -> None:
        files = {path: data for path, data in self.setting.files().items() if data is not None}
        if files:
            unwritten = self.lab.codec.decode(runner.run(Store(files)).texts[0])
            self.unwritten = unwritten if isinstance(unwritten, list) else list(files)

    def _load(self, runner: Runner) -> None:
        statements = self._statements_to_run()
        self.defined_by = {}
        if not statements:
            return
        snippets = [each.snippet for each in statements] + self._early_imports
        seconds = [self._seconds_for(each) for each in statements]
        seconds += [SET_UP_SECONDS] * (len(snippets) - len(statements))
        if any(FILES in each.uses for each in statements):
            self._store_files(runner)
        called = frozenset().union(*(each.calls for each in statements)) if self.repaired else None
        results = runner.run(Load(snippets, seconds, called))
        values = [self.lab.codec.decode(text) for text in results.texts]
        for statement, value in zip(statements, values, strict=False):
            if isinstance(value, Fault):
                self.faults[statement] = _placed(value, statement)
            elif isinstance(value, list):
                for name in filter(value.__contains__, self.lab.function_names):
                    self.defined_by.setdefault(name, []).append(statement)
        if runner.alive:
            return
        if len(values) > len(statements):
            self._early_imports = []  # one of them was the trouble
        else:  # whatever it claimed, the last statement that it ran is to blame
            culprit = statements[len(values) - 1]
            self._stopped.append(culprit)
            fault = self.faults.setdefault(culprit, _placed(Fault(CRASH), culprit))
            self.setting.overruns[self._identity(culprit)] = fault

    def _statements_to_run(self) -> list[Statement]:
        statements, lost = [], 0.0
        for each in self.statements:
            if self.repaired and each not in self._relevant:
                continue
            if self.setting.overruns and (fault := self.setting.overruns.get(self._identity(each))):
                self.faults[each] = fault
                self._stopped += [each] * (each not in self._stopped)
                lost += self._seconds_for(each)
                if lost > MOST_SECONDS_LOST:
                    break
            else:
                statements.append(each)
        return statements

    @cached_property
    def _relevant(self) -> set[Statement]:
        return set(self.statements) if self._patient else set().union(*self.related.values())

    def _seconds_for(self, statement: Statement) -> float:
        if statement not in self._relevant:
            return self.setting.scratch_seconds
        return REPAIRED_SECONDS if self.repaired and not statement.imports else SET_UP_SECONDS

    def _identity(self, statement: Statement) -> object:
        """Equal for as long as the statement would overrun again, or that can't matter."""
        if statement not in self._relevant:
            return statement.snippet
        behind = self.dependencies.needed_by(statement.uses)
        above = [each.snippet.text for each in behind if each.cell <= statement.cell]
        return statement.snippet.text, statement.snippet.first_line, self.repaired, *above

    @cached_property
    def _early_imports(self) -> list[Snippet]:
        """A function may import a package itself, which takes longer than a call may."""
        inside = [
            each for each in self._relevant if not each.snippet.text.startswith(("import", "from"))
        ]
        packages = sorted(
            {name for each in inside for name in each.imports if not is_standard(name)}
        )
        return [Snippet("", 1, f"__import__({name!r})") for name in packages]


def _holds_data(statement: Statement) -> bool:
    return statement.keeps_state or not statement.declares or FILES in statement.uses


def _placed(fault: Fault, statement: Statement) -> Fault:
    """Only we know where a killed process was, and a timeout's inner line is chance."""
    if fault.line and fault.kind != TIMEOUT:
        return fault
    return replace(fault, line=statement.snippet.first_line, code=statement.first_line, function="")

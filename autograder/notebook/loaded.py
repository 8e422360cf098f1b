"""Runs a student's cells from top to bottom, carrying on past those that fail or overrun."""

import builtins
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.exercises.given import Given
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem
from autograder.notebook.cells import ANY_NAME, FILES, Cell, Statement, is_standard, parse_cell
from autograder.notebook.dependencies import Dependencies
from autograder.running.requests import Call, Files, Load, Runner, Snippet, Store
from autograder.values.faults import CRASH, TIMEOUT, Fault

SET_UP_SECONDS = 10.0  # for a statement that an answer may depend on
SCRATCH_SECONDS = 0.25  # for one that can't affect any answer
REPAIRED_SECONDS = 2.0  # the generous limit has been tried by then
MOST_SECONDS_LOST = 25.0  # to statements that had to be stopped; the rest is then left unrun
BUTTON_CELL = re.compile(
    r"(?:#.*\n|import wordle_lab\n|\n)*wordle_lab\.(?:check|marks)\([^()\n]*\)\s*"
)

PLACEHOLDER = "<placeholder>"  # in place of the name of a stub that defines none

StartRunner = Callable[[Given], Runner]


@dataclass(frozen=True)
class Setting:
    """Where one student's code is run."""

    start: StartRunner
    files: Callable[[], Files] = dict  # those beside the notebook, asked for only if needed
    scratch_seconds: float = SCRATCH_SECONDS
    runs_scratch: bool = True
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
        subjects: Sequence[str],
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
        self.subjects = subjects
        self.unwritten: list[str] = []  # the files that didn't fit into the scratch folder
        # By whether it is for secret cases. What has met one is never asked anything else.
        self._runners: dict[bool, Runner] = {}
        self._outcomes: dict[Call, Outcomes] = {}
        self._stopped: list[Statement] = []
        # For each runner, the statements that hold data, and whose calls may have changed it.
        self._used_state: dict[bool, dict[Statement, str]] = {False: {}, True: {}}
        self.of_programs: set[Statement] = set()  # those that a case runs, as part of a program
        self._preludes: set[Statement] = set()  # the lab's `before_each_cell`
        self.statements = list(self._read(cells))
        self.dependencies = Dependencies(self.statements, lab.function_names, lab.provided)

    def _read(self, cells: Sequence[Cell]) -> Iterator[Statement]:
        last_copy = {cell.source: number for number, cell in enumerate(cells)}
        programs = {each.answer_id for each in self.lab.problems if each.is_program}
        placeholders = {text for each in self.lab.problems for text in each.placeholders}
        for number, cell in enumerate(cells):
            is_copy = self.repaired and last_copy[cell.source] != number and cell.id not in programs
            if is_copy or BUTTON_CELL.fullmatch(cell.source):
                continue
            statements = [
                replace(_as_stub(each) if each.snippet.text in placeholders else each, cell=number)
                for each in parse_cell(cell.source).statements
            ]
            if cell.id in programs:
                self.of_programs.update(each for each in statements if not each.declares)
                yield _start_of_program(cell, number, statements)
            for each in parse_cell(self.lab.before_each_cell).statements if statements else ():
                nameless = replace(each, binds=frozenset(), uses=frozenset(), cell=number)
                self._preludes.add(nameless)
                yield nameless
            yield from statements

    def _wanted(self, subject: str) -> list[str]:
        problems = [each for each in self.lab.problems if each.answer_id == subject]
        return [subject, *(name for each in problems for name in (*each.names, *each.uses))]

    @cached_property
    def needs(self) -> dict[str, list[Statement]]:
        return {each: self.dependencies.needed_by(self._wanted(each)) for each in self.subjects}

    @cached_property
    def related(self) -> dict[str, list[Statement]]:
        if self.repaired:
            return self.needs
        return {each: self.dependencies.related_to(self._wanted(each)) for each in self.subjects}

    def cell_of(self, statement: Statement) -> Cell:
        return self.cells[statement.cell]

    def defines(self, name: str) -> bool:
        """Whether running the notebook gives one of the lab's names a value of the student's."""
        if not self._runners:
            self.runner()
        return name in self.defined_by

    def is_stateless(self, name: str) -> bool:
        """Whether a function is made of plain `def`s alone, with nowhere to keep any work."""
        statements, is_a_function = self.related[name], name in self.lab.function_names
        return is_a_function and not any(_holds_data(each) or each.imports for each in statements)

    def swaying(self, subject: str) -> list[Statement]:
        """The statements that may change what the steps see, and don't merely look at it."""
        seen = set(self._wanted(subject)).union(
            *(s.uses for s in self.needs[subject] if s.declares)
        )
        written = re.findall(r"\bdef (\w+)", " ".join(cell.source for cell in self.cells))
        return [
            each
            for each in self.related[subject]
            if not each.is_stub
            and (each.binds & {*seen, ANY_NAME} or each.may_change_data(written))
        ]

    def may_be_spoiled(self, name: str) -> bool:
        """Whether other cells could be why a function fails, so that a repair is worth a try."""
        if name not in self.lab.function_names:  # a variable's own cells always hold data
            called = set().union(*(each.calls for each in self.needs[name]))
            declared = set(vars(builtins)).union(*(s.binds for s in self.statements if s.declares))
            tools = (called & declared) | self.lab.provided.keys()
            covering = [
                each for each in self.statements if each.binds & tools and not each.declares
            ]
            return bool(covering or set(self.swaying(name)).difference(self.needs[name]))
        return (
            any(_holds_data(each) or each.is_stub for each in self.related[name])
            or any(each.binds & self.lab.provided.keys() for each in self.related[name])
            or any(each.alters - self.dependencies.variables for each in self.statements)
            or len(self._stopped) * SET_UP_SECONDS > MOST_SECONDS_LOST
        )

    @property
    def cut_scratch_short(self) -> bool:
        return not self._relevant.issuperset(self._stopped)

    def call(self, problem: Problem, request: Call) -> Outcomes:
        """Two problems may put the same calls to the same function, which needn't run twice."""
        request, subject = self.completed(problem, request), problem.subject
        if request not in self._outcomes:
            # A mark must not depend on which other problems were checked first.
            state = [each for each in self.related[subject] if _holds_data(each)]
            used = self._used_state[request.secret]
            if any(used.get(each, subject) != subject for each in state):
                self._runners[request.secret].close()
            runner = self.runner(secret=request.secret)
            used |= dict.fromkeys(state if problem.may_change_data else (), subject)
            self._outcomes[request] = runner.run(request)
        return self._outcomes[request]

    def completed(self, problem: Problem, request: Call) -> Call:
        """The request, with the answer's cell if its cases run that."""
        starts = [each for each in self.statements if problem.answer_id in each.binds]
        if not starts:
            return request
        own = [each for each in self.statements if each.cell == starts[-1].cell]
        return replace(request, cell=tuple(each.snippet for each in own if not each.is_stub))

    def runner(self, *, secret: bool = False) -> Runner:
        """A runner that has the program loaded."""
        while not ((runner := self._runners.get(secret)) and runner.alive):
            runner = self._runners[secret] = self.setting.start(self.lab.given)
            self._used_state[secret].clear()
            self._load(runner)
        return runner

    def turn_to_secrets(self) -> None:
        """Hand the runner over to the secret cases, which saves them loading the notebook again."""
        used = self._used_state
        only_calls = all(subject in self.lab.function_names for subject in used[False].values())
        if only_calls and list(self._runners) == [False]:
            self._runners, self._used_state = (
                {True: self._runners[False]},
                {True: used[False], False: {}},
            )

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    def _store_files(self, runner: Runner) -> None:
        uses_files = any(FILES in each.uses for each in self.statements)
        beside = self.setting.files() if uses_files else {}
        if files := {
            **{k: data for k, data in beside.items() if data is not None},
            **self.lab.data,
        }:
            unwritten = self.lab.codec.decode(runner.run(Store(files)).texts[0])
            self.unwritten = unwritten if isinstance(unwritten, list) else list(files)

    def _load(self, runner: Runner) -> None:
        statements = self._statements_to_run()
        self.defined_by = {}
        self._store_files(runner)
        if not statements:
            return
        snippets = [each.snippet for each in statements] + self._early_imports
        seconds = [self._seconds_for(each) for each in statements]
        seconds += [SET_UP_SECONDS] * (len(snippets) - len(statements))
        called = frozenset().union(*(each.calls for each in statements)) if self.repaired else None
        results = runner.run(Load(snippets, seconds, called))
        values = [self.lab.codec.decode(text) for text in results.texts]
        for statement, value in zip(statements, values, strict=False):
            if isinstance(value, Fault):
                self.faults[statement] = _placed(value, statement)
            elif isinstance(value, list):
                bound = () if statement.is_stub else statement.binds  # it may give the same value
                names = [name for name in self.lab.function_names if name in value]
                names += [name for name in self.lab.variable_names if name in (*value, *bound)]
                for name in dict.fromkeys(names):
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
            is_left_out = self.repaired or not self.setting.runs_scratch or each in self.of_programs
            if is_left_out and each not in self._relevant:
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
        """What an answer may need. A program's own work is left to its cases, which type for it."""
        relevant = set(self._preludes)
        for subject, related in self.related.items():
            own = {each for each in self.of_programs if self.cell_of(each).id == subject}
            has_calls = any(p.function_name for p in self.lab.problems if p.answer_id == subject)
            relevant |= set(related) - (set() if has_calls else own)
        if self._patient:
            relevant |= set(self.statements) - self.of_programs
        return relevant - {each for each in self.of_programs if self.dependencies.asks(each)}

    def _seconds_for(self, statement: Statement) -> float:
        if statement not in self._relevant:
            return self.setting.scratch_seconds
        return REPAIRED_SECONDS if self.repaired and not statement.imports else SET_UP_SECONDS

    def _identity(self, statement: Statement) -> object:
        """A cache key for a statement that timed out. It changes when it or its inputs do."""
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


def _as_stub(statement: Statement) -> Statement:
    name = min(statement.binds, default=PLACEHOLDER)
    return replace(statement, snippet=statement.snippet._replace(stub_of=name))


def _start_of_program(cell: Cell, number: int, statements: list[Statement]) -> Statement:
    """Does nothing, but stands for the whole cell: it needs all that the cell needs."""
    uses = frozenset().union(*(each.uses for each in statements))
    [idle] = parse_cell("pass").statements
    source = statements[0].snippet.cell_source if statements else cell.source
    snippet = Snippet(source, 1, "pass", program_uses=uses)
    return replace(
        idle, snippet=snippet, binds=frozenset([cell.id]), uses=uses, declares=True, cell=number
    )


def _holds_data(statement: Statement) -> bool:
    return statement.keeps_state or not statement.declares or FILES in statement.uses


def _placed(fault: Fault, statement: Statement) -> Fault:
    """Only we know where a killed process was, and a timeout's inner line is chance."""
    if fault.line and fault.kind != TIMEOUT:
        return fault
    return replace(fault, line=statement.snippet.first_line, code=statement.first_line, function="")

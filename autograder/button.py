"""The Check buttons of one live notebook: what they check, and what they have found."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count

from autograder.checker import SEED
from autograder.documents import Cell
from autograder.examiner import examine, mentions_definition
from autograder.pages import verdict_html
from autograder.problem import Lab, Problem
from autograder.program import Program, start_nearby
from autograder.screen import cells_as_run, cells_on_screen
from autograder.verdict import Verdict
from autograder.wording import call_text
from wordle_panel.registry import Registry
from wordle_panel.runtime.requests import Load, Message, Trace
from wordle_panel.runtime.runners import LocalRunner
from wordle_panel.runtime.statements import Statement, parse_cell

_numbers = count()


@dataclass
class Checked:
    """A verdict, and the code that it is about."""

    problem: Problem
    verdict: Verdict
    program: Program
    sources: dict[str, str]  # by cell id
    names: set[str]  # a new binding of any of these outdates the verdict
    number: int
    stale: bool = False

    def view(self) -> Message:
        has_call = self.verdict.call is not None
        return {
            "number": self.number,
            "status": self.verdict.status,
            "html": verdict_html(self.verdict),
            "stale": self.stale,
            "sources": self.sources,
            "steppable": has_call,
            "playable": has_call and self.problem.playable,
        }


class CheckButtons:
    """Each check loads the code afresh, as grading does, so no leftover variable can sway it."""

    def __init__(self, lab: Lab, registry: Registry) -> None:
        self.lab = lab
        self.results: dict[str, Checked] = {}
        self._registry = registry
        self._ran: dict[str, str] = {}  # each cell's source as last run, in order of first run
        self._latest_first: list[str] = []

    @property
    def passed(self) -> set[str]:
        return {key for key, each in self.results.items() if each.verdict.passed and not each.stale}

    def observe(self, cell_id: str, source: str) -> None:
        """Take note of a cell that has run, and of the verdicts that it outdates."""
        self._ran[cell_id] = source
        self._latest_first = list(dict.fromkeys([cell_id, *self._latest_first]))
        parsed = parse_cell(source)
        bound = {name for each in parsed.statements if not each.is_stub for name in each.binds}
        for result in self.results.values():
            if cell_id in result.sources:
                result.stale |= result.sources[cell_id] != source
            else:
                result.stale |= not result.names.isdisjoint([*bound, *parsed.function_names])

    def check(self, problem: Problem, screen: Sequence[Cell] | None) -> Checked:
        """Check the code on screen, or the code as last run where the page can't be read."""
        name = problem.function_name
        if screen is None:
            cells = cells_as_run(problem, self._ran, self._latest_first)
        else:
            cells = cells_on_screen(
                self.lab, problem, screen, self._ran, self._registry.origin(name)
            )
        with closing(Program(self.lab, cells, [name], start_nearby)) as program:
            verdict = examine(problem, program)

        needed = _statements_in_force(program, name)
        used_cells = [program.cell_of(statement) for statement in needed]
        own_cells = [cell for cell in cells if cell.id == problem.answer_id]
        notes = self._notes(problem, verdict, program, screen)
        self.results[problem.id] = result = Checked(
            problem,
            replace(verdict, notes=(*verdict.notes, *notes)),
            program,
            sources={cell.id: cell.source for cell in own_cells + used_cells},
            names={name}.union(*(each.uses for each in needed)) - self.lab.provided_names,
            number=next(_numbers),
        )
        return result

    def adopt(self, program: Program) -> list[str]:
        """Run a program's needed statements in the notebook too. Returns the names that changed."""
        statements = program.statements_to_run()
        called = frozenset().union(*(each.calls for each in statements))
        runner = LocalRunner(self._registry.workspace)
        changed: list[str] = []
        for statement in statements:
            cell = program.cell_of(statement)
            [bound] = runner.run(Load((statement.snippet,), called)).values
            for name in bound if isinstance(bound, list) else []:
                self._registry.record(name, cell.id)
                changed.append(name)
        in_force = [each for name in program.needs for each in _statements_in_force(program, name)]
        for cell in dict.fromkeys(map(program.cell_of, in_force)):
            self.observe(cell.id, cell.source)
        return changed

    def steps(self, problem: Problem) -> Message:
        """The failing call of the latest verdict, line by line."""
        result = self.results[problem.id]
        if not (call := result.verdict.call):
            return {}
        with closing(result.program) as program:
            request = Trace(call.function_name, call.arguments, problem.seconds_per_call, SEED)
            [recording] = program.runner().run(request).values
        if not isinstance(recording, dict):
            return {}
        return {**recording, "call": call_text(call.function_name, call.arguments)}

    def _notes(
        self, problem: Problem, verdict: Verdict, program: Program, screen: Sequence[Cell] | None
    ) -> list[str]:
        if screen is None:
            return [
                "This is about your code as you last ran it. After an edit, run the cell first."
            ]
        name = problem.function_name
        if verdict.status == "missing" or name not in program.defined_by:
            return []
        checked = program.cell_of(program.defined_by[name][-1])
        owners = {each.answer_id: each for each in self.lab.namesakes(problem)}
        notes = []
        if checked.id != problem.answer_id and any(cell.id == problem.answer_id for cell in screen):
            where = owners[checked.id].title if checked.id in owners else "another cell"
            notes.append(f"This checked the `{name}` from {where}, which is the one in use now.")
            if checked.id in owners and not verdict.passed:
                notes.append(
                    f"For marks, a right answer in {problem.title}'s own cell still counts."
                )
        rivals = [cell for cell in screen if mentions_definition(cell, name)]
        if checked in rivals[:-1] and rivals[-1].id not in owners:
            notes.append(
                f"Careful: `{name}` is defined in more than one cell, and grading takes the last "
                "one on the page. This checked an earlier one, because you ran or changed it "
                "most recently. Empty the cell that you don't want."
            )
        return notes


def _statements_in_force(program: Program, name: str) -> list[Statement]:
    """What a function needs, less the definitions of it that a later one has replaced."""
    needed = program.needs[name]
    replaced = [each for each in needed if name in each.binds and each.declares][:-1]
    return [each for each in needed if each not in replaced]

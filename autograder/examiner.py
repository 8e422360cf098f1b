"""Finds a problem's answer in a program, and says why if there is none to check."""

import difflib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from autograder.checker import check_function, headline
from autograder.common_mistakes import FAULTY_HELPER, MISSPELT_NAME
from autograder.documents import Cell
from autograder.problem import Problem
from autograder.program import Program
from autograder.recall import Recall
from autograder.solution_text import solution_text
from autograder.verdict import Diagnosis, Verdict
from wordle_panel.runtime.faults import TIMEOUT, Fault
from wordle_panel.runtime.statements import parse_cell

SIMILAR_ENOUGH = 0.8


def examine(problem: Problem, program: Program, recall: Recall | None = None) -> Verdict:
    """The verdict on the last definition of the problem's function."""
    name = problem.function_name
    own_cell = next((cell for cell in program.cells[::-1] if cell.id == problem.answer_id), None)
    if not program.defines(name):
        return _explain_absence(problem, program, own_cell)
    definitions = [program.cell_of(each) for each in program.defined_by[name]]
    if own_cell and (obstacle := _own_cell_obstacle(problem, program, own_cell, definitions[-1])):
        return obstacle

    verdict = recall.check(problem, program) if recall else check_function(problem, program.call)
    if verdict.passed:
        return verdict
    if _is_left_to_a_namesake(problem, program, definitions):
        return _explain_absence(problem, program, own_cell)
    return _blame_dependency(problem, program, verdict)


def without_later_definitions(cells: Sequence[Cell], name: str, last: Cell) -> list[Cell]:
    """The cells as they would be if `last` had the final word on a function."""
    position = max(i for i, cell in enumerate(cells) if cell is last)
    later = [cell for cell in cells[position + 1 :] if not mentions_definition(cell, name)]
    return [*cells[: position + 1], *later]


def mentions_definition(cell: Cell, name: str) -> bool:
    parsed = parse_cell(cell.source)
    return parsed.binds(name) or parsed.defines(name)


def _own_cell_obstacle(
    problem: Problem, program: Program, own_cell: Cell, defining_cell: Cell
) -> Verdict | None:
    """An older definition must not hide what is wrong with the problem's own cell."""
    if program.cells.index(defining_cell) >= program.cells.index(own_cell):
        return None
    if fault := parse_cell(own_cell.source).syntax_error:
        return _unreadable(fault)
    return _misspelt(problem, program, [own_cell], cutoff=SIMILAR_ENOUGH)


def _is_left_to_a_namesake(problem: Problem, program: Program, definitions: list[Cell]) -> bool:
    """Whether the only definition is the answer to an earlier problem, as with the Stretch."""
    first = program.lab.namesakes(problem)[0]
    if problem is first or definitions[-1].id == problem.answer_id:
        return False
    return len(definitions) == 1 or definitions[-1].id == first.answer_id


def _explain_absence(problem: Problem, program: Program, own_cell: Cell | None) -> Verdict:
    name = problem.function_name
    others = {each.answer_id for each in program.lab.problems if each is not problem}
    cells = [cell for cell in program.cells if cell.id not in others]
    for cell in reversed(cells):
        parsed = parse_cell(cell.source)
        if parsed.syntax_error and (cell is own_cell or parsed.defines(name)):
            return _unreadable(parsed.syntax_error)
    for statement, fault in program.faults.items():
        if name in statement.binds and program.cell_of(statement) in cells:
            return _unloadable(name, fault)
    misspelt = _misspelt(problem, program, cells, SIMILAR_ENOUGH) or (
        own_cell and _misspelt(problem, program, [own_cell], cutoff=0.5)
    )
    return misspelt or Verdict(
        "missing",
        f"Not written yet. Put your code for `{name}` in the answer cell of {problem.title}.",
    )


def _unreadable(fault: Fault, what: str = "your code") -> Verdict:
    return Verdict("error", f"Python can't read {what}: there is a syntax error.", fault=fault)


def _unloadable(name: str, fault: Fault) -> Verdict:
    status, _ = headline(name, fault)
    ending = "didn't finish" if fault.kind == TIMEOUT else "stopped with an error"
    return Verdict(status, f"A line that `{name}` depends on {ending}.", fault=fault)


def _misspelt(
    problem: Problem, program: Program, cells: Sequence[Cell], cutoff: float
) -> Verdict | None:
    written = {
        name.lower(): name
        for cell in cells
        for name in parse_cell(cell.source).function_names
        if name not in program.lab.function_names
    }
    close = difflib.get_close_matches(problem.function_name, written, n=1, cutoff=cutoff)
    if not close:
        return None
    summary = f"Your function is called `{written[close[0]]}`, not `{problem.function_name}`."
    return Verdict("error", summary, diagnosis=Diagnosis.of(MISSPELT_NAME))


def _blame_dependency(problem: Problem, program: Program, verdict: Verdict) -> Verdict:
    """Point past the function when the fault lies in something that it uses."""
    fault = verdict.fault
    if fault and fault.kind == TIMEOUT and fault.function == problem.function_name:
        return verdict  # a second try would only double the wait
    needed = program.needs[problem.function_name]
    used = set().union(*(statement.uses for statement in needed)) - {problem.function_name}
    for helper in program.lab.problems:
        if helper.function_name in used and _passes_with_right(helper, problem, program):
            summary = (
                f"Your `{problem.function_name}` is right, but it calls "
                f"`{helper.function_name}` from {helper.title}, which doesn't work yet."
            )
            return replace(verdict, summary=summary, diagnosis=Diagnosis.of(FAULTY_HELPER))

    faults = [program.faults[each] for each in needed if each in program.faults]
    if faults and (faults[0].kind == TIMEOUT or _lacks_a_name(verdict)):
        return _unloadable(problem.function_name, faults[0])
    for cell in program.cells if _lacks_a_name(verdict) else ():
        parsed = parse_cell(cell.source)
        if parsed.syntax_error and (helpers := used.intersection(parsed.function_names)):
            return _unreadable(parsed.syntax_error, f"the cell with `{min(helpers)}`")
    return verdict


def _lacks_a_name(verdict: Verdict) -> bool:
    return verdict.fault is not None and verdict.fault.kind == "NameError"


def _passes_with_right(helper: Problem, problem: Problem, program: Program) -> bool:
    """This run has a reference solution within reach, so it decides no marks and shows nothing."""
    cells = [*program.cells, Cell("", solution_text(helper.solution), "code")]
    with closing(program.alone(problem.function_name, cells)) as mended:
        return mended.defines(problem.function_name) and check_function(problem, mended.call).passed

"""Finds a problem's answer in a program, and says why if there is none to check."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from autograder.exercises.lab import Problem
from autograder.exercises.rules import quoted, word_of, words_used
from autograder.feedback.mistakes import (
    BANNED_CALL,
    LACKS_REQUIRED,
    MISSPELT_NAME,
    OUTSIDE_VARIABLE,
)
from autograder.feedback.run_cases import headline, run_cases
from autograder.feedback.verdict import Verdict
from autograder.notebook.cells import ANY_NAME, FILES, Cell, Statement, parse_cell
from autograder.notebook.loaded import SET_UP_SECONDS, LoadedNotebook
from autograder.values.faults import TIMEOUT, Fault

SIMILAR_ENOUGH = 0.8


def check_answer(problem: Problem, program: LoadedNotebook) -> Verdict:
    """The verdict on the last definition of the problem's function."""
    name = problem.function_name
    own_cell = next((cell for cell in program.cells[::-1] if cell.id == problem.answer_id), None)
    if not program.defines(name):
        return _explain_absence(problem, program, own_cell)
    definitions = [program.cell_of(each) for each in program.defined_by[name]]
    if own_cell and (obstacle := _own_cell_obstacle(problem, program, own_cell, definitions[-1])):
        return obstacle
    in_force = statements_in_force(program, name)
    code = "\n".join(each.snippet.text for each in in_force)
    verdict = _broken_rule(problem, program, in_force) or run_cases(
        program.lab, problem, program.call, code, is_stateless=program.is_stateless(name)
    )
    if verdict.passed:
        return verdict
    if _is_left_to_a_namesake(problem, program, definitions):
        return _explain_absence(problem, program, own_cell)
    return _outside_variable(problem, program, verdict) or _blame_set_up(problem, program, verdict)


def statements_in_force(program: LoadedNotebook, name: str) -> list[Statement]:
    """What a function needs, less the definitions of it that a later one has replaced."""
    needed = program.needs[name]
    replaced = [each for each in needed if name in each.binds and each.declares][:-1]
    if any(name in each.uses and not each.declares for each in needed):
        return needed  # an earlier one may live on under another name
    return [each for each in needed if each not in replaced]


def _own_cell_obstacle(
    problem: Problem, program: LoadedNotebook, own_cell: Cell, defining_cell: Cell
) -> Verdict | None:
    """An older definition must not hide what is wrong with the problem's own cell."""
    if program.cells.index(defining_cell) >= program.cells.index(own_cell):
        return None
    if fault := parse_cell(own_cell.source).syntax_error:
        return _unreadable(fault)
    for statement, fault in program.faults.items():
        if problem.function_name in statement.binds and program.cell_of(statement) is own_cell:
            return _unloadable(problem.function_name, fault)
    return _misspelt(problem, program, [own_cell], cutoff=SIMILAR_ENOUGH)


def _is_left_to_a_namesake(
    problem: Problem, program: LoadedNotebook, definitions: list[Cell]
) -> bool:
    """Whether the only definition is the answer to an earlier problem with the same function."""
    first = program.lab.namesakes(problem)[0]
    if problem is first or definitions[-1].id == problem.answer_id:
        return False
    return len(definitions) == 1 or definitions[-1].id == first.answer_id


def _explain_absence(problem: Problem, program: LoadedNotebook, own_cell: Cell | None) -> Verdict:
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
    is_late = fault.kind == TIMEOUT
    ending = f"didn't finish in {SET_UP_SECONDS:g} seconds" if is_late else "stopped with an error"
    summary = f"A line that `{name}` depends on {ending}."
    return Verdict(status, summary, fault=fault, timed=is_late)


def _misspelt(
    problem: Problem, program: LoadedNotebook, cells: Sequence[Cell], cutoff: float
) -> Verdict | None:
    written = {
        name.lower(): name
        for cell in cells
        for name in parse_cell(cell.source).function_names
        if name not in program.lab.function_names
    }
    close = difflib.get_close_matches(problem.function_name.lower(), written, n=1, cutoff=cutoff)
    if not close:
        return None
    summary = f"Your function is called `{written[close[0]]}`, not `{problem.function_name}`."
    return Verdict("error", summary, diagnosis=MISSPELT_NAME)


def _broken_rule(
    problem: Problem, program: LoadedNotebook, in_force: list[Statement]
) -> Verdict | None:
    """Only the function and what it needs count, so the student's own tests may use anything."""
    if not (problem.banned or problem.required):
        return None
    name = problem.function_name
    used = set().union(*(each.uses for each in in_force)) | {name, ANY_NAME}
    statements = [each for each in in_force if not each.binds.isdisjoint(used)]
    files = program.setting.files() if FILES in used else {}
    for module in set().union(*(each.imports for each in statements)):
        source = (files.get(f"{module}.py") or b"").decode(errors="replace")
        statements += parse_cell(source).statements
    words = words_used(statements, set(program.lab.function_names) - {name})
    for entry in problem.banned:
        if word_of(entry) in words:
            summary = f"`{name}` uses {quoted(entry)}, which isn't allowed here."
            return Verdict("failed", summary, diagnosis=BANNED_CALL, behaviour=BANNED_CALL.id)
    for entry in problem.required:
        if word_of(entry) not in words:
            summary = f"`{name}` doesn't use {quoted(entry)}, which this problem asks for."
            return Verdict("failed", summary, diagnosis=LACKS_REQUIRED, behaviour=LACKS_REQUIRED.id)
    return None


def _outside_variable(
    problem: Problem, program: LoadedNotebook, verdict: Verdict
) -> Verdict | None:
    """As with `def total(number)`, whose body reads the `numbers` of some other cell."""
    definition = program.defined_by[problem.function_name][-1]
    outside = sorted(definition.uses & program.dependencies.variables)
    for ignored in sorted(definition.ignored):
        meant = [name for name in outside if name in problem.parameters]
        if meant := meant or difflib.get_close_matches(ignored, outside, cutoff=SIMILAR_ENOUGH):
            note = (
                f"Your `def` line calls the value `{ignored}`, but the lines below it use "
                f"`{meant[0]}`. That is a variable from another cell, so every call sees the same."
            )
            return replace(verdict, diagnosis=OUTSIDE_VARIABLE, notes=(note,))
    return None


def _blame_set_up(problem: Problem, program: LoadedNotebook, verdict: Verdict) -> Verdict:
    """Point past the function when the fault lies in a line that it depends on."""
    name = problem.function_name
    lacks_a_name = verdict.fault is not None and verdict.fault.kind == "NameError"
    faults = {
        each: program.faults[each] for each in program.related[name] if each in program.faults
    }
    for statement, fault in faults.items():
        is_its_test = name in statement.uses and name not in statement.binds
        is_needed = statement in program.needs[name] and not is_its_test
        if is_needed and (fault.kind == TIMEOUT or lacks_a_name):
            return _unloadable(name, fault)
    used = set().union(*(statement.uses for statement in program.needs[name])) - {name}
    for cell in program.cells if lacks_a_name else ():
        parsed = parse_cell(cell.source)
        if parsed.syntax_error and (helpers := used.intersection(parsed.function_names)):
            return _unreadable(parsed.syntax_error, f"the cell with `{min(helpers)}`")
    if late := [fault for fault in faults.values() if fault.kind == TIMEOUT]:
        note = f"The line `{late[0].code}` didn't finish, and `{name}` may depend on it."
        return replace(verdict, notes=(*verdict.notes, note), timed=True)
    return verdict

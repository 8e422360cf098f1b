"""Finds a problem's answer in a program, and says why if there is none to check."""

import difflib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from autograder.exercises.problem import Problem
from autograder.exercises.rules import quoted, word_of
from autograder.feedback.mistakes import (
    BANNED_CALL,
    LACKS_REQUIRED,
    MISSPELT_NAME,
    OUTSIDE_VARIABLE,
)
from autograder.feedback.run_cases import headline, opening, run_cases
from autograder.feedback.verdict import Verdict
from autograder.notebook.cells import ANY_NAME, FILES, Cell, Statement, parse_cell
from autograder.notebook.loaded import SET_UP_SECONDS, LoadedNotebook
from autograder.notebook.ownership import is_begun, is_students_own, own_cell
from autograder.notebook.words_used import words_used
from autograder.values.faults import TIMEOUT, Fault

SIMILAR_ENOUGH = 0.8


def check_answer(problem: Problem, program: LoadedNotebook, *, secrets: bool = True) -> Verdict:
    """The verdict on the last definition of each of the problem's names, or on its cell."""
    own = own_cell(problem, program.cells)
    if problem.is_program and not is_begun(problem, own):
        return _not_written(problem)
    definitions = _definitions(problem, program)
    if problem.names and not definitions and not problem.is_program:
        return _explain_absence(problem, program, own)
    if own and (obstacle := _own_cell_obstacle(problem, program, own, definitions)):
        return obstacle
    # The text may show a first version of what it asks for, which is no answer.
    given = Counter(code for key, code in program.lab.code_cells if not key.endswith("-answer"))
    sources = Counter(cell.source.strip() for cell in program.cells if cell in definitions)
    is_only_given = definitions and own not in definitions and sources <= given
    if is_only_given and not (problem.variables and is_begun(problem, own)):
        return _not_written(problem)
    in_force = statements_in_force(program, problem.subject)
    code = "\n".join(each.snippet.text for each in in_force)
    code += f"\n{own.source}" if own and problem.is_program else ""
    call, is_stateless = partial(program.call, problem), program.is_stateless(problem.subject)
    verdict = broken_rule(problem, program, in_force) or run_cases(
        program.lab, problem, call, code, is_stateless=is_stateless, secrets=secrets
    )
    if verdict.passed or verdict.status == "unmarked":
        return verdict
    if _is_left_to_others(problem, program, definitions) and not verdict.share:
        return _explain_absence(problem, program, own)
    blamed = _outside_variable(problem, program, verdict) or _blame_set_up(
        problem, program, verdict
    )
    return replace(blamed, share=verdict.share)


def _definitions(problem: Problem, program: LoadedNotebook) -> list[Cell]:
    """The cells that define one of the problem's names, in order."""
    if problem.is_program:
        return []
    statements = [
        s for name in problem.names if program.defines(name) for s in program.defined_by[name]
    ]
    return [program.cell_of(each) for each in sorted(statements, key=lambda each: each.cell)]


def statements_in_force(program: LoadedNotebook, name: str) -> list[Statement]:
    """What a function needs, less the definitions of it that a later one has replaced."""
    needed = program.needs[name]
    replaced = [each for each in needed if name in each.binds and each.declares][:-1]
    if any(name in each.uses and not each.declares for each in needed):
        return needed  # an earlier one may live on under another name
    return [each for each in needed if each not in replaced]


def _own_cell_obstacle(
    problem: Problem, program: LoadedNotebook, own: Cell, definitions: list[Cell]
) -> Verdict | None:
    """An older definition must not hide what is wrong with the problem's own cell."""
    is_latest = definitions and program.cells.index(definitions[-1]) >= program.cells.index(own)
    if is_latest or (problem.has_lines and not is_begun(problem, own)):
        return None
    if fault := parse_cell(own.source).syntax_error:
        return _unreadable(fault)
    if problem.is_program:
        return None
    for statement, fault in program.faults.items():
        if not statement.binds.isdisjoint(problem.names) and program.cell_of(statement) is own:
            return _unloadable(problem, fault)
    return _misspelt(problem, program, [own], cutoff=SIMILAR_ENOUGH)


def _is_left_to_others(problem: Problem, program: LoadedNotebook, definitions: list[Cell]) -> bool:
    """Whether all that was checked is the lab's own code, or the answer to another problem."""
    if problem.has_lines:
        own = own_cell(problem, program.cells)
        is_tried = any(is_students_own(program.lab, problem, cell) for cell in definitions)
        return not (is_tried or is_begun(problem, own) or (not own and not problem.names))
    first = program.lab.namesakes(problem)[0]
    if problem is first or definitions[-1].id == problem.answer_id:
        return False
    return len(definitions) == 1 or definitions[-1].id == first.answer_id


def _explain_absence(problem: Problem, program: LoadedNotebook, own: Cell | None) -> Verdict:
    others = {each.answer_id for each in program.lab.problems if each is not problem}
    cells = [cell for cell in program.cells if cell.id not in others]
    for cell in reversed(cells):
        parsed = parse_cell(cell.source)
        is_a_try = is_begun(problem, cell) and (
            cell is own or any(map(parsed.defines, problem.names))
        )
        if parsed.syntax_error and is_a_try:
            return _unreadable(parsed.syntax_error)
    faulty = [each for each in program.needs[problem.subject] if each in program.faults]
    faulty = [each for each in faulty if program.cell_of(each) in cells]
    if any(not each.binds.isdisjoint(problem.names) for each in faulty):
        causes = [each for each in faulty if each.binds and ANY_NAME not in each.binds]
        return _unloadable(problem, program.faults[causes[0]])  # later ones follow from the first
    misspelt = _misspelt(problem, program, cells, SIMILAR_ENOUGH) or (
        own and _misspelt(problem, program, [own], cutoff=0.5)
    )
    if not misspelt and problem.has_lines and is_begun(problem, own):
        return Verdict("error", f"Your code doesn't define `{problem.names[0]}` yet.")
    return misspelt or _not_written(problem)


def _not_written(problem: Problem) -> Verdict:
    code = f"your code for {problem.label}" if len(problem.names) == 1 else problem.label
    return Verdict("missing", f"Not written yet. Put {code} in the answer cell of {problem.title}.")


def _unreadable(fault: Fault, what: str = "your code") -> Verdict:
    return Verdict("error", f"Python can't read {what}: there is a syntax error.", fault=fault)


def _unloadable(problem: Problem, fault: Fault) -> Verdict:
    status, _ = headline(problem.label, fault)
    is_late = fault.kind == TIMEOUT
    ending = f"didn't finish in {SET_UP_SECONDS:g} seconds" if is_late else "stopped with an error"
    summary = f"A line that {problem.label} depends on {ending}."
    return Verdict(status, summary, fault=fault, timed=is_late)


def _misspelt(
    problem: Problem, program: LoadedNotebook, cells: Sequence[Cell], cutoff: float
) -> Verdict | None:
    lab = program.lab
    for name in (
        problem.names
        if not problem.has_lines
        else filter(lambda n: not program.defines(n), problem.names)
    ):
        is_variable = name in problem.variables
        own = [
            parse_cell(c.source)
            for c in cells
            if not is_variable or is_students_own(lab, problem, c)
        ]
        found = [n for each in own for s in each.statements for n in s.snippet.sets]
        found = found if is_variable else [n for each in own for n in each.function_names]
        written = {
            n.lower(): n for n in found if n not in (*lab.function_names, *lab.variable_names)
        }
        closest = max(cutoff, SIMILAR_ENOUGH * is_variable)
        if close := difflib.get_close_matches(name.lower(), written, n=1, cutoff=closest):
            thing = "variable" if is_variable else "class" if name[0].isupper() else "function"
            summary = f"Your {thing} is called `{written[close[0]]}`, not `{name}`."
            return Verdict(
                "error", summary, diagnosis=MISSPELT_NAME if thing == "function" else None
            )
    return None


def broken_rule(
    problem: Problem, program: LoadedNotebook, in_force: list[Statement]
) -> Verdict | None:
    """Only the answer and what it needs count, so the student's own tests may use anything."""
    if not (problem.banned or problem.required):
        return None
    lab, label = program.lab, opening(problem.label)
    used = set().union(*(each.uses for each in in_force)) | {*problem.names, ANY_NAME}
    statements = [each for each in in_force if not each.binds.isdisjoint(used)]
    if problem.has_lines:
        working = [s for s in program.statements if program.cell_of(s).id == problem.answer_id]
        working = working if problem.is_program else [s for s in in_force if not _only_shows(s)]
        statements = [each for each in statements if each.declares]
        statements += [s for s in working if is_students_own(lab, problem, program.cell_of(s))]
    files = program.setting.files() if FILES in used else {}
    for module in set().union(*(each.imports for each in statements)):
        source = (files.get(f"{module}.py") or b"").decode(errors="replace")
        statements += parse_cell(source).statements
    words = words_used(statements, {*lab.function_names, *lab.variable_names} - set(problem.names))
    for entry in problem.banned:
        if word_of(entry) in words:
            summary = f"{label} uses {quoted(entry)}, which isn't allowed here."
            return Verdict("failed", summary, diagnosis=BANNED_CALL, behaviour=BANNED_CALL.id)
    for entry in problem.required:
        if word_of(entry) not in words:
            summary = f"{label} doesn't use {quoted(entry)}, which this problem asks for."
            return Verdict("failed", summary, diagnosis=LACKS_REQUIRED, behaviour=LACKS_REQUIRED.id)
    return None


def _only_shows(statement: Statement) -> bool:
    return statement.snippet.text.startswith(("print(", "assert ", "display("))


def _outside_variable(
    problem: Problem, program: LoadedNotebook, verdict: Verdict
) -> Verdict | None:
    """As with `def total(number)`, whose body reads the `numbers` of some other cell."""
    if problem.function_name not in program.defined_by:
        return None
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
    name, names = problem.subject, set(problem.names)
    lacks_a_name = verdict.fault is not None and verdict.fault.kind == "NameError"
    faults = {
        each: program.faults[each]
        for each in program.related[name]
        if each in program.faults and each not in program.of_programs
    }
    for statement, fault in faults.items():
        is_its_test = names & statement.uses and not names & statement.binds
        is_needed = statement in program.needs[name] and not is_its_test
        makes_a_variable = program.cell_of(statement).id == name and not problem.functions
        if is_needed and (fault.kind == TIMEOUT or lacks_a_name or makes_a_variable):
            return _unloadable(problem, fault)
    used = set().union(*(statement.uses for statement in program.needs[name])) - names
    for cell in program.cells if lacks_a_name else ():
        parsed = parse_cell(cell.source)
        if parsed.syntax_error and (helpers := used.intersection(parsed.function_names)):
            return _unreadable(parsed.syntax_error, f"the cell with `{min(helpers)}`")
    if late := [fault for fault in faults.values() if fault.kind == TIMEOUT]:
        note = f"The line `{late[0].code}` didn't finish, and {problem.label} may depend on it."
        return replace(verdict, notes=(*verdict.notes, note), timed=True)
    return verdict

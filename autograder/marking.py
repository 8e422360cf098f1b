"""Marks a whole notebook. `check`, `grade` and nbgrader all come through here."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from autograder.answers import recover_code
from autograder.documents import Cell
from autograder.examiner import examine, mentions_definition, without_later_definitions
from autograder.problem import Lab, Problem
from autograder.program import Program, StartRunner
from autograder.recall import Recall
from autograder.verdict import Verdict
from wordle_panel.runtime.statements import Statement, parse_cell

MOST_EARLIER_TRIES = 3
MOST_SKIPPED_LINES = 10
DISRUPTIVE = {"input", "exit", "quit", "get_ipython"}  # the last is what a magic turns into


@dataclass(frozen=True)
class Marking:
    verdicts: dict[str, Verdict]  # by problem id
    code: dict[str, str]  # by problem id: the cells that were judged
    notes: list[str]  # what was repaired or assumed


def mark_cells(
    lab: Lab,
    cells: Sequence[Cell],
    start: StartRunner,
    problems: Sequence[Problem] = (),
    recall: Recall | None = None,
) -> Marking:
    """Mark the given problems, or all of them."""
    problems = problems or lab.problems
    code, notes = recover_code(lab, cells)
    marking = Marking({}, {}, notes)
    names = list(dict.fromkeys(problem.function_name for problem in problems))
    with closing(Program(lab, code, names, start)) as program:
        for problem in problems:
            marking.verdicts[problem.id], judged = _mark(problem, program, recall)
            marking.code[problem.id] = _code_of(problem, program, judged)
        notes += _skipped_work(program)
    return marking


def _mark(
    problem: Problem, program: Program, recall: Recall | None
) -> tuple[Verdict, Sequence[Cell]]:
    """A try at a later problem that replaces this one's function must cost nothing here."""
    final = examine(problem, program, recall)
    if final.passed or problem is program.lab.namesakes(problem)[-1]:
        return final, program.cells
    tries = []
    for cell in _earlier_answers(problem, program):
        cells = without_later_definitions(program.cells, problem.function_name, cell)
        with closing(program.alone(problem.function_name, cells)) as earlier:
            verdict = examine(problem, earlier, recall)
        if verdict.passed:
            note = f"A later `{problem.function_name}` doesn't pass, so this earlier one counts."
            return replace(verdict, notes=(note,)), cells
        tries.append((verdict, cells))
    return max([*tries, (final, program.cells)], key=lambda each: each[0].credit)


def _earlier_answers(problem: Problem, program: Program) -> list[Cell]:
    name = problem.function_name
    defining = [cell for cell in program.cells if mentions_definition(cell, name)]
    replaced = defining[:-1]
    own = [cell for cell in replaced if cell.id == problem.answer_id]
    if not own:
        return replaced[::-1][:MOST_EARLIER_TRIES]
    later_ids = {each.answer_id for each in program.lab.namesakes(problem)} - {problem.answer_id}
    before_later = [cell for i, cell in enumerate(replaced) if defining[i + 1].id in later_ids]
    return list(dict.fromkeys([*own, *before_later]))[:MOST_EARLIER_TRIES]


def _code_of(problem: Problem, program: Program, cells: Sequence[Cell]) -> str:
    """The cell with the judged definition, the problem's own cell, and the helpers they use."""
    name = problem.function_name
    defining = [cell for cell in cells if parse_cell(cell.source).defines(name)]
    needed = {program.cell_of(each) for each in program.needs[name]}
    shown = [
        cell
        for cell in cells
        if cell in defining[-1:]
        or cell.id == problem.answer_id
        or (cell in needed and cell not in defining and not cell.id.endswith("-answer"))
    ]
    return "\n\n".join(cell.source.strip("\n") for cell in dict.fromkeys(shown))


def _skipped_work(program: Program) -> list[str]:
    notes = [
        f"The line `{fault.code or _first_line(each)}` was skipped ({fault.kind})."
        for each, fault in program.faults.items()
    ]
    needed = set().union(*program.needs.values())
    for statement in program.statements:
        if statement not in needed and _could_disrupt(statement):
            line = _first_line(statement)
            notes.append(f"`{line}` was not run, because no answer depends on it.")
    return list(dict.fromkeys(notes))[:MOST_SKIPPED_LINES]


def _could_disrupt(statement: Statement) -> bool:
    """Other scratch code is skipped too, but every notebook has some, so it isn't worth a note."""
    is_risky = statement.snippet.text.startswith(("while", "raise")) or statement.uses & DISRUPTIVE
    return bool(is_risky) and not statement.declares


def _first_line(statement: Statement) -> str:
    """As the student typed it, even if it is a magic."""
    lines = statement.snippet.cell_source.split("\n")[statement.snippet.first_line - 1 :]
    return "".join(lines[:1]).strip()[:80]

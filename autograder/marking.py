"""Marks a whole notebook. `check`, `grade` and nbgrader all come through here."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from autograder.answers import recover_code
from autograder.documents import Cell
from autograder.examiner import examine, examine_cells, without_later_definitions
from autograder.problem import Lab, Problem
from autograder.program import Program, StartRunner
from autograder.verdict import Verdict
from wordle_panel.runtime.statements import parse_cell

MOST_EARLIER_TRIES = 3


@dataclass(frozen=True)
class Marking:
    verdicts: dict[str, Verdict]  # by problem id
    code: dict[str, str]  # by problem id: the cells that were judged
    notes: list[str]  # what was repaired or assumed


def mark_cells(
    lab: Lab, cells: Sequence[Cell], start: StartRunner, problems: Sequence[Problem] = ()
) -> Marking:
    """Mark the given problems, or all of them."""
    problems = problems or lab.problems
    code, notes = recover_code(lab, cells)
    marking = Marking({}, {}, notes)
    names = list(dict.fromkeys(problem.function_name for problem in problems))
    with closing(Program(lab, code, names, start)) as program:
        for problem in problems:
            marking.verdicts[problem.id], judged = _mark(problem, program, start)
            marking.code[problem.id] = _code_of(problem, program, judged)
        notes += _skipped_work(program)
    return marking


def _mark(problem: Problem, program: Program, start: StartRunner) -> tuple[Verdict, Sequence[Cell]]:
    """A try at a later problem that replaces this one's function must cost nothing here."""
    final = examine(problem, program, start)
    if final.passed or problem is program.lab.namesakes(problem)[-1]:
        return final, program.cells
    tries = []
    for cell in _earlier_answers(problem, program):
        cells = without_later_definitions(program.cells, problem.function_name, cell)
        verdict = examine_cells(problem, program.lab, cells, start)
        if verdict.passed:
            note = f"A later `{problem.function_name}` doesn't pass, so this earlier one counts."
            return replace(verdict, notes=(note,)), cells
        tries.append((verdict, cells))
    return max([*tries, (final, program.cells)], key=lambda each: each[0].credit)


def _earlier_answers(problem: Problem, program: Program) -> list[Cell]:
    name = problem.function_name
    defining = [
        cell
        for cell in program.cells
        if (parsed := parse_cell(cell.source)).defines(name) or parsed.binds(name)
    ]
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
        f"The line `{fault.code or each.snippet.text[:80]}` was skipped ({fault.kind})."
        for each, fault in program.faults.items()
    ]
    needed = set().union(*program.needs.values())
    unneeded = [each for each in program.statements if not each.declares and each not in needed]
    if scratch := sum("wordle_lab" not in each.uses for each in unneeded):
        notes.append(f"Statements that no answer depends on were not run: {scratch}.")
    return notes

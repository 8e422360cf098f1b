"""The ways to read a notebook, in the order in which they are tried.

An answer passes if it is right after Run All, which comes first. The others can only add marks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.loaded import LoadedNotebook
from autograder.notebook.ownership import is_begun, is_students_own, own_cell, section
from autograder.notebook.repairs import Recovered

MOST_EARLIER_TRIES = 3
MOST_OTHER_CELLS = 12
FOUND_ELSEWHERE = "This checked the code in another cell than the problem's own."


class Reading(NamedTuple):
    cells: Sequence[Cell]
    note: str = ""  # for the student, if this is the one that passes
    is_a_try: bool = True  # at this problem, so that its failure is worth showing too


def other_readings(
    lab: Lab, problem: Problem, recovered: Recovered, run_all: LoadedNotebook
) -> Iterator[Reading]:
    """Those after Run All."""
    cells = recovered.cells
    if problem.is_program:
        yield from _with_another_program(lab, problem, cells)
    elif problem.has_lines:
        yield from _stopping_early(lab, problem, run_all)
    else:
        yield from with_an_earlier_function(lab, problem, cells)
    if len(recovered.readable) < len(cells):
        yield Reading(recovered.readable, is_a_try=False)


def with_an_earlier_function(lab: Lab, problem: Problem, cells: list[Cell]) -> Iterator[Reading]:
    """A try at a later problem that replaces this one's function must cost nothing here."""
    name, namesakes = problem.function_name, lab.namesakes(problem)
    if problem is namesakes[-1]:
        return
    defining = [cell for cell in cells if mentions_definition(cell, name)]
    replaced = defining[:-1]
    if own := [cell for cell in replaced if cell.id == problem.answer_id]:
        other_ids = {each.answer_id for each in namesakes} - {problem.answer_id}
        before_other = [c for i, c in enumerate(replaced) if defining[i + 1].id in other_ids]
        candidates = list(dict.fromkeys([*own, *before_other]))
    else:
        candidates = replaced[::-1]
    for last in candidates[:MOST_EARLIER_TRIES]:
        end = max(i for i, cell in enumerate(cells) if cell is last) + 1
        note = f"A later `{name}` doesn't pass, so this earlier one counts."
        yield Reading(cells[:end] + [c for c in cells[end:] if c not in defining], note)


def _stopping_early(lab: Lab, problem: Problem, run_all: LoadedNotebook) -> Iterator[Reading]:
    """Later cells may use a name again, or change its value, as the lab's own often do."""
    cells = list(run_all.cells)
    bearing = {each.cell for each in run_all.swaying(problem.subject)}
    if own := own_cell(problem, cells):
        ends = [*section(lab, problem, cells)[-1:], max(i for i, c in enumerate(cells) if c is own)]
    else:
        ends = [
            i
            for i, cell in enumerate(cells)
            if any(map(parse_cell(cell.source).binds, problem.names))
        ]
        ends.reverse()
    last_bearing = dict.fromkeys(max((i for i in bearing if i <= end), default=end) for end in ends)
    for end in [each for each in last_bearing if each < max(bearing, default=0)][
        :MOST_EARLIER_TRIES
    ]:
        yield Reading(cells[: end + 1])


def _with_another_program(lab: Lab, problem: Problem, cells: list[Cell]) -> Iterator[Reading]:
    """A program has no name to go by. It may be in a new cell, or split over several."""
    own, near = own_cell(problem, cells), section(lab, problem, cells)
    spare = spare_cells(lab, problem, cells)
    is_lost = not is_begun(problem, own)

    def reading(positions: list[int], is_a_try: bool) -> Reading:
        source = "\n".join(cells[i].source for i in positions)
        kept = [
            replace(cell, id=problem.answer_id, source=source) if i == positions[-1] else cell
            for i, cell in enumerate(cells)
            if i == positions[-1] or (i not in positions and cell.id != problem.answer_id)
        ]
        return Reading(kept, FOUND_ELSEWHERE * bool(own), is_a_try and is_lost)

    likeliest = sorted(spare, key=lambda i: (i not in near, -i))
    for position in (
        likeliest[:MOST_OTHER_CELLS] if is_lost else filter(near.__contains__, likeliest)
    ):
        yield reading([position], position in near or not near)
    pieces = [i for i in near or spare if i in spare or (cells[i] is own and not is_lost)]
    if len(pieces) > 1:
        yield reading(pieces, is_a_try=False)


def spare_cells(lab: Lab, problem: Problem, cells: Sequence[Cell]) -> list[int]:
    """The positions of the student's code that isn't known to be any problem's answer."""
    own = own_cell(problem, cells)
    return [
        position
        for position, cell in enumerate(cells)
        if cell is not own and is_students_own(lab, problem, cell) and is_begun(problem, cell)
    ]


def mentions_definition(cell: Cell, name: str) -> bool:
    parsed = parse_cell(cell.source)
    return parsed.binds(name) or parsed.defines(name)

"""Decides which of a live notebook's cells a click on Check is about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.documents import Cell
from autograder.examiner import mentions_definition, without_later_definitions
from autograder.problem import Lab, Problem
from wordle_panel.runtime.statements import parse_cell

UNNAMED = "unnamed-"  # starts the id that we give a cell which was run without one


def cells_on_screen(
    lab: Lab, problem: Problem, screen: Sequence[Cell], ran: Mapping[str, str], origin: str | None
) -> list[Cell]:
    """The page as it is now, with the last word going to the function that is in use.

    `ran` holds each cell's source as it was last run, and `origin` is the cell that made the
    function in use. The problem's own cell takes over if it holds code that hasn't been run,
    and so does the definition that grading would take.
    """
    cells = list(screen)
    if origin and origin.startswith(UNNAMED) and origin in ran:  # typed into a console, say
        cells.append(Cell(origin, ran[origin], "code"))
    by_id = {cell.id: cell for cell in cells}
    name = problem.function_name
    own, in_use = by_id.get(problem.answer_id), by_id.get(origin or "")
    if in_use and not mentions_definition(in_use, name):
        in_use = None
    namesakes = lab.namesakes(problem)
    last = next((cell for cell in reversed(cells) if mentions_definition(cell, name)), None)
    if problem is namesakes[-1] and last and ran.get(last.id) != last.source:
        return cells
    if own and _is_attempted(own, name):
        earlier_ids = [each.answer_id for each in namesakes[: namesakes.index(problem)]]
        if not in_use or ran.get(own.id) != own.source or in_use.id in earlier_ids:
            in_use = own
    return without_later_definitions(cells, name, in_use) if in_use else cells


def cells_as_run(
    problem: Problem, ran: Mapping[str, str], latest_first: Sequence[str]
) -> list[Cell]:
    """Where the page can't be read: the cells that were run, up to the latest try at a problem."""
    cells = {cell_id: Cell(cell_id, source, "code") for cell_id, source in ran.items()}
    name = problem.function_name
    latest = next(
        (cells[each] for each in latest_first if mentions_definition(cells[each], name)), None
    )
    if latest is None:
        return list(cells.values())
    kept = without_later_definitions(list(cells.values()), name, latest)
    if not parse_cell(latest.source).syntax_error:
        return kept
    # As the problem's own cell, its syntax error can't hide behind an older definition.
    return [*kept, replace(latest, id=problem.answer_id)]


def _is_attempted(cell: Cell, name: str) -> bool:
    parsed = parse_cell(cell.source)
    return bool(parsed.syntax_error or parsed.function_names) or parsed.binds(name)

"""Recovers a student's code from a notebook that has had accidents, and notes each repair."""

import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from typing import NamedTuple

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.ownership import CHECK_CALL, is_students_own

BUILTIN_NAMES = frozenset(vars(builtins))
FENCED = re.compile(r"^```\w*\n(.*?)^```", re.M | re.S)
TOP_LEVEL_DEFINITION = re.compile(r"^(?:@.*\n)*def +(\w+)", re.M)


class Recovered(NamedTuple):
    cells: list[Cell]  # to treat as the student's program
    readable: list[Cell]  # the same, less those that Jupyter wouldn't have run
    notes: list[str]  # what an instructor should know of them


def recover_code(lab: Lab, cells: Sequence[Cell]) -> Recovered:
    notes: list[str] = []
    code: list[Cell] = []
    was_run: list[bool] = []
    for cell in cells:
        if cell.kind == "code":
            pieces = _split_by_answer(lab, cell)
            code += pieces
            was_run += [len(pieces) == 1 or not parse_cell(cell.source).syntax_error] * len(pieces)
        elif recovered := _code_in_markdown(lab, cell, cells):
            code.append(recovered)
            was_run.append(False)
            notes.append("An answer was in a Markdown cell, and was read as code.")
    code = _label_answers(lab, code)
    notes += _oddities(lab, code)
    return Recovered(code, list(compress(code, was_run)), list(dict.fromkeys(notes)))


def _code_in_markdown(lab: Lab, cell: Cell, cells: Sequence[Cell]) -> Cell | None:
    if any(cell.id == each.answer_id and each.has_lines for each in lab.problems):
        source = "\n".join(FENCED.findall(cell.source)) or cell.source
        return (
            None if parse_cell(source).syntax_error else replace(cell, source=source, kind="code")
        )
    if (
        "def " not in cell.source
        or "</details>" in cell.source
        or cell.id.endswith(("-solution", "-text"))
    ):
        return None  # the collapsed reference solutions are Markdown too
    if any(cell.id == each.answer_id for each in lab.problems if each.is_manual):
        return None
    source = "\n".join(FENCED.findall(cell.source)) or cell.source
    parsed = parse_cell(source)
    names = set(parsed.function_names).intersection(lab.function_names)
    if any(cell.id == problem.answer_id for problem in lab.problems):
        rivals = [each for each in cells if not each.id.endswith("-answer")]
        names = names if parsed.syntax_error else set(parsed.function_names)
    else:
        rivals = list(cells)
    for name in names:
        written = sum(
            each.kind == "code" and parse_cell(each.source).defines(name) for each in rivals
        )
        stubs = sum(_has_stub(each, name) for each in rivals if each.kind == "code")
        slots = sum(name in problem.names for problem in lab.problems)
        if written == 0 or (rivals == list(cells) and written + stubs < slots):
            return replace(cell, source=source, kind="code")
    return None


def _has_stub(cell: Cell, name: str) -> bool:
    return any(each.is_stub and name in each.binds for each in parse_cell(cell.source).statements)


def _split_by_answer(lab: Lab, cell: Cell) -> list[Cell]:
    """Cut a cell or a script that holds several answers, so that a typo costs only one of them."""
    definitions = list(TOP_LEVEL_DEFINITION.finditer(cell.source))
    called = {each.function_name for each in lab.problems if not each.has_lines}
    is_program = any(each.is_program and cell.id in ("", each.answer_id) for each in lab.problems)
    if is_program or sum(found[1] in called for found in definitions) < 2:
        return [cell]
    parsed = parse_cell(cell.source)
    if parsed.syntax_error:
        first_lines = [cell.source.count("\n", 0, found.start()) for found in definitions]
    elif cell.id.endswith("-answer"):
        return [cell]
    else:
        first_lines = [each.snippet.first_line - 1 for each in parsed.statements if each.declares]
    source = parsed.statements[0].snippet.cell_source if parsed.statements else cell.source
    lines = source.split("\n")
    cuts = pairwise(sorted({0, *first_lines, len(lines)}))
    return [Cell("", "\n" * start + "\n".join(lines[start:end]), "code") for start, end in cuts]


def _label_answers(lab: Lab, cells: list[Cell]) -> list[Cell]:
    """Where ids were lost, a problem's cell is the first that defines it before its Check cell."""
    labelled = list(cells)
    unlabelled = {each.id: each for each in lab.problems}
    for problem in lab.problems:
        if any(cell.id == problem.answer_id for cell in cells):
            del unlabelled[problem.id]
    section_start = 0
    for position, cell in enumerate(cells):
        if not (found := CHECK_CALL.search(cell.source)):
            continue
        if owner := unlabelled.pop(found[1], None):
            above = range(section_start, position)
            for i in reversed(above) if owner.is_program or not owner.names else above:
                if _looks_like_answer(lab, owner, cells[i]):
                    labelled[i] = replace(cells[i], id=owner.answer_id)
                    break
        section_start = position + 1
    return labelled


def _looks_like_answer(lab: Lab, problem: Problem, cell: Cell) -> bool:
    parsed = parse_cell(cell.source)
    if cell.id.endswith("-answer") or not is_students_own(lab, problem, cell):
        return False
    if problem.is_program or not problem.names:
        return bool(cell.source.strip())
    return any(parsed.defines(n) or parsed.binds(n) or _has_stub(cell, n) for n in problem.names)


def _oddities(lab: Lab, cells: Sequence[Cell]) -> Iterator[str]:
    parsed = [parse_cell(cell.source) for cell in cells]
    if broken := sum(each.syntax_error is not None for each in parsed):
        yield f"Cells with a syntax error were left out: {broken}."
    has_answer_cells = any(cell.id.endswith("-answer") for cell in cells)
    for name in lab.function_names:
        owners = [problem.answer_id for problem in lab.problems if name in problem.names]
        defining = [cell for cell, each in zip(cells, parsed, strict=True) if each.defines(name)]
        if len(defining) > len(owners):
            yield f"`{name}` is defined in {len(defining)} cells. The last one counts."
        elif defining and has_answer_cells and defining[-1].id not in owners:
            yield f"`{name}` was found outside its answer cell."

    statements = [statement for each in parsed for statement in each.statements]
    called = set().union(*(each.calls for each in statements if each.declares))
    functions = {name for each in parsed for name in each.function_names}
    declared = {name for each in statements if each.declares for name in each.binds}
    reserved = lab.provided.keys() | (functions & set(lab.function_names))
    reserved |= called & (declared | BUILTIN_NAMES)
    for statement in statements:
        if not statement.declares and "lambda" not in statement.snippet.text:
            for name in sorted(statement.binds & reserved):
                yield f"`{name}` is reused as a variable."

"""The student's code for one problem, as it is and with edits."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from autograder.exercises.problem import Problem
from autograder.lines.code import Code, Edit
from autograder.lines.expressions import expression_edits
from autograder.lines.statements import statement_edits
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.find_answer import statements_in_force
from autograder.notebook.loaded import LoadedNotebook
from autograder.notebook.ownership import is_students_own, own_cell
from autograder.running.requests import Snippet

MOST_LINES = 200  # in one piece; there would be no time to try the edits of a longer one

Draft = tuple[str, ...]  # the text of each piece


class Piece(NamedTuple):
    """What is edited as a whole: a top-level statement, or a cell that does its work as it runs."""

    cell: Cell
    snippet: Snippet
    is_whole_cell: bool = False

    def snippets(self, text: str) -> list[Snippet]:
        """They go by the unedited cell, as that is what the student's process has loaded."""
        if not self.is_whole_cell:
            return [Snippet(self.snippet.cell_source, self.snippet.first_line, text)]
        source, statements = self.snippet.cell_source, parse_cell(text).statements
        return [each.snippet._replace(cell_source=source) for each in statements]


def pieces_of(problem: Problem, loaded: LoadedNotebook) -> list[Piece]:
    """The student's own code that the answer needs, but for their answers to other problems."""
    own, pieces = own_cell(problem, loaded.cells), []
    whole = own if problem.is_program or problem.variables else None
    others = set(loaded.lab.function_names) - set(problem.names)
    for each in [] if problem.is_program else statements_in_force(loaded, problem.subject):
        cell = loaded.cell_of(each)
        is_own = is_students_own(loaded.lab, problem, cell) and others.isdisjoint(each.binds)
        if cell is not whole and (is_own or not each.binds.isdisjoint(problem.names)):
            pieces.append(Piece(cell, each.snippet))
    if whole and (parsed := parse_cell(whole.source)).statements:
        source = parsed.statements[0].snippet.cell_source
        pieces.append(Piece(whole, Snippet(source, 1, parsed.python), is_whole_cell=True))
    return pieces


def unedited(pieces: Sequence[Piece]) -> Draft:
    return tuple(each.snippet.text + "\n" for each in pieces)


def snippets_of(draft: Draft, pieces: Sequence[Piece]) -> tuple[Snippet, ...]:
    pairs = zip(pieces, draft, strict=True)
    return tuple(snippet for piece, text in pairs for snippet in piece.snippets(text))


def edits_of(text: str, outside: Collection[str]) -> Iterator[Edit]:
    if text.count("\n") > MOST_LINES:
        return
    code = Code(text, outside)
    for node in code.nodes:
        if isinstance(node, ast.stmt):
            yield from statement_edits(code, node)
        elif isinstance(node, ast.expr):
            yield from expression_edits(code, node)


def cells_with(draft: Draft, pieces: Sequence[Piece], cells: Sequence[Cell]) -> list[Cell]:
    """The notebook, as it would be with these edits."""
    sources: dict[int, str] = {}
    for piece, text in reversed(list(zip(pieces, draft, strict=True))):  # so that no line shifts
        old, skipped = piece.snippet.text, piece.snippet.first_line - 1
        if text != old + "\n":
            source = sources.get(id(piece.cell), parse_cell(piece.cell.source).python)
            *above, rest = source.split("\n", skipped)
            sources[id(piece.cell)] = "\n".join([*above, rest.replace(old, text[:-1], 1)])
    return [replace(c, source=sources[id(c)]) if id(c) in sources else c for c in cells]

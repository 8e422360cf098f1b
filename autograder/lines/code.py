"""A piece of code as both text and tree. Edits splice the text, so the rest stays as typed."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from autograder.lines.slips import Slip

Located = ast.expr | ast.stmt | ast.arg
Loop = ast.For | ast.While
TIGHT = ast.Name | ast.Constant | ast.Call | ast.Subscript | ast.Attribute | ast.List


class Edit(NamedTuple):
    slip: Slip
    cost: float  # how unlikely a slip it is: 2 is commonplace, and each step up halves the odds
    line: int  # the one to look at, counted within the piece; 0 for where the failing run ends
    start: int
    end: int
    new: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]


class Code:
    def __init__(self, text: str, outside: Collection[str]) -> None:
        """`outside` holds the names that the rest of the notebook and the lab define."""
        self.text = text
        self.outside = outside
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.tree = ast.parse(text)
        self.lines = text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))
        self.nodes = list(ast.walk(self.tree))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def _offset(self, line: int, column: int) -> int:
        before = self.lines[line - 1].encode()[:column]  # the tree counts columns in bytes
        return self._starts[line - 1] + len(before.decode(errors="ignore"))

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(last_line(node), node.end_col_offset or 0)

    def end_of_line(self, line: int) -> int:
        return self._starts[min(line, len(self.lines))] - 1

    def __getitem__(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def tight(self, node: ast.expr) -> str:
        """Its text, safe to put beside any operator."""
        return self[node] if isinstance(node, TIGHT) else f"({self[node]})"

    def replace(self, node: Located, slip: Slip, cost: float, *texts: str) -> Iterator[Edit]:
        """One edit for each text that could stand in a node's place."""
        for text in texts:
            yield Edit(slip, cost, node.lineno, self.start(node), self.end(node), text)

    def replace_sign(
        self, left: Located, right: Located, slip: Slip, cost: float, *signs: str
    ) -> Iterator[Edit]:
        """The same for the operator between two nodes."""
        gap = re.compile(r"(?:is +not|not +in|[^\s()\\]+)")
        if found := gap.search(self.text, self.end(left), self.start(right)):
            for sign in signs:
                spaced = f" {sign} " if sign[0].isalpha() and not found[0].isalpha() else sign
                yield Edit(slip, cost, last_line(left), *found.span(), spaced)

    def rewrite(
        self, first: int, last: int, lines: list[str], slip: Slip, cost: float, shown: int
    ) -> Edit:
        """Whole lines in place of others. They are inserted if `last` is just before `first`."""
        start, end = self._starts[first - 1], self._starts[last]
        return Edit(slip, cost, shown, start, end, "".join(f"{line}\n" for line in lines))

    def between(self, first: int, last: int) -> list[str]:
        return self.lines[first - 1 : last]

    def indent(self, node: ast.stmt) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def moved(self, first: ast.stmt, last: ast.stmt, indent: str) -> list[str]:
        """The lines of some statements, at another depth."""
        lines, old = self.between(first.lineno, last_line(last)), self.indent(first)
        return [indent + line.removeprefix(old) if line.strip() else line for line in lines]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What a node stands in, from the inside out."""
        while node in self.parent:
            yield (node := self.parent[node])

    def scope(self, node: ast.AST) -> ast.AST:
        return next((n for n in self.around(node) if isinstance(n, ast.FunctionDef)), self.tree)

    def variables(self, node: ast.AST) -> list[str]:
        """The parameters and variables of the function that a node is in."""
        return self._variables[self.scope(node)]

    def parameters(self, node: ast.AST) -> list[str]:
        scope = self.scope(node)
        return [each.arg for each in scope.args.args] if isinstance(scope, ast.FunctionDef) else []

    @cached_property
    def _variables(self) -> dict[ast.AST, list[str]]:
        scopes = [n for n in self.nodes if isinstance(n, ast.FunctionDef | ast.Module)]
        return {scope: list(dict.fromkeys(_bound_in(scope))) for scope in scopes}

    @cached_property
    def indexes(self) -> list[str]:
        """All that stands in square brackets somewhere, but for slices."""
        found = [node.slice for node in self.nodes if isinstance(node, ast.Subscript)]
        return list(dict.fromkeys(self[n] for n in found if not isinstance(n, ast.Slice)))

    @cached_property
    def defined(self) -> set[str]:
        declared = ast.FunctionDef | ast.ClassDef | ast.alias
        named = [node for node in self.nodes if isinstance(node, declared)]
        own = {getattr(node, "asname", None) or node.name for node in named}
        return {*own, *self._variables[self.tree], *self.outside}


def _bound_in(scope: ast.AST) -> Iterator[str]:
    for node in ast.walk(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def last_line(node: Located) -> int:
    return node.end_lineno or node.lineno

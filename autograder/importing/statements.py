"""An assignment's code as one list of statements, and what each of them relies on."""

import ast
import builtins
import re
import unittest
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autograder.importing.assignment import Answer, Assignment, Code, Piece, Region, Test
from autograder.notebook.cells import CHANGING, Statement, parse_cell

COMPARED = "_compared"  # wraps an expression that must give what it gives for the solution
NOSE_IMPORT = re.compile(r"^([ \t]*)from nose\.tools import (\([^)]*\)|.*)", re.M)
NOSE_SHORTHANDS = {"eq_": "assert_equal", "ok_": "assert_true"}
NOSE_EQUALS = ("assert_equal", "assert_equals", "eq_")
UNITTEST_CASE = "unittest.TestCase()"
CONSTANT_NAMES = {"math", "set", "frozenset", "dict", "list", "tuple", "range", "float", "sorted"}
CONSTANT_NAMES |= {name for name, each in vars(builtins).items() if isinstance(each, type)}


class Equation(NamedTuple):
    got: str
    expected: str


@dataclass(frozen=True, eq=False)
class Line:
    """One statement, however many lines it takes."""

    piece: Piece
    statement: Statement
    is_hidden: bool = False

    @property
    def text(self) -> str:
        return self.statement.snippet.text

    @cached_property
    def node(self) -> ast.stmt:
        return ast.parse(self.text).body[0]

    @cached_property
    def _loop_names(self) -> set[str]:
        loops = [each for each in ast.walk(self.node) if isinstance(each, ast.comprehension)]
        return {name.id for each in loops for name in _names_in(each.target)}

    @cached_property
    def binds(self) -> frozenset[str]:
        return self.statement.binds - self._loop_names

    @cached_property
    def reads(self) -> frozenset[str]:
        """The names that it takes from above: not those that it sets first, as a loop does."""
        updated = [each.target for each in ast.walk(self.node) if isinstance(each, ast.AugAssign)]
        names = [
            (each.lineno, isinstance(each.ctx, ast.Store) and each not in updated, each.id)
            for each in _names_in(self.node)
        ]
        is_set_first = {name: is_set for _, is_set, name in sorted(names, reverse=True)}
        own = {name for name in self.binds if is_set_first.get(name)}
        return self.statement.uses - own - self._loop_names

    @cached_property
    def changes(self) -> frozenset[str]:
        """The names whose objects it may change in place."""
        changed = set(self.statement.alters)
        for node in () if self.statement.declares else ast.walk(self.node):
            match node:
                case ast.Call(ast.Attribute(ast.Name(name))):
                    changed.add(name)
                case ast.Call(ast.Name(tool) | ast.Attribute(attr=tool), [ast.Name(name), *_]):
                    is_for_effect = isinstance(self.node, ast.Expr) and self.node.value is node
                    if tool in CHANGING or (is_for_effect and not tool.startswith("assert")):
                        changed |= {name} if tool != "print" else set()
        return frozenset(changed)

    @cached_property
    def quoted(self) -> set[str]:
        """What it may look up by name, as in `"total" in dir()`."""
        constants = [each.value for each in ast.walk(self.node) if isinstance(each, ast.Constant)]
        looks_up = not self.reads.isdisjoint(["dir", "globals", "locals", "vars", "env"])
        return {each for each in constants if isinstance(each, str) and looks_up}

    @property
    def is_from_nose(self) -> bool:
        return UNITTEST_CASE in self.text or self.text == "import unittest"


def _names_in(node: ast.AST) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name)]


def lines_of(assignment: Assignment) -> list[Line]:
    lines = []
    for piece in assignment.pieces:
        for code, is_hidden in code_of(piece):
            lines += [Line(piece, each, is_hidden) for each in parse_cell(code).statements]
    return lines


def code_of(piece: Piece) -> list[Region]:
    match piece:
        case Code(source=code) | Answer(solution=code):
            return [Region(without_nose(code), False)]
        case Test(regions=regions):
            runs = [Region(without_nose(code), is_hidden) for code, is_hidden in regions]
            if any(parse_cell(code).syntax_error for code, _ in runs):  # hidden within a block
                return [Region("\n".join(code for code, _ in runs), any(h for _, h in runs))]
            return runs
    return []


def without_nose(code: str) -> str:
    """nose no longer runs on today's Python. Its assertions were unittest's under other names."""

    def bindings(found: re.Match[str]) -> str:
        lines = ["import unittest"]
        for name, alias in re.findall(r"(\w+)(?: +as +(\w+))?", found[2].partition("#")[0]):
            words = NOSE_SHORTHANDS.get(name, name).replace("equals", "equal")
            method = re.sub("_(.)", lambda letter: letter[1].upper(), words)
            if not hasattr(unittest.TestCase, method):
                return found[0]
            lines.append(f"{alias or name} = {UNITTEST_CASE}.{method}")
        return "\n".join(found[1] + each for each in lines) if lines[1:] else found[0]

    return NOSE_IMPORT.sub(bindings, code)


def equation_in(line: Line, from_nose: Iterable[str]) -> Equation | None:
    """The two sides of a test such as `assert f(3) == 9`, where one is a constant."""
    is_doctest = isinstance(line.piece, Test) and line.piece.output in ("True", "np.True_")
    match line.node:
        case ast.Assert(ast.Compare(left, [ast.Eq()], [right])):
            pass
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])) if is_doctest:
            pass
        case ast.Expr(ast.Call(ast.Name(name), [left, right, *_])) if name in NOSE_EQUALS:
            if name not in from_nose:
                return None
        case _:
            return None
    for got, expected in (left, right), (right, left):
        if _is_constant(expected) and not _is_constant(got):
            return Equation(ast.unparse(got), ast.unparse(expected))
    return None


def _is_constant(node: ast.expr) -> bool:
    return all(each.id in CONSTANT_NAMES for each in _names_in(node))


def behind(
    names: Iterable[str], above: Sequence[Line], follows: Callable[[Line], bool]
) -> Iterator[Line]:
    """The lines that made these names what they are, from the nearest up.

    Only for the lines that it `follows` does it go on to what those read.
    """
    wanted = set(names)
    modules = {name for each in above if each.statement.declares for name in each.binds}
    for line in reversed(above):
        seeds = "seed" in line.statement.attributes and not line.statement.declares
        changed = line.changes if seeds else line.changes - modules
        if wanted & line.binds or wanted & changed:
            yield line
            wanted -= line.binds
            wanted |= line.reads if follows(line) else set()


def free_names(lines: Iterable[Line]) -> set[str]:
    """The names that some lines read before they set them."""
    free: set[str] = set()
    own: set[str] = set()
    for line in lines:
        free |= (line.reads | line.quoted) - own
        own |= line.binds
    return free

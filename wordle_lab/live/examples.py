"""Students' code as the whole room may see it. It is parsed here, and never run.

No list could hold every name that gives a student away. So this keeps the words that Python and
the lab supply, and replaces all others.
"""

import ast
import builtins
import collections
import itertools
import math
import random
import re
import string
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import parse_cell
from autograder.notebook.dependencies import Dependencies
from wordle_lab.live.room import Trouble

MOST_TRIED = 20
MOST_LINES = 30
LONGEST_NUMBER = 4  # characters; a longer one could be a student's id
HIDDEN_TEXT = "…"
PLAIN_TEXT = re.compile(rf"[\s{re.escape(string.punctuation)}]*|[ -~]")  # it spells nothing
COUNTERS = {"_", "i", "j", "k", "n"}
TOOLS = (
    builtins,
    collections,
    itertools,
    math,
    random,
    string,
    str,
    list,
    set,
    collections.Counter,
)
PYTHONS_WORDS = {
    *(word for tool in TOOLS for word in dir(tool)),
    *sys.stdlib_module_names,
    *("default", "end", "key", "sep", "start"),  # keyword arguments
}


def example_of(lab: Lab, trouble: Trouble) -> str:
    """The code of whoever has had the trouble longest, so that it seldom changes on the screen."""
    for student in trouble.students[:MOST_TRIED]:
        check = student.attempts[trouble.problem.id].latest
        if check and (code := anonymous(check.code, student.name, lab, trouble.problem)):
            return code
    return ""


@lru_cache(maxsize=256)
def anonymous(code: str, author: str, lab: Lab, problem: Problem) -> str:
    """The answer and what it needs. Empty if the code doesn't parse or wouldn't fit."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = _WithoutRemarks().visit(ast.parse(_needed(code, lab, problem)))
        _Disguise(tree, author, lab, problem).put_on(tree)
        text = ast.unparse(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
    return text if text.count("\n") < MOST_LINES else ""


def _needed(code: str, lab: Lab, problem: Problem) -> str:
    if problem.is_program:
        return code
    statements = list(parse_cell(code).statements)
    definitions = [[s for s in statements if n in s.binds and s.declares] for n in problem.names]
    in_force = [s for s in statements if not any(s in each[:-1] for each in definitions)]
    needed = Dependencies(in_force, lab.function_names, lab.provided).needed_by(problem.names)
    return "\n".join(each.snippet.text for each in needed)


class _WithoutRemarks(ast.NodeTransformer):
    """A string that stands alone is a comment, wherever it is."""

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant | ast.JoinedStr) else node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            vars(node)["body"] = [ast.Pass()]
        return node


class _Disguise:
    """Gives each name of the student's own choosing a plain one, such as `item` or `value2`."""

    def __init__(self, tree: ast.AST, author: str, lab: Lab, problem: Problem) -> None:
        given = {*lab.provided, *lab.function_names, *lab.variable_names, *problem.parameters}
        given |= {word.title() for word in lab.provided}  # `Correct` is a common slip
        # A name that the solution has too says nothing of who chose it.
        usual = {word for node in ast.walk(ast.parse(problem.solution)) for word in _words_of(node)}
        unaccented = unicodedata.normalize("NFKD", author).encode("ascii", "ignore").decode()
        own = set(re.findall(r"[a-z]+", unaccented.lower()))
        self._usual = {word for word in usual if own.isdisjoint(word.lower().split("_"))}
        self._given = given
        self._roles = dict(_bindings(tree))
        self._kept = given | COUNTERS | (self._usual - {*dir(builtins)}) | {"true", "false", "none"}
        self._kept |= (PYTHONS_WORDS | self._usual) - self._roles.keys()
        self._plain_names: dict[str, str] = {}

    def put_on(self, node: ast.AST) -> None:
        """Every text in a tree is a constant or a name, so nothing gets past these two."""
        if isinstance(node, ast.Constant):
            node.value = self._constant(node.value)  # type: ignore[assignment]
        elif not (isinstance(node, ast.Attribute) and node.attr in PYTHONS_WORDS):
            for field, value in ast.iter_fields(node):
                parts = value if isinstance(value, list) else [value]
                parts = [self._name(part) if isinstance(part, str) else part for part in parts]
                setattr(node, field, parts if isinstance(value, list) else parts[0])
        for child in ast.iter_child_nodes(node):
            self.put_on(child)

    def _constant(self, value: object) -> object:
        if isinstance(value, str):
            is_plain = PLAIN_TEXT.fullmatch(value) or value in self._given or value in self._usual
            return value if is_plain else HIDDEN_TEXT
        is_short = len(repr(value)) <= LONGEST_NUMBER and not isinstance(value, bytes)
        return value if is_short or isinstance(value, bool) else ...

    def _name(self, name: str) -> str:
        if name in self._kept or name == "*":
            return name
        if name not in self._plain_names:
            role, taken = self._roles.get(name, "unknown"), {*self._plain_names.values()}
            choices = itertools.chain([role], (f"{role}{n}" for n in itertools.count(2)))
            self._plain_names[name] = next(c for c in choices if c not in taken | self._kept)
        return self._plain_names[name]


def _words_of(node: ast.AST) -> Iterator[str]:
    return (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def _bindings(node: ast.AST, role: str = "value") -> Iterator[tuple[str, str]]:
    """Each name that the code gives to something, and the sort of thing that is."""
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, "helper"
        case (
            ast.Name(id=name, ctx=ast.Store())
            | ast.arg(arg=name)
            | ast.alias(asname=str(name))
            | ast.ExceptHandler(name=str(name))
        ):
            yield name, role
    is_loop = isinstance(node, ast.For | ast.comprehension)
    for child in ast.iter_child_nodes(node):
        yield from _bindings(child, "item" if is_loop and child is vars(node)["target"] else role)

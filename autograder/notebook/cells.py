"""Reads a cell, without running it, as statements that bind and use names."""

import ast
import re
import sys
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from autograder.notebook.newer_python import stand_in
from autograder.running.requests import Snippet
from autograder.values.faults import MAX_MESSAGE, NEEDS_NEWER_PYTHON, Fault

ANY_NAME = "*"  # bound by a statement that any function might depend on
FILES = "<files>"  # used by a statement that may read or write one
FAR_REACHING = ("exec", "globals", "setrecursionlimit")
FILE_TOOLS = (
    *("open", "os", "Path", "pathlib", "shutil", "glob", "sqlite3", "get_ipython", "io", "codecs"),
    *("fileinput", "linecache", "gzip", "zipfile", "shelve", "runpy"),
)
CHANGING = (  # functions and methods that change what they are given, or use it up
    *("append", "extend", "insert", "remove", "pop", "popitem", "sort", "reverse", "clear", "add"),
    *("update", "discard", "setdefault", "shuffle", "fill", "resize", "put", "heappush", "heappop"),
    *("heapify", "appendleft", "popleft", "setattr", "next", "read", "write", "exec", "globals"),
)
TRANSPARENT_MAGICS = ("time", "timeit", "capture", "prun")  # these run the code below them
LOOKS_LIKE_IPYTHON = re.compile(r"\A\s*^[ \t]+\S|^\s*(>>>|In \[|[%!?])|=\s*[%!]|\?\s*$", re.M)
TRANSPARENT_CELL_MAGIC = re.compile(rf"\A(\s*)%%({'|'.join(TRANSPARENT_MAGICS)})\b.*")
NAMED_CAPTURE = re.compile(r"\A(\s*)%(%capture\b.* \w+ *$)", re.M)  # the name isn't kept
ATTEMPTED_DEFINITION = re.compile(
    r"^[ \t]*(?:def|class)\s+(\w+)|^(\w+)\s*=\s*lambda\b", re.M | re.I
)
MOST_QUOTED = 120
UNREADABLE = (ValueError, RecursionError, MemoryError)

_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


@dataclass(frozen=True)
class Cell:
    id: str  # nbgrader's grade_id, else the notebook's cell id, else ""
    source: str
    kind: Literal["code", "markdown"] = "code"
    is_test: bool = False  # one that nbgrader gives points for


@dataclass(frozen=True, eq=False)
class Statement:
    snippet: Snippet
    binds: frozenset[str]
    alters: frozenset[str]  # as in `table[word] = True` or `is_win.calls = 0`
    uses: frozenset[str]  # the global names that it reads, now or when it is called
    calls: frozenset[str]  # those that it treats as a function or a module
    imports: frozenset[str]  # modules, now or when it is called
    attributes: frozenset[str]  # the names after its dots, and those that it imports from modules
    ignored: frozenset[str]  # the parameters that a function never looks at
    declares: bool  # a def, a class or an import, as opposed to code that does work
    keeps_state: bool  # it may hold data from one call to the next
    cell: int = 0  # the position of its cell, once it is part of a program

    @property
    def is_stub(self) -> bool:
        return bool(self.snippet.stub_of)

    def may_change_data(self, written: Collection[str]) -> bool:
        """In place, as `total` and `table.mean()` don't. `written` names the notebook's `def`s."""
        is_in_place = self.alters or self.binds & self.uses or "inplace" in self.snippet.text
        return bool(is_in_place) or not (self.uses | self.attributes).isdisjoint(
            [*CHANGING, *written]
        )

    @property
    def first_line(self) -> str:
        """As the student wrote it, cut to fit a message."""
        number = self.snippet.first_line
        return "".join(self.snippet.cell_source.split("\n")[number - 1 : number]).strip()[
            :MOST_QUOTED
        ]


@dataclass(frozen=True)
class ParsedCell:
    statements: tuple[Statement, ...] = ()
    syntax_error: Fault | None = None
    function_names: tuple[str, ...] = ()  # what it defines, or tries to; stubs don't count
    python: str = ""  # the cell on the same lines, with any magics as calls

    def binds(self, name: str) -> bool:
        """Whether the cell gives the name something other than a stub."""
        return any(name in each.binds and not each.is_stub for each in self.statements)

    def defines(self, name: str) -> bool:
        """Whether the cell is a try at writing this function, readable or not."""
        return name in self.function_names


@lru_cache(maxsize=512)
def parse_cell(source: str) -> ParsedCell:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    try:
        python, tree = _parse(source)
        if (plain := _without_timers(python, tree)) != python:
            # An exported cell is one line, so only its own text can show where a fault is.
            return parse_cell(plain)
        statements = tuple(_statements(tree, python, source))
    except (SyntaxError, *UNREADABLE) as error:
        with suppress(*UNREADABLE):
            if (older := stand_in(source)) != source:
                return _partly_too_new(source, older)
        attempts = ATTEMPTED_DEFINITION.findall(source)
        return ParsedCell((), _syntax_fault(error, source), tuple(a or b for a, b in attempts))
    return ParsedCell(statements, None, tuple(_function_names(tree.body)), python)


def _partly_too_new(source: str, older: str) -> ParsedCell:
    """A statement that needs a newer Python raises, and costs the rest of its cell nothing."""
    parsed, lines = parse_cell(older), source.split("\n")
    if fault := parsed.syntax_error:
        code = lines[fault.line - 1].strip()[:MAX_MESSAGE] if fault.line else ""
        return replace(parsed, syntax_error=replace(fault, code=code))
    changed = [n for n, line in enumerate(older.split("\n"), 1) if line != lines[n - 1]]
    statements = []
    for each in parsed.statements:
        snippet = each.snippet._replace(cell_source=source)
        first, last = snippet.first_line, snippet.first_line + snippet.text.count("\n")
        if too_new := [n for n in changed if first <= n <= last]:
            refusal = "\n" * (too_new[0] - first) + f"raise SyntaxError({NEEDS_NEWER_PYTHON!r})"
            snippet = Snippet(source, first, refusal)
        statements.append(replace(each, snippet=snippet))
    return replace(parsed, statements=tuple(statements))


def _parse(source: str) -> tuple[str, ast.Module]:
    """The cell as plain Python, with the same line numbers, and its tree."""
    try:
        return source, _compile(source)
    except SyntaxError:
        if not LOOKS_LIKE_IPYTHON.search(source):
            raise
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and rarely needed

    source = TRANSPARENT_CELL_MAGIC.sub(r"\1", NAMED_CAPTURE.sub(r"\1\2", source))
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    python = "\n" * blank_lines + TransformerManager().transform_cell(source)
    return python, _compile(python)


def _without_timers(python: str, tree: ast.Module) -> str:
    """The code with each `%time` or exported `%%time` replaced by what it times."""
    if "_magic(" not in python:
        return python
    lines = python.split("\n")
    for node in reversed(tree.body):
        match node:
            case ast.Expr(
                value=ast.Call(
                    func=ast.Attribute(attr="run_line_magic" | "run_cell_magic" as kind),
                    args=[ast.Constant(value=str(name)), *_, ast.Constant(value=str(code))],
                )
            ) if name == "time" or (kind == "run_cell_magic" and name in TRANSPARENT_MAGICS):
                lines[node.lineno - 1 : node.end_lineno] = [code.strip("\n")]
    return "\n".join(lines)


def _compile(python: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(python)
        # Some errors, such as a `return` outside a function, show only in this second step.
        compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return tree


def _syntax_fault(error: BaseException, source: str) -> Fault:
    if not isinstance(error, SyntaxError):
        return Fault("SyntaxError", "this cell can't be read as Python")
    lines = source.split("\n")
    line = min(error.lineno or 1, len(lines))
    return Fault(type(error).__name__, error.msg, line, lines[line - 1].strip()[:MAX_MESSAGE])


def _statements(tree: ast.Module, python: str, source: str) -> Iterator[Statement]:
    lines = [line.encode() for line in python.split("\n")]  # columns are counted in bytes
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            for alias in node.names:  # a package that is missing mustn't take the others with it
                single = copy(node)
                single.names = [alias]
                yield _statement(single, Snippet(source, node.lineno, ast.unparse(single)))
            continue
        first = min([node.lineno] + [each.lineno for each in getattr(node, "decorator_list", [])])
        own_lines = lines[first - 1 : node.end_lineno]
        own_lines[-1] = own_lines[-1][: node.end_col_offset]
        own_lines[0] = own_lines[0][node.col_offset :]
        text = b"\n".join(own_lines).decode()
        is_output = node is tree.body[-1] and isinstance(node, ast.Expr)
        yield _statement(node, Snippet(source, first, text, _stub_of(node), is_output))


def _statement(node: ast.stmt, snippet: Snippet) -> Statement:
    names = _Names(node)
    if isinstance(node, ast.Assign | ast.AnnAssign) and names.binds.isdisjoint(names.uses):
        snippet = snippet._replace(sets=frozenset(names.binds))
    return Statement(
        snippet,
        frozenset(names.binds),
        frozenset(names.alters),
        frozenset(names.uses),
        frozenset(names.calls & names.uses),
        frozenset(names.imports),
        frozenset(names.attributes),
        frozenset(names.ignored if isinstance(node, ast.FunctionDef) else ()),
        declares=isinstance(node, _Scope | ast.Import | ast.ImportFrom)
        or bool(_lambda_named_by(node)),
        keeps_state=names.keeps_state,
    )


class _Names:
    """The names that a piece of code binds in its own scope, and those it takes from outside."""

    def __init__(self, *nodes: ast.AST) -> None:
        self.binds: set[str] = set()
        self.alters: set[str] = set()
        self.uses: set[str] = set()
        self.calls: set[str] = set()
        self.imports: set[str] = set()
        self.globals: set[str] = set()
        self.attributes: set[str] = set()
        self.ignored: set[str] = set()
        self.keeps_state = False
        pending = list(nodes)
        while pending:
            pending += self._visit(pending.pop())

    def _visit(self, node: ast.AST) -> Iterator[ast.AST] | list[ast.AST]:
        match node:
            case ast.Name(id=name, ctx=context):
                (self.binds if isinstance(context, ast.Store) else self.uses).add(name)
                if isinstance(context, ast.Del):
                    self.alters.add(name)
                if name in FAR_REACHING:
                    self.binds.add(ANY_NAME)
                if name in FILE_TOOLS:
                    self.uses.add(FILES)
                return []
            case ast.Attribute(value=owner, ctx=context) | ast.Subscript(value=owner, ctx=context):
                self._reach_into(owner, getattr(node, "attr", ""), context)
            case ast.arg(arg=name):
                self.binds.add(name)
            case ast.Import(names=aliases):
                self._import(*(alias.name for alias in aliases))
            case ast.ImportFrom(module=str(module), level=0, names=aliases):
                self._import(module)
                self.attributes.update(alias.name for alias in aliases)
            case ast.alias(name=name, asname=alias):
                self.binds.add(alias or name.split(".")[0])
            case ast.Global(names=names):
                self.globals.update(names)
            case ast.AugAssign(target=ast.Name(id=name)):
                self.uses.add(name)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name))):
                self.calls.add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                self._enter(node)
                return []
        return ast.iter_child_nodes(node)

    def _reach_into(self, owner: ast.expr, attribute: str, context: ast.expr_context) -> None:
        if attribute:
            self.attributes.add(attribute)
            self.keeps_state |= isinstance(context, ast.Store)
        if attribute in FAR_REACHING:
            self.binds.add(ANY_NAME)
        if isinstance(owner, ast.Name) and not isinstance(context, ast.Load):
            self.alters.add(owner.id)

    def _import(self, *modules: str) -> None:
        self.imports.update(modules)
        if not all(map(is_standard, modules)) or not set(modules).isdisjoint(FILE_TOOLS):
            self.uses.add(FILES)

    def _enter(self, scope: _Scope) -> None:
        inner = _Names(*ast.iter_child_nodes(scope))
        self.uses |= (inner.uses - inner.binds) | inner.globals
        self.calls |= inner.calls
        self.imports |= inner.imports
        self.attributes |= inner.attributes
        self.keeps_state |= inner.keeps_state or bool(inner.globals)
        if isinstance(scope, ast.ClassDef):
            self.uses |= inner.uses  # its methods don't see the names of its body
            self.keeps_state = True
        else:
            defaults = list(filter(None, scope.args.defaults + scope.args.kw_defaults))
            self.uses |= _Names(*defaults).uses
            self.keeps_state |= not all(isinstance(each, ast.Constant) for each in defaults)
            self.keeps_state |= bool(getattr(scope, "decorator_list", None))
            self.ignored = {each.arg for each in scope.args.args} - inner.uses
        if not isinstance(scope, ast.Lambda):
            self.binds.add(scope.name)


def is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _function_names(body: list[ast.stmt]) -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not _stub_of(node):
            yield node.name
        elif name := _lambda_named_by(node):
            yield name


def _lambda_named_by(node: ast.stmt) -> str:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
            return name
    return ""


def _stub_of(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef) and all(map(_is_placeholder, node.body)):
        return node.name
    return ""


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name == "NotImplementedError"
    return False

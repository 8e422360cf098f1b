"""Stands in for a notebook's kernel: the student's names, and the little of IPython they need."""

import __future__

import builtins
import copy
import hashlib
import sys
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any

from autograder.exercises.given import Given, Namespace
from autograder.running.console import Console
from autograder.running.magics import Magics, do_nothing
from autograder.running.requests import Snippet
from autograder.values.codec import Codec
from autograder.values.faults import register_cell

NOTEBOOK_MODULE = "wordle_lab"  # what a lab's own cells import


class Workspace:
    """Watches a namespace for the functions of a lab. The latest binding of each one wins."""

    def __init__(self, given: Given, provided: Namespace | None = None) -> None:
        self.provided = given.names() if provided is None else provided
        self.codec = Codec(self.provided)
        self.console = Console()
        # These stand in sys.modules while the student's code runs.
        self.modules = {"__main__": ModuleType("__main__"), NOTEBOOK_MODULE: self._our_module()}
        self.namespace = vars(self.modules["__main__"])
        self.namespace |= {
            "display": print,
            "exit": sys.exit,
            "quit": sys.exit,
            "get_ipython": lambda: Magics(self.namespace),
            NOTEBOOK_MODULE: self.modules[NOTEBOOK_MODULE],
            **self.provided,
        }
        exec(given.stand_ins, self.namespace)
        self.answers: Namespace = {}  # the last value that the student gave each of the lab's names
        self._variables = given.variable_names
        self._names = [*given.function_names, *given.variable_names]
        self._placeholders = {name: self.namespace.get(name) for name in self._names}
        self._above: dict[str, tuple[Namespace, Namespace]] = {}  # by the source of a program
        self._future_flags = 0
        self._shielded: Collection[str] | None = None
        self._tools: Namespace = {}  # the last function or module that each shielded name held

    def function(self, name: str) -> Any:
        """The student's function, or else the lab's stand-in for it."""
        return self.answers.get(name) or self.namespace.get(name)

    def execute(self, snippet: Snippet) -> list[str]:
        """Run one statement, and return those of the lab's names that it defined."""
        if snippet.program_uses is not None:
            used = {name: self.namespace.get(name) for name in snippet.program_uses}
            self._above[snippet.cell_source] = dict(self.namespace), _copy_of_data(used)
        is_placeholder = snippet.stub_of in self._names
        if is_placeholder and self.namespace.get(snippet.stub_of) is not None:
            return []  # an untouched answer cell replaces nothing
        self._future_flags = execute(snippet, self.namespace, self._future_flags)
        if is_placeholder:
            self._placeholders[snippet.stub_of] = self.namespace[snippet.stub_of]
        new = {
            name: value
            for name in self._names
            if (callable(value := self.namespace.get(name)) or name in self._variables)
            and value is not self.answers.get(name)
            and value is not self._placeholders[name]
        }
        self.answers |= new
        self._undo_covering()
        return list(new)

    def replace_names(self, names: Namespace) -> None:
        self.namespace.clear()  # in place, as the student's functions look their names up in it
        self.namespace.update(names)

    def go_back_to(self, cell_source: str) -> None:
        """Make the names what they were when Run All reached this cell."""
        names, data = self._above[cell_source]
        self.replace_names(names | _copy_of_data(data))

    def restore_functions(self) -> None:
        """Undo an accident such as `total = total(prices)`."""
        self.namespace |= {n: v for n, v in self.answers.items() if n not in self._variables}

    def shield(self, called_names: Collection[str] | None) -> None:
        """From now on undo accidents such as `list = [1, 2]`, for these names and the lab's."""
        self._shielded = called_names

    def _undo_covering(self) -> None:
        if self._shielded is None:
            return
        for name in self._shielded:
            value = self.namespace.get(name, vars(builtins).get(name))
            if callable(value) or isinstance(value, ModuleType):
                self._tools[name] = value
            elif tool := self._tools.get(name) or vars(builtins).get(name):
                self.namespace[name] = tool
        self.namespace.update(self.provided)

    def _our_module(self) -> ModuleType:
        module = ModuleType(NOTEBOOK_MODULE)
        vars(module).update(self.provided, __all__=list(self.provided))
        vars(module).update(check=do_nothing, marks=do_nothing)
        vars(module)["start"] = lambda lab="": self.namespace.update(self.provided)
        return module


def _copy_of_data(names: Namespace) -> Namespace:
    copies = {}
    for name, value in names.items():
        if value is not None and not callable(value) and not isinstance(value, ModuleType):
            with suppress(TypeError, copy.Error):  # such as an open file, which stays as it is
                copies[name] = copy.deepcopy(value)
    return copies


def execute(snippet: Snippet, namespace: Namespace, future_flags: int = 0) -> int:
    """Run a statement under its cell's line numbers. Returns the `__future__` flags in force."""
    code = _compiled(snippet, future_flags)
    output = eval(code, namespace)
    if code.co_flags & CO_COROUTINE:
        list(output.__await__())  # the sandbox can't have an event loop
    elif output is not None:
        namespace["_"] = output  # as in a notebook
    return code.co_flags & __future__.annotations.compiler_flag


@lru_cache(maxsize=256)  # a program is run once for each case
def _compiled(snippet: Snippet, future_flags: int) -> CodeType:
    digest = hashlib.sha256(snippet.cell_source.encode(errors="replace")).hexdigest()
    filename = register_cell(digest[:12], snippet.cell_source)
    padded = "\n" * (snippet.first_line - 1) + snippet.text
    mode = "eval" if snippet.is_output else "exec"
    flags = future_flags | PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(padded, filename, mode, flags, dont_inherit=True)
    return code

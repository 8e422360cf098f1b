"""A student's names: which functions they have written, and what a stray cell has covered up."""

import builtins
import hashlib
import linecache
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from wordle_panel.runtime.faults import Namespace
from wordle_panel.runtime.requests import Snippet

_UNBOUND = object()


def provided_by(preamble: str) -> Namespace:
    """The public names that a lab's preamble defines."""
    names: Namespace = {"__name__": "wordle_lab"}
    exec(preamble, names)
    return {name: value for name, value in names.items() if not name.startswith("_")}


class Workspace:
    """Watches a namespace for the functions of a lab. The latest binding of each one wins."""

    def __init__(self, namespace: Namespace, preamble: str, function_names: Collection[str]):
        self.namespace = namespace
        self.function_names = function_names
        self.functions: dict[str, Callable[..., Any]] = {}
        self.called_names: set[str] = set()
        self.stubs: dict[str, object] = {}  # bindings that don't count as written
        self._tools: Namespace = {}  # the last function or module that each name held
        self.provided = provided_by(preamble)
        namespace.update(self.provided)

    @classmethod
    def fresh(cls, preamble: str, function_names: Collection[str]) -> "Workspace":
        """An empty workspace, with the few names that code written in a notebook expects."""
        namespace = {"__name__": "__main__", "display": print, "exit": sys.exit, "quit": sys.exit}
        return cls(namespace, preamble, function_names)

    def execute(self, snippet: Snippet) -> None:
        """Run one statement under the line numbers that it has in its cell."""
        source = snippet.cell_source
        digest = hashlib.sha256(source.encode(errors="replace")).hexdigest()
        filename = f"<cell {digest[:12]}>"
        lines = [line + "\n" for line in source.split("\n")]
        linecache.cache[filename] = (len(source), None, lines, filename)
        padded = "\n" * (snippet.first_line - 1) + snippet.text
        exec(compile(padded, filename, "exec", dont_inherit=True), self.namespace)

    def register(self) -> list[str]:
        """Take note of new bindings, and return the names of the lab's functions among them."""
        for name in self.called_names:
            if _is_tool(value := self.namespace.get(name)):
                self._tools[name] = value
        new_names = [
            name
            for name in self.function_names
            if callable(value := self.namespace.get(name))
            and value is not self.functions.get(name)
            and value is not self.stubs.get(name)
        ]
        self.functions |= {name: self.namespace[name] for name in new_names}
        return new_names

    def _covered_names(self) -> Namespace:
        """What the student's code expects under names that were since given to something else."""
        expected = {**vars(builtins), **self._tools, **self.functions}
        covered = {
            name: expected[name]
            for name in self.called_names & expected.keys()
            if not _is_tool(self.namespace.get(name, vars(builtins).get(name)))
        }
        for name, value in self.provided.items():
            if self.namespace.get(name) is not value:
                covered[name] = value
        return covered

    @contextmanager
    def uncovered(self) -> Iterator[None]:
        """Undo accidents such as `list = [1, 2]` for a while, leaving the variables intact."""
        repairs = self._covered_names()
        saved = {name: self.namespace.get(name, _UNBOUND) for name in repairs}
        self.namespace.update(repairs)
        try:
            yield
        finally:
            for name, value in saved.items():
                if self.namespace.get(name) is not repairs[name]:
                    continue  # it has been given a new value on purpose
                if value is _UNBOUND:
                    self.namespace.pop(name, None)
                else:
                    self.namespace[name] = value


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)

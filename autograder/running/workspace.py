"""Stands in for a notebook's kernel: the student's names, and the little of IPython they need."""

import __future__

import builtins
import hashlib
import io
import sys
import time
import warnings
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any, NoReturn, SupportsIndex

from autograder.running.magics import Magics, do_nothing
from autograder.running.requests import CUT_MARK, PRINTED_PER_CALL, Snippet
from autograder.values.codec import Codec
from autograder.values.faults import TOO_SLOW_IN_ALL, InputCalled, Timeout, register_cell

Namespace = dict[str, Any]
PROVIDED_FILE = "<provided.py>"
NOTEBOOK_MODULE = "wordle_lab"  # what a lab's own cells import


class WordTuple(tuple[str, ...]):
    """A tuple of distinct words with instant searches, so that a check can ask about each."""

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self)}

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str) and item in self._positions

    def count(self, item: object) -> int:
        return int(item in self)

    def index(self, item: Any, *bounds: SupportsIndex) -> int:
        if bounds:
            return super().index(item, *bounds)
        if item not in self:
            raise ValueError("tuple.index(x): x not in tuple")  # in Python's own words
        return self._positions[str(item)]

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return tuple, (tuple(self),)


@dataclass(frozen=True)
class Given:
    """All that a student's process is told about their lab."""

    source: str  # of provided.py
    words: Sequence[str]
    function_names: Sequence[str]  # those that the student writes
    stand_ins: str = ""  # the solutions to dropped problems whose functions are still needed

    def names(self) -> Namespace:
        """The public names that the lab provides."""
        names: Namespace = {"__name__": "provided"}
        if self.words:
            names["word_list"] = WordTuple(self.words)
        exec(compile(self.source, PROVIDED_FILE, "exec", dont_inherit=True), names)
        return {name: value for name, value in names.items() if not name.startswith("_")}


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
        self.functions: dict[str, Callable[..., Any]] = {}  # those that the student has written
        self._function_names = given.function_names
        self._placeholders = {name: self.namespace.get(name) for name in given.function_names}
        self._future_flags = 0
        self._shielded: Collection[str] | None = None
        self._tools: Namespace = {}  # the last function or module that each shielded name held

    def function(self, name: str) -> Any:
        """The student's function, or else the lab's stand-in for it."""
        return self.functions.get(name) or self.namespace[name]

    def execute(self, snippet: Snippet) -> list[str]:
        """Run one statement, and return the names of the lab's functions that it defined."""
        is_placeholder = snippet.stub_of in self._function_names
        if is_placeholder and self.namespace.get(snippet.stub_of) is not None:
            return []  # an untouched answer cell replaces nothing
        self._future_flags = execute(snippet, self.namespace, self._future_flags)
        if is_placeholder:
            self._placeholders[snippet.stub_of] = self.namespace[snippet.stub_of]
        new = {
            name: value
            for name in self._function_names
            if callable(value := self.namespace.get(name))
            and value is not self.functions.get(name)
            and value is not self._placeholders[name]
        }
        self.functions |= new
        self._undo_covering()
        return list(new)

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


def execute(snippet: Snippet, namespace: Namespace, future_flags: int = 0) -> int:
    """Run a statement under its cell's line numbers. Returns the `__future__` flags in force."""
    digest = hashlib.sha256(snippet.cell_source.encode(errors="replace")).hexdigest()
    filename = register_cell(digest[:12], snippet.cell_source)
    padded = "\n" * (snippet.first_line - 1) + snippet.text
    mode = "eval" if snippet.is_output else "exec"
    flags = future_flags | PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(padded, filename, mode, flags, dont_inherit=True)
    output = eval(code, namespace)
    if code.co_flags & CO_COROUTINE:
        list(output.__await__())  # the sandbox can't have an event loop
    elif output is not None:
        namespace["_"] = output  # as in a notebook
    return code.co_flags & __future__.annotations.compiler_flag


class Console(io.TextIOBase):
    """Keeps the start of what a call prints, refuses `input`, and counts pauses without waiting."""

    __slots__ = ("_most", "_text", "was_used")  # quicker to reach, and a class prints a lot
    encoding = "utf-8"

    def __init__(self) -> None:
        self.was_used = False  # since the last `take`
        self.seconds = 0.0  # for which one call may pause
        self._text = ""
        self._most = PRINTED_PER_CALL
        self._paused = self._pause_left = 0.0

    @contextmanager
    def attached(self, most_printed: int, seconds_in_all: float) -> Iterator[None]:
        self.take()
        self._most, self._pause_left = most_printed, seconds_in_all
        saved = sys.stdin, sys.stdout, sys.stderr, builtins.input, time.sleep
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self, Console()
        builtins.input, time.sleep = refuse_input, self.sleep
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, builtins.input, time.sleep = saved

    def write(self, text: str) -> int:
        self.was_used = True
        if len(self._text) <= self._most:
            self._text += text
        return len(text)

    def sleep(self, seconds: Any, /) -> None:
        self.was_used = True
        self._paused += seconds
        self._pause_left -= seconds
        if self._paused > self.seconds:
            raise Timeout
        if self._pause_left < 0:
            raise Timeout(TOO_SLOW_IN_ALL)

    def take(self) -> str:
        """What the call that has just ended printed."""
        text, self._text, self._paused, self.was_used = self._text, "", 0.0, False
        return text if len(text) <= self._most else text[: self._most] + CUT_MARK


def refuse_input(prompt: object = "") -> NoReturn:
    raise InputCalled

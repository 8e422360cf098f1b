"""Runs a lab's Python files, and pins each of their errors to a file and a line.

A file sees the provided names without importing them, and can import the lab's other files by
their path from the top of the folder: `from scorers.cases import pairs`.
"""

import builtins
import dis
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

from autograder.errors import InputError
from autograder.exercises.given import PROVIDED_FILE, Given, Namespace
from autograder.values.codec import Codec
from autograder.values.faults import CELL_PREFIX, Fault, Timeout, refuse_input, register_cell

MEND_IT = ". Mend that file, and try again."


class LabError(InputError):
    """A fault in a lab's own files, which is never a student's."""

    @classmethod
    def at(cls, place: str, file: str, line: int | None, cause: str) -> "LabError":
        where = f"{PurePath(place, file)}" + (f", line {line}" if line else "")
        return cls(f"{where}: {cause.rstrip('.')}{MEND_IT}")

    @property
    def finding(self) -> str:
        """The place and the cause, for someone who can't mend the file."""
        return str(self).removesuffix(MEND_IT)


class LabModules:
    def __init__(self, files: Mapping[str, str], given: Given, place: str) -> None:
        """`files` holds sources by path, and `place` is what messages call their folder."""
        self.files = files
        self.place = place
        with self.blaming("provided.py"):
            self.provided = given.names()
        self.codec = Codec(self.provided)
        self.used: set[str] = set()
        self.shared_names: Namespace = {**vars(builtins), "Fault": Fault, **self.provided}
        self.shared_names |= {"__import__": self._import, "input": refuse_input}
        self._loaded: dict[tuple[str, ...], Namespace] = {}

    def load(self, *paths: str, **names: Any) -> Namespace:
        """The names that some files define, when they are read as one. Any may be missing."""
        if paths not in self._loaded:
            namespace = {"__name__": "lab", "__builtins__": self.shared_names, **names}
            self._loaded[paths] = namespace
            for path in filter(self.files.__contains__, paths):
                self.used.add(path)
                with self.blaming(path):
                    filename = register_cell(path, self.files[path])
                    exec(compile(self.files[path], filename, "exec", dont_inherit=True), namespace)
        return self._loaded[paths]

    def functions(self, *paths: str, **names: Any) -> dict[str, FunctionType]:
        """The public functions that some files define themselves, in order."""
        return {
            name: value
            for name, value in self.load(*paths, **names).items()
            if isinstance(value, FunctionType) and name[0] != "_"
            if file_of(value) in paths or "__" in name  # another form of one, made by a helper
        }

    def _import(
        self,
        name: str,
        scope: Any = None,
        _: Any = None,
        wanted: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        path = name.replace(".", "/") + ".py"
        if path not in self.files:
            return builtins.__import__(name, scope, None, wanted, level)
        module = ModuleType(name)
        vars(module).update(self.provided if path == "provided.py" else self.load(path))
        return module

    def error(self, file: str, line: int | None, cause: str) -> LabError:
        return LabError.at(self.place, file, line, cause)

    def error_in(self, function: FunctionType, cause: str) -> LabError:
        return self.error(file_of(function), function.__code__.co_firstlineno, cause)

    @contextmanager
    def blaming(self, file: str) -> Iterator[None]:
        """Turn any error into a LabError at the lab's innermost line, or else at this file."""
        try:
            yield
        except (LabError, KeyboardInterrupt):
            raise
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            places = [(frame.filename, frame.lineno) for frame in frames]
            cause = f"{type(error).__name__}: {error}"
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
                cause = f"{type(error).__name__}: {error.msg}"
            elif isinstance(error, Timeout):
                cause = "it was still running when its time was up"
            own = [(path, line) for name, line in places if (path := _lab_path(name))]
            raise self.error(*(own[-1] if own else (file, None)), cause) from None

    def require_known_names(self, function: FunctionType) -> None:
        """Find a misspelt name now, not on the day when some student's answer leads to its line."""
        for code in _with_inner_code(function.__code__):
            line = code.co_firstlineno
            lines = dict(dis.findlinestarts(code))
            for step in dis.get_instructions(code):
                line = lines.get(step.offset) or line
                is_known = (
                    step.argval in function.__globals__ if isinstance(step.argval, str) else 1
                )
                if step.opname == "LOAD_GLOBAL" and not (
                    is_known or step.argval in self.shared_names
                ):
                    cause = f"NameError: name {step.argval!r} is not defined"
                    raise self.error(file_of(function), line, cause)

    def all_functions(self) -> Iterator[FunctionType]:
        """Every function that the files which have been loaded define."""
        for namespace in [self.provided, *self._loaded.values()]:
            yield from (f for f in namespace.values() if isinstance(f, FunctionType) and file_of(f))


def file_of(function: FunctionType) -> str:
    """The path of the lab's file that defines a function, or "" if none does."""
    return _lab_path(function.__code__.co_filename)


def _lab_path(filename: str) -> str:
    if filename == PROVIDED_FILE:
        return "provided.py"
    return filename.removeprefix(CELL_PREFIX)[:-1] if filename.startswith(CELL_PREFIX) else ""


def _with_inner_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner_code(constant)

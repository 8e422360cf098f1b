"""Reads one problem's checks.py, mistakes.py and symptoms.py."""

import ast
import inspect
import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath
from types import FunctionType
from typing import Any, NamedTuple

from autograder.exercises.lab_modules import LabModules
from autograder.exercises.problem import Mistake
from autograder.exercises.rules import listed
from autograder.feedback.mistakes import GENERAL
from autograder.lab.folder import Folder, unknown
from autograder.notebook.cells import parse_cell
from autograder.running.console import Console
from autograder.running.guard import ThreadGuard
from autograder.running.requests import MOST_PRINTED
from autograder.values.kind import show
from autograder.values.kinds import all_within
from autograder.values.objects import Other

CHECKS: dict[str, Any] = {  # what a checks.py may set
    "cases": Callable,
    "quick_cases": Callable,
    "secret_cases": Callable,
    "parts": list,
    "examples": list,
    "hints": list,
    "banned": list,
    "required": list,
    "changes": str,
    "prints": str,
    "same_message": bool,
    "python_equality": bool,
    "hide_expected": bool,
    "seconds": float,
    "alternatives": list,
    "shares": list,
    "title": str,
    "afterword": str,
    "too_slow": str,
    "large_case": tuple,
    "tolerance": float,
    "small_cases": bool,
    "playable": bool,
}
ALSO_TAKEN = {list: (list, tuple), float: (float, int)}
LISTS_OF_TEXT = ("hints", "banned", "required", "shares")
RULES = {"changes": ("same", "none", "any"), "prints": ("same", "any")}
CASE_KEYS = ("input", "given", "files", "steps")
PART_KEYS = ("points", "cases", "secret_cases")
MOST_CASES = 100_000
SECONDS_TO_LOAD = 10.0

Case = tuple[Any, ...] | dict[str, Any]


class Part(NamedTuple):
    points: float
    public: list[Case]
    secret: list[Case]


@contextmanager
def running(modules: LabModules, file: str) -> Iterator[None]:
    """For the lab's own code, which mustn't print among our output, or run for ever."""
    console = Console()
    console.seconds = SECONDS_TO_LOAD
    with (
        modules.blaming(file),
        ThreadGuard().watching(SECONDS_TO_LOAD),
        console.attached(MOST_PRINTED, SECONDS_TO_LOAD),
    ):
        yield


def mistake_id(function_name: str) -> str:
    """`skips_a_tile` and `skips_a_tile__the_last` both show the mistake "skips-a-tile"."""
    return function_name.partition("__")[0].replace("_", "-")


class ProblemFiles:
    def __init__(self, folder: Folder, modules: LabModules, key: str, function: Any) -> None:
        """`function` is the last one of the solution, if it has any."""
        self._folder = folder
        self._modules = modules
        self._id = key
        self._file = f"{key}/checks.py"
        self.function = function

    def _error(self, name: str, cause: str) -> Exception:
        return self._folder.error(self._file, name, cause)

    @cached_property
    def checks(self) -> dict[str, Any]:
        if self._file not in self._folder.files:
            raise self._error("", "it is missing, and a solution.py needs one")
        with running(self._modules, self._file):
            names = self._modules.load(self._file)
        checks = {name: names[name] for name in CHECKS if name in names}
        for name in names.keys() - CHECKS.keys():
            is_unused = len(re.findall(rf"\b{name}\b", self._folder.files[self._file])) == 1
            if is_unused and get_close_matches(name.lower(), CHECKS, cutoff=0.75):
                raise self._error(name, unknown(name, "setting", CHECKS))
        if not all(
            isinstance(each, dict) and "points" in each for each in _list(checks.get("parts"))
        ):
            del checks["parts"]  # a variable of the author's own
        for name, value in checks.items():
            kind = CHECKS[name]
            if not isinstance(value, ALSO_TAKEN.get(kind, kind)):
                wanted = "function" if kind is Callable else kind.__name__
                raise self._error(name, f"`{name}` must be a {wanted}")
            if name in LISTS_OF_TEXT and not all(type(each) is str for each in value):
                raise self._error(name, f"`{name}` must hold only strings")
            if name in RULES and value not in RULES[name]:
                choices = listed([f'"{each}"' for each in RULES[name]], "or")
                raise self._error(name, f"`{name}` must be {choices}")
        if not 0 < checks.get("seconds", 1) <= 600:
            raise self._error("seconds", "`seconds` must be above 0, and 600 at most")
        if checks.keys().isdisjoint(["cases", "secret_cases", "parts"]):
            raise self._error("", "it needs a function `cases`")
        return checks

    @cached_property
    def parts(self) -> list[Part]:
        """A problem without `parts` has one. The examples are cases of the first."""
        listed_parts = self.checks.get("parts") or [{**self.checks, "points": 1}]
        if "parts" in self.checks and not self.checks.keys().isdisjoint(PART_KEYS):
            raise self._error("parts", "with `parts`, each case belongs in one of them")
        parts = []
        for number, part in enumerate(listed_parts):
            for key in part.keys() - set(PART_KEYS) if "parts" in self.checks else ():
                raise self._error("parts", unknown(key, "key", PART_KEYS))
            if type(part["points"]) not in (int, float) or part["points"] < 0:
                raise self._error("parts", "a part's points must be a number from 0 up")
            public, secret = (self._cases(key, part.get(key, []), number) for key in PART_KEYS[1:])
            if not (public or secret or (number == 0 and self.examples)):
                raise self._error(
                    "cases" if "cases" in self.checks else "parts", "there are no cases"
                )
            parts.append(Part(part["points"], public, secret))
        return parts

    @cached_property
    def examples(self) -> list[Case]:
        return self._cases("examples", self.checks.get("examples", []))

    @cached_property
    def quick_cases(self) -> list[Case]:
        return self._cases("quick_cases", self.checks.get("quick_cases", []))

    @property
    def all_cases(self) -> list[Case]:
        in_parts = [case for part in self.parts for case in (*part.public, *part.secret)]
        return [*self.examples, *self.quick_cases, *in_parts]

    def _cases(self, name: str, source: Any, part: int = 0) -> list[Case]:
        with running(self._modules, self._file):
            random.seed(f"{self._id} {name} {part}")  # one seed would make the secret cases public
            made = source() if callable(source) else source
            made = [made] if isinstance(made, str) else made
            cases = [case for case, _ in zip(made or (), range(MOST_CASES + 1), strict=False)]
        if len(cases) > MOST_CASES:
            raise self._error(name, f"it is over the limit of {MOST_CASES:,} cases")
        runs = [list(run) for _, run in groupby(cases, key=id)]
        return [case for run in runs for case in [self._checked(name, run[0])] * len(run)]

    def _checked(self, name: str, written: object) -> Case:
        """A case in one of the two forms that `steps_of` takes."""
        try:
            case = self._as_call(written) if isinstance(written, tuple) else _as_lines(written)
        except ValueError as error:
            raise self._error(name, str(error)) from None
        codec = self._modules.codec
        for part in all_within(codec.decode_anew(codec.encode(case))):
            if isinstance(part, Other):
                raise self._error(
                    name,
                    f"a case holds `{part.shown:.60}`, which can't be sent to an answer. Make it "
                    'in a step, as in "apply(lambda n: n + 1)"',
                )
        return case

    def _as_call(self, case: tuple[Any, ...]) -> Case:
        if self.function is None:
            raise ValueError(
                f"the case `{show(case):.60}` is a call, but solution.py has no function"
            )
        try:
            self._signature.bind(*case)
        except TypeError as error:
            call = f"{self.function.__name__}({', '.join(map(show, case))})"
            raise ValueError(f"`{call}` doesn't fit the solution: {error}") from None
        return case

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    def shared(self, name: str) -> list[str]:
        """The files of this name that a problem reads: the lab's, its families', then its own."""
        families = self.checks.get("shares", [])
        for family in families:
            if not any(path.startswith(f"{family}/") for path in self._folder.files):
                raise self._error("shares", f"there is no folder `{family}`")
        return [name, *(f"{folder}/{name}" for folder in [*families, self._id])]

    @cached_property
    def wrong_programs(self) -> dict[str, FunctionType]:
        with running(self._modules, f"{self._id}/mistakes.py"):
            return self._modules.functions(*self.shared("mistakes.py"), solution=self.function)

    @cached_property
    def symptoms(self) -> dict[str, FunctionType]:
        with running(self._modules, f"{self._id}/symptoms.py"):
            return self._modules.functions(*self.shared("symptoms.py"))

    def described_mistakes(self) -> dict[str, Mistake]:
        functions = [*self.wrong_programs.items(), *self.symptoms.items()]
        described = {}
        for name, function in functions:
            title, _, question = (inspect.getdoc(function) or "").partition("\n")
            if title:
                words = title.rstrip("."), " ".join(question.split())
                described[mistake_id(name)] = Mistake(mistake_id(name), *words)
        for name, function in functions:
            if mistake_id(name) not in described.keys() | GENERAL.keys():
                cause = f"`{name}` needs a docstring. If it is a helper, call it `_{name}`"
                raise self._modules.error_in(function, cause)
        return described


def _list(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, (list, tuple)) else [value]


def _as_lines(case: Any) -> Case:
    """Raises ValueError with the cause. "runs" says that it was written as a program's case."""
    if isinstance(case, str):
        if not (steps := _statements(case)):
            raise ValueError(f"the case {case!r} has no step. For an argument, write `({case!r},)`")
        return {"steps": steps}
    if not isinstance(case, dict):
        raise ValueError(
            "a case is a string of steps, a dict, or a tuple of arguments: write "
            f"`({case!r:.60},)`, with the comma"
        )
    for key in case.keys() - set(CASE_KEYS):
        raise ValueError(f"in a case, {unknown(str(key), 'key', CASE_KEYS)}")
    given, files = case.get("given", {}), case.get("files", {})
    if not (isinstance(given, dict) and all(str(name).isidentifier() for name in given)):
        raise ValueError('`given` must hold names and their values, as in {"price": 20}')
    if not (isinstance(files, dict) and all(map(_is_a_file, files.items()))):
        raise ValueError(
            '`files` must hold paths within the folder and their text, as in {"a.txt": "hi"}'
        )
    typed = case.get("input", [])
    typed = typed.splitlines() or [""] if isinstance(typed, str) else list(map(str, _list(typed)))
    steps = [step for code in _list(case.get("steps")) for step in _statements(str(code))]
    return {"runs": True, "input": typed, "given": given, "files": files, "steps": steps}


def _is_a_file(entry: tuple[Any, Any]) -> bool:
    path, content = PurePosixPath(str(entry[0])), entry[1]
    return isinstance(content, (str, bytes)) and not path.is_absolute() and ".." not in path.parts


def _statements(code: str) -> list[str]:
    code = inspect.cleandoc(f"\n{code}")
    try:
        tree = ast.parse(code)
    except SyntaxError as error:
        raise ValueError(
            f"the step `{(error.text or code).strip()}` isn't Python: {error.msg}"
        ) from None
    statements = parse_cell(code).statements
    return [each.snippet.text for each in statements] if tree.body else []

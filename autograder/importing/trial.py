"""Runs the source notebook once, from the top, to see what its tests make of its solutions."""

import ast
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.importing.assignment import Answer, Assignment, Piece, Test
from autograder.importing.statements import COMPARED, Equation, Line, code_of, equation_in, lines_of
from autograder.importing.supplies import Supplies
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.loaded import LoadedNotebook, Setting, StartRunner
from autograder.shell import command
from autograder.values.faults import Fault

# Only a statement's exception comes back from the sandbox, so `_report` raises what it has seen.
PROBES = """
def _kind(value):
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (list, tuple, set, frozenset)):
        return "other" if "other" in map(_kind, value) else "plain"
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    kinds = {type(None): "none", int: "int", float: "float", type: "plain"}
    return (kinds | dict.fromkeys([bool, str, bytes, complex], "plain")).get(type(value), "other")

def _now():
    return __import__("time").process_time()

def _report(value, start):
    raise Exception(f"{_kind(value)} {_now() - start}")
"""
SLOW_SECONDS = 0.5


@dataclass
class Trial:
    lines: list[Line]
    failures: dict[Piece, str] = field(default_factory=dict)
    kinds: dict[Line, str] = field(default_factory=dict)  # of the value, in the words of `_kind`
    equations: dict[Line, Equation] = field(default_factory=dict)
    slow: set[Piece] = field(default_factory=set)


def try_solutions(assignment: Assignment, supplies: Supplies, start: StartRunner) -> Trial:
    trial = Trial(lines_of(assignment))
    from_nose = {name for line in trial.lines if line.is_from_nose for name in line.binds}
    for line in trial.lines:
        if isinstance(line.piece, Test) and (equation := equation_in(line, from_nose)):
            trial.equations[line] = equation
    for piece in assignment.pieces:
        for code, _ in code_of(piece):
            if fault := parse_cell(code).syntax_error:
                trial.failures[piece] = _in_words(fault, fault.code)
    program = list(_program(trial, supplies.seeding))
    cells = [Cell("", PROBES), *(Cell("", code) for _, code in program)]
    lab = Lab("trial", "", [], data=supplies.files, packages=supplies.modules)
    with closing(LoadedNotebook(lab, cells, [], Setting(start), patient=True)) as notebook:
        notebook.runner()
        faults = {statement.cell: fault for statement, fault in notebook.faults.items()}
    for number, (line, code) in enumerate(program, 1):
        fault = faults.get(number)
        if code.startswith("_report(") and fault and fault.kind == "Exception":
            trial.kinds[line], seconds = fault.message.split()
            trial.slow |= {line.piece} if float(seconds) > SLOW_SECONDS else set()
        elif fault:
            trial.failures.setdefault(line.piece, _in_words(fault, line.statement.first_line))
        elif code.startswith("_report("):
            trial.failures.setdefault(line.piece, "the cells above it take too long")
    if supplies.missing and any(isinstance(each, Test | Answer) for each in trial.failures):
        install = command(sys.executable, "-m", "pip", "install", *supplies.missing)
        raise InputError(
            f"The solutions in {assignment.path} don't pass, and it imports what isn't here: "
            f"{', '.join(supplies.missing)}. Put a file of your own beside the notebook, and "
            f"install a package as in `{install}`. Then import it again."
        )
    return trial


def _program(trial: Trial, seeding: str) -> Iterator[tuple[Line, str]]:
    for line in trial.lines:
        test = line.piece
        own = [each for each in trial.lines if each.piece is test]
        if seeding and line is own[0]:
            yield line, seeding
        if not isinstance(test, Test):
            yield line, line.text
            continue
        if test.has_own_names and line is own[0]:
            yield line, "_names = dict(globals())"
        yield line, "_got, _start = None, _now()"
        if equation := trial.equations.get(line):
            yield line, f"_got = ({equation.got})\nassert _got == ({equation.expected})"
        elif isinstance(line.node, ast.Expr):
            yield line, f"_got = ({line.text.removeprefix(COMPARED)}\n)"
            if line is own[-1] and test.output in ("True", "np.True_"):
                yield line, "assert _got"
        else:
            yield line, line.text
        yield line, "_report(_got, _start)"
        if test.has_own_names and line is own[-1]:
            yield line, "globals().update(_names)"


def _in_words(fault: Fault, code: str) -> str:
    message = " ".join(fault.message.split())[:120]
    return f"`{code}` gives {fault.kind}" + f": {message}" * bool(message)

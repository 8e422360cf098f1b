"""Spares a batch from checking the same code again: in a class, many answers are alike."""

import ast
import hashlib
from contextlib import closing

from autograder.checker import check_function
from autograder.problem import Problem
from autograder.program import Program
from autograder.verdict import Verdict
from wordle_panel.runtime.statements import UNREADABLE


class Recall:
    """Remembers the verdicts on answers that differ only in comments and layout.

    A student's answers share one process, in which one of them could tamper with another. So a
    verdict is passed on only from a process that has held that answer and nothing else, and such
    a process is worth starting only for code that has come twice.
    """

    def __init__(self) -> None:
        self._seen_once: set[bytes] = set()
        self._verdicts: dict[bytes, Verdict] = {}

    def check(self, problem: Problem, program: Program) -> Verdict:
        key = _fingerprint(problem, program)
        if key in self._verdicts:
            return self._verdicts[key]
        if key in self._seen_once:
            with closing(program.alone(problem.function_name)) as alone:
                if alone.defines(problem.function_name) and not alone.faults:
                    return self._keep(key, check_function(problem, alone.call))
        verdict = check_function(problem, program.call)
        if key and not verdict.fault:
            self._seen_once.add(key)
        return verdict

    def _keep(self, key: bytes, verdict: Verdict) -> Verdict:
        if not verdict.fault:  # a fault quotes its student's own line
            self._verdicts[key] = verdict
        return verdict


def _fingerprint(problem: Problem, program: Program) -> bytes:
    """Equal for code that Python reads alike. Empty if the code can't be compared."""
    needed = program.needs[problem.function_name]
    if not program.faults.keys().isdisjoint(needed):
        return b""
    try:
        trees = [ast.dump(ast.parse(each.snippet.text)) for each in needed]
    except (SyntaxError, *UNREADABLE):
        return b""
    return hashlib.sha256(ascii([problem.id, *trees]).encode()).digest()

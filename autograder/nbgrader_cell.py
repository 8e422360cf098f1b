"""The test cell that nbgrader runs: the batch grader's verdict, raised if it isn't a pass."""

import atexit
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache

from autograder.documents import Cell
from autograder.marking import mark_cells
from autograder.problem import Lab, Problem
from autograder.sandbox import Sandbox
from autograder.wording import verdict_text


class NotPassed(AssertionError):
    """nbgrader gives full marks to any cell that doesn't raise."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()  # IPython shows this in place of our stack


def require_pass(lab: Lab, problem: Problem, sources: Sequence[str]) -> None:
    """Judge the cells that have run, in a process of their own, just as `check` would."""
    cells = [Cell("", source, "code") for source in sources]
    verdict = mark_cells(lab, cells, _sandbox().start, [problem]).verdicts[problem.id]
    if not verdict.passed:
        raise NotPassed(verdict_text(verdict))
    print(verdict_text(verdict))


@cache
def _sandbox() -> Sandbox:
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(Sandbox())

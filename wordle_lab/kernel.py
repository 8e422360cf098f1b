"""What the notebook's own cells do inside the kernel."""

import atexit
import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.feedback.wording import verdict_text
from autograder.files import read_files_in
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.notebook.loaded import StartRunner
from autograder.running.local import LocalRunner
from wordle_lab.browser_kernel import stop_when_revoked
from wordle_lab.flooding import cap_output
from wordle_lab.folders import write_new
from wordle_lab.labs import lab_of_notebook
from wordle_lab.markdown import collapsed_code
from wordle_lab.session import Session
from wordle_panel.panels import PANELS

DOCKED_TYPE = "application/vnd.wordle-lab+json"  # our extension draws this in place of a widget

_sessions: dict[str, Session] = {}
_home = Path.cwd()  # a student's cell may change the folder later


class PlainError(Exception):
    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()  # IPython shows this in place of our stack


class LabMissing(PlainError, ImportError):
    """A handout's first cell catches this, and says what to install."""


class NotPassed(PlainError, AssertionError):
    """nbgrader gives full marks to any cell that doesn't raise."""


def start(lab_id: str) -> None:
    shell = get_ipython()
    if shell is None:
        return  # a notebook that was exported as a script
    if _is_grading():
        lab = _lab(lab_id)
        shell.user_ns.update(
            lab.provided, exit=sys.exit, quit=sys.exit
        )  # the kernel's would end it
        exec(lab.stand_ins, shell.user_ns)
        return
    session = connect(lab_id)
    session.provide_names()
    _show(session, None, "Run this cell to start the lab.")
    if game := PANELS.get(session.lab.panel):
        code = inspect.getsource(game.source)
        display(Markdown(collapsed_code("Read the game's code", code)))


def connect(lab_id: str) -> Session:
    """Start a lab's session unless it is running. The extension calls this after a restart."""
    if lab_id not in _sessions:
        lab = _lab(lab_id).without_secrets()
        for name, content in lab.data.items():
            with suppress(OSError):  # Check doesn't need them, and the student's cell will say so
                write_new(_home / name, content)
        _sessions[lab_id] = Session(lab, get_ipython(), _runners(), _home)
        guard_cells()
    return _sessions[lab_id]


def guard_cells(stop_address: str = "") -> None:
    """The extension calls this ahead of the first cell, which may not be the set-up cell."""
    cap_output(get_ipython())
    if stop_address:
        stop_when_revoked(get_ipython(), stop_address)


def show_check(problem_id: str, lab_id: str) -> None:
    if get_ipython() is not None and not _is_grading():
        lab, problem = _problem(problem_id, lab_id)
        _show(connect(lab.id), problem.id, "Run this cell to get its Check button.")


def give_marks(problem_id: str, lab_id: str) -> None:
    """Judge the cells that have run, in a process of their own, just as `check` would."""
    shell: Any = get_ipython()
    if shell is None or not _is_grading():
        return
    lab, problem = _problem(problem_id, lab_id)
    cells = [Cell("", source) for source in shell.history_manager.input_hist_raw]
    marking = check_notebook(lab, cells, _runners(), read_files_in(_home), [problem])
    verdict = marking.verdicts[problem.id]
    if not verdict.passed:
        raise NotPassed(verdict_text(verdict if lab.show_secret_cases else verdict.concealed()))
    print(verdict_text(verdict))


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise LabMissing(error) from None


@_without_traceback()
def _lab(lab_id: str) -> Lab:
    return lab_of_notebook(lab_id, _home, is_graded=_is_grading())


def _problem(problem_id: str, lab_id: str) -> tuple[Lab, Problem]:
    """The cells of release 1.0.0 don't name their lab, which is then one of the two that it had."""
    for lab in map(_lab, [lab_id] if lab_id else [*_sessions, "wordle", "solver"]):
        if problem_id in lab.outline:
            return lab, lab.problem(problem_id)
    raise PlainError(
        f"The lab {lab.id!r} that is installed here has no problem {problem_id!r}, so this "
        "notebook belongs to another version of it. Ask for the files that came with the notebook."
    )


@cache
def _runners() -> StartRunner:
    if sys.platform == "emscripten":
        return LocalRunner
    from autograder.sandbox import Sandbox  # browsers can't load it

    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox.start


def _is_grading() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def _show(session: Session, problem_id: str | None, text: str) -> None:
    """Offer both forms: a page with our extension takes the first, any other the widget."""
    widget: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    if sys.platform != "emscripten" and (problem_id or session.panel):  # a site has the extension
        from wordle_lab.widgets import widget_bundle

        widget, metadata = widget_bundle(session, problem_id)
    bundle = {
        **widget,
        DOCKED_TYPE: {"lab": session.lab.id, "problem": problem_id},
        "text/plain": text if problem_id or session.panel else "The lab is ready.",
    }
    display(bundle, metadata=metadata, raw=True)

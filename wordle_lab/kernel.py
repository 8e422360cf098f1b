"""What the notebook's own cells do inside the kernel."""

import inspect
import os
import sys
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from autograder.labs import LABS, lab_of_problem
from autograder.problem import Lab
from wordle_lab.markdown import collapsed_code
from wordle_lab.session import Session
from wordle_panel.runtime.workspace import provided_by

DOCKED_TYPE = "application/vnd.wordle-lab+json"  # our extension draws this in place of a widget

_sessions: dict[str, Session] = {}


def start(lab_id: str) -> None:
    shell = get_ipython()
    if shell is None:
        return  # a notebook that was exported as a script
    lab = _lab(lab_id)
    shell.user_ns.update(provided_by(lab.preamble))
    if _is_grading():
        shell.user_ns.update(exit=sys.exit, quit=sys.exit)  # the kernel's own would end the run
        return
    session = connect(lab_id)
    _show(session, None, "Run this cell to start the game.")
    code = inspect.getsource(session.panel.source)
    display(Markdown(collapsed_code("Read the game's code", code)))


def connect(lab_id: str) -> Session:
    """Start a lab's session unless it is running. The extension calls this after a restart."""
    if lab_id not in _sessions:
        _sessions[lab_id] = Session(_lab(lab_id), get_ipython())
    return _sessions[lab_id]


def show_check(problem_id: str) -> None:
    if get_ipython() is not None and not _is_grading():
        session = connect(lab_of_problem(problem_id).id)
        _show(session, problem_id, "Run this cell to get its Check button.")


def give_marks(problem_id: str) -> None:
    shell: Any = get_ipython()
    if shell is not None and _is_grading():
        from autograder.nbgrader_cell import require_pass  # browsers can't load the sandbox

        lab = lab_of_problem(problem_id)
        require_pass(lab, lab.problem(problem_id), shell.history_manager.input_hist_raw)


def _lab(lab_id: str) -> Lab:
    if lab_id not in LABS:
        raise ValueError(f"There is no lab called {lab_id!r}. Choose from: {', '.join(LABS)}.")
    return LABS[lab_id]


def _is_grading() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def _show(session: Session, problem_id: str | None, text: str) -> None:
    """Offer both forms: a page with our extension takes the first, any other the widget."""
    widget: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    if sys.platform != "emscripten":  # our static site always has the extension
        from wordle_lab.widgets import widget_bundle

        widget, metadata = widget_bundle(session, problem_id)
    bundle = {
        **widget,
        DOCKED_TYPE: {"lab": session.lab.id, "problem": problem_id},
        "text/plain": text,
    }
    display(bundle, metadata=metadata, raw=True)

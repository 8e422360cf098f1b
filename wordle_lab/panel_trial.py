"""Tries a lab's panel.py as a class would: every control, with answers missing, right and wrong."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import ipywidgets

from autograder.exercises.lab import OWN_PANEL, Lab
from autograder.lab.folder import Folder
from autograder.lab.loading import beside_data
from autograder.lab.verify import Remark
from autograder.notebook.cells import Cell
from autograder.notebook.loaded import Setting, StartRunner
from autograder.running.guard import ThreadGuard
from wordle_lab.own_panel import OwnPanel
from wordle_lab.student_functions import StudentFunctions, callable_names

SECONDS_PER_ACTION = 3.0
MOST_ACTIONS = 40  # for each state of the notebook


def panel_remarks(folder: Folder, lab: Lab, start: StartRunner) -> list[Remark]:
    """One for each different fault, with the first circumstances that showed it."""
    faults: dict[str, str] = {}
    with beside_data(folder):
        for when, cells in _notebooks(lab):
            with closing(StudentFunctions(lab, callable_names(lab), Setting(start))) as code:
                for action, panel in _actions(lab, code, cells):
                    if panel.fault:
                        faults.setdefault(panel.fault.finding, f"{action}, {when}")
    remarks = []
    for finding, when in faults.items():
        place, _, cause = finding.partition(": ")
        path, _, line = place.partition(", line ")
        file = path[len(lab.id) + 1 :] or OWN_PANEL
        text = f"{cause}. It happened {when}."
        remarks.append(Remark(file, int(line) if line else None, text, is_fault=True))
    return remarks


def _notebooks(lab: Lab) -> Iterator[tuple[str, list[Cell]]]:
    problems = [each for each in lab.problems if each.function_name]
    solved = [Cell(*each) for each in lab.code_cells]
    yield "with nothing written", []
    yield "with every answer right", solved
    for problem in problems:
        name = problem.function_name
        yield f"with only {problem.id} written", [Cell(problem.answer_id, problem.solution)]
        if problem is lab.namesakes(problem)[0]:
            for does, body in (("raises an error", "1 / 0"), ("returns nothing", "print()")):
                wrong = Cell("wrong", f"def {name}(*arguments):\n    {body}")
                yield f"when `{name}` {does}", [*solved, wrong]


def _actions(lab: Lab, code: StudentFunctions, cells: list[Cell]) -> Iterator[tuple[str, OwnPanel]]:
    """Do one thing after another to a new panel, and name each once it is done."""
    panel, guard = OwnPanel(lab, code, tell_page=lambda: None), ThreadGuard()
    with guard.watching(SECONDS_PER_ACTION):
        panel.restore(None)
    yield "at the start", panel
    with guard.watching(SECONDS_PER_ACTION):
        panel.code_changed(code.follow(cells))
    yield "after a change of code", panel
    for widget in [each for each in _within(panel.widget) if _use_of(each)][:MOST_ACTIONS]:
        with guard.watching(SECONDS_PER_ACTION):
            panel.hear(widget, {"content": {"data": _use_of(widget)}, "buffers": []})
        yield f"on using the {type(widget).__name__} {widget.description!r}", panel
    later = OwnPanel(lab, code, tell_page=lambda: None)
    with guard.watching(SECONDS_PER_ACTION):
        later.build(panel.snapshot() or {})
    yield "on coming back to the saved state", later


def _within(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _within(child)


def _use_of(widget: Any) -> dict[str, Any] | None:
    """The message that a page sends when this control is used, if it is one of the usual ones."""
    if getattr(widget, "disabled", True):
        return None
    state: dict[str, Any]
    if isinstance(widget, ipywidgets.Button):
        return {"method": "custom", "content": {"event": "click"}}
    if type(getattr(widget, "index", None)) is int:
        state = {"index": len(widget.options) - 1}
    elif type(value := getattr(widget, "value", None)) is bool:
        state = {"value": not value}
    elif isinstance(value, (int, float)):
        state = {"value": getattr(widget, "max", value + 1)}
    elif isinstance(widget, (ipywidgets.Text, ipywidgets.Textarea)):
        state = {"value": f"{value}a"}
    else:
        return None
    return {"method": "update", "state": state}

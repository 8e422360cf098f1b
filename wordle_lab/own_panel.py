"""Hosts a lab's panel.py: builds its widget, and keeps its faults apart from the student's.

panel = OwnPanel(lab, code, tell_page)
panel.restore(saved_state)
display(panel.widget)
"""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import NoReturn

import ipywidgets
from ipywidgets.widgets import widget as widget_module

from autograder.exercises.lab import OWN_PANEL, Lab
from autograder.exercises.lab_modules import LabError
from autograder.exercises.outcomes import Message
from wordle_lab.student import Student
from wordle_lab.student_functions import StudentFunctions

MOST_STATE = 20_000  # characters of JSON: it is saved in the notebook after every change


class OwnPanel:
    def __init__(self, lab: Lab, code: StudentFunctions, tell_page: Callable[[], None]) -> None:
        """`tell_page` is called when something done on a widget changes the view or snapshot."""
        style = f"<style>{lab.files.get('panel.css', '')}</style>"
        self._style = ipywidgets.HTML(style, layout={"display": "none"})
        self.widget = ipywidgets.VBox().add_class("wordle-own")
        self.fault: LabError | None = None
        self._lab = lab
        self._code = code
        self._tell_page = tell_page
        self._student: Student | None = None  # until the widget is built
        self._saved = "{}"

    def restore(self, snapshot: object) -> None:
        """Build the widget, once. A state that it can't take, as from an older lab, is dropped."""
        for state in (snapshot, {}):
            if isinstance(state, dict) and not self._student:
                self.build(state)

    def build(self, state: Message) -> None:
        student = Student(self._lab, self._code, state)
        with self._turn(student):
            make = self._lab.modules.load(OWN_PANEL)["panel"]
            if not isinstance(made := make(student), ipywidgets.DOMWidget):
                cause = f"`panel` must return a widget, and it returned {type(made).__name__}"
                raise self._lab.modules.error_in(make, cause)
            self.widget.children = [self._style, made]
        self._student = None if self.fault else student

    def code_changed(self, names: Collection[str]) -> None:
        if self._student:
            with self._turn(self._student):
                for listener in self._student.listeners:
                    listener()

    def handle(self, message: Message) -> Message:
        return {}  # the page speaks to the widgets themselves

    def view(self) -> Message:
        return {
            "widget": self.widget.model_id,
            "title": self._lab.title,
            "message": self._student.message if self._student else "",
            "fault": self.fault.finding if self.fault else "",
        }

    def snapshot(self) -> Message | None:
        return json.loads(self._saved) or None

    def hear(self, widget: ipywidgets.Widget, message: Message) -> None:
        """Pass on what was done to a widget on the page."""
        if not self._student or message["content"]["data"]["method"] == "request_state":
            type(widget)._handle_msg(widget, message)
            return
        before = self.view(), self._saved, self._code.notices()
        with self._turn(self._student):
            type(widget)._handle_msg(widget, message)
        if before != (self.view(), self._saved, self._code.notices()):
            self._tell_page()

    def _adopt(self, widget: ipywidgets.Widget) -> None:
        """Called before a new widget opens its comm, and gives that its listener."""
        widget._handle_msg = partial(self.hear, widget)

    @contextmanager
    def _turn(self, student: Student) -> Iterator[None]:
        """For all running of the panel's code. ipywidgets would send its errors to a hidden log."""
        self.fault = None
        student.start_turn()
        usual = widget_module.get_ipython, ipywidgets.Widget._widget_construction_callback
        widget_module.get_ipython = partial(SimpleNamespace, showtraceback=_raise_again)
        ipywidgets.Widget.on_widget_constructed(self._adopt)
        try:
            with self._lab.modules.blaming(OWN_PANEL):
                yield
                self._saved = _as_json(student.state)
        except LabError as error:
            self.fault = error
        finally:
            widget_module.get_ipython, ipywidgets.Widget._widget_construction_callback = usual


def _raise_again() -> NoReturn:
    raise


def _as_json(state: object) -> str:
    try:
        text = json.dumps(state, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"`student.state` may hold only what JSON can. {error}") from None
    if len(text) > MOST_STATE:
        raise ValueError(f"`student.state` may hold {MOST_STATE:,} characters of JSON")
    return text

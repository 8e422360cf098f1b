"""The panel and the Check buttons as plain widgets, for pages that lack our extension."""

from pathlib import Path

import anywidget
import ipywidgets
import traitlets

from autograder.exercises.outcomes import Message
from wordle_lab.own_panel import OwnPanel
from wordle_lab.session import Session
from wordle_panel.bundle import bundle

WEB = Path(__file__).parent / "web"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"


class LabWidget(anywidget.AnyWidget):
    _esm = bundle(WEB / "widget.js")
    _css = bundle(WEB / "lab.css")
    lab = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    has_own_panel = traitlets.Bool().tag(sync=True)


def widget_bundle(session: Session, problem_id: str | None) -> tuple[Message, Message]:
    """A new widget for a problem's button, or for the panel. It replaces the one before it."""
    lab = session.lab
    widget = LabWidget(lab=lab.id, problem=problem_id, has_own_panel=lab.has_own_panel)

    def on_message(_: object, message: Message, buffers: object) -> None:
        session.handle(message, widget.send)

    widget.on_msg(on_message)
    if earlier := session.widgets.get(problem_id):
        earlier({"replaced": True})
    session.widgets[problem_id] = widget.send
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    if isinstance(session.panel, OwnPanel) and problem_id is None:
        box = ipywidgets.VBox([session.panel.widget, widget]).add_class("wordle-inline")
        data[WIDGET_TYPE]["model_id"] = box.model_id
    return data, metadata  # Colab finds its widget manager through the metadata

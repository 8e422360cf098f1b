"""The panel and the Check buttons as plain widgets, for pages that lack our extension."""

from pathlib import Path

import anywidget
import traitlets

from autograder.exercises.outcomes import Message
from wordle_lab.session import Session
from wordle_panel.bundle import bundle

WEB = Path(__file__).parent / "web"


class LabWidget(anywidget.AnyWidget):
    _esm = bundle(WEB / "widget.js")
    _css = bundle(WEB / "lab.css")
    lab = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode(None, allow_none=True).tag(sync=True)


def widget_bundle(session: Session, problem_id: str | None) -> tuple[Message, Message]:
    """A new widget for a problem's button, or for the panel. It replaces the one before it."""
    widget = LabWidget(lab=session.lab.id, problem=problem_id)

    def on_message(_: object, message: Message, buffers: object) -> None:
        session.handle(message, widget.send)

    widget.on_msg(on_message)
    if earlier := session.widgets.get(problem_id):
        earlier({"replaced": True})
    session.widgets[problem_id] = widget.send
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return data, metadata  # Colab finds its widget manager through the metadata

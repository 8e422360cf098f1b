"""HTML from templates. Everything that a student wrote is escaped on the way in."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder import wording
from autograder.verdict import Verdict
from wordle_panel.runtime import explain
from wordle_panel.runtime.values import is_scoring

TEMPLATES = Path(__file__).parent / "templates"
CODE_SPAN = re.compile(r"`([^`]+)`")


def prose(text: str) -> Markup:
    """One of our sentences, with its `backticks` turned into code."""
    return Markup(CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def played_rows(argument: Any) -> list[Any]:
    """The (guess, scored) pairs in an argument, if that is what it holds."""
    rows = argument if isinstance(argument, list) else []
    return [row for row in rows if isinstance(row, tuple) and row and is_scoring(row[-1])]


environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {"prose": prose, "python": wording.python_text, "played_rows": played_rows}
environment.tests["scoring"] = is_scoring
environment.globals |= {"wording": wording, "explain": explain}


def verdict_html(verdict: Verdict) -> Markup:
    """A fragment that templates/verdict.css and the panel's palette.css give its look."""
    return Markup(environment.get_template("verdict.html").render(verdict=verdict))

"""HTML from templates. Everything that a student wrote is escaped on the way in."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.feedback import explain, wording
from autograder.feedback.verdict import Verdict

TEMPLATES = Path(__file__).parent / "templates"
CODE_SPAN = re.compile(r"`([^`]+)`")


def prose(text: str) -> Markup:
    """One of our sentences, with its `backticks` turned into code."""
    return Markup(CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters["prose"] = prose
environment.globals |= {"wording": wording, "explain": explain}


def verdict_html(verdict: Verdict) -> Markup:
    """A fragment that templates/verdict.css gives its look."""
    return Markup(environment.get_template("verdict.html").render(verdict=verdict))

"""Renders the report, the feedback and the pages of `review`. Each page is a single file."""

from functools import cache

from markupsafe import Markup

from autograder.grading.likeness import shared_lines
from autograder.pages import TEMPLATES, environment
from autograder.reports.highlighting import highlighted

STYLES = ("palette.css", "verdict.css", "page.css")

environment.globals |= {"highlighted": highlighted, "shared_lines": shared_lines}


def render(template: str, **values: object) -> str:
    return environment.get_template(template).render(style=inlined(*STYLES), **values)


@cache
def inlined(*names: str) -> Markup:
    return Markup("\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names))

"""Packs the feedback under the names that each system needs for a bulk upload."""

import io
import json
import textwrap
from collections.abc import Iterator, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.grading.parcels import PAGE, Parcels
from autograder.grading.result import Result
from autograder.intake import names
from autograder.reports.rendering import render


class FeedbackZip:
    def __init__(self, parcels: Parcels) -> None:
        self._parcels = parcels.by_page
        self._content = io.BytesIO()
        self._archive = ZipFile(self._content, "w")

    def add(self, page: str, html: bytes) -> None:
        parcel = self._parcels.get(page)
        if not parcel or parcel.name in self._archive.NameToInfo:
            return
        if not parcel.is_own_page:
            html = render("feedback.html", results=parcel.results).encode(errors="replace")
        _store(
            self._archive, parcel.name, _as_kind(names.suffix(parcel.name), parcel.results, html)
        )

    def to_bytes(self) -> bytes:
        self._archive.close()
        return self._content.getvalue()


def _store(archive: ZipFile, name: str, content: bytes) -> None:
    member = ZipInfo(name)  # with no date, so that the same feedback gives the same zip
    member.external_attr = 0o644 << 16
    archive.writestr(member, content, ZIP_DEFLATED, compresslevel=1)


def _as_kind(suffix: str, results: Sequence[Result], html: bytes) -> bytes:
    if suffix in (".html", ".htm"):
        return html
    if suffix == ".zip":
        with ZipFile(content := io.BytesIO(), "w") as archive:
            _store(archive, PAGE, html)
        return content.getvalue()
    parts = [(kind, text) for result in results for kind, text in _parts(result) if text]
    if suffix == ".ipynb":
        cells = [_cell(kind, text) for kind, text in parts]
        notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    texts = (text if kind == "code" else textwrap.indent(text, "# ") for kind, text in parts)
    return "\n\n".join(texts).encode(errors="replace")


def _parts(result: Result) -> Iterator[tuple[str, str]]:
    """The feedback page as plain pieces, each a heading, a text or code."""
    mark = f"{result.total} out of {result.scheme.points}" if result.has_mark else "not marked"
    yield "heading", f"{result.scheme.title} lab: {mark}"
    yield "text", "\n".join([*result.comments.get("", ()), *result.steps, *result.work.attention])
    for question in result.scheme.questions if result.has_mark else ():
        answer = result.work.answers[question.id]
        yield (
            "heading",
            f"{question.heading}: {result.scores[question.id]} (out of {question.points})",
        )
        if answer.status != "missing":
            yield "text" if question.is_written else "code", answer.code
        remarks = [answer.feedback * (answer.status != "unmarked"), result.credit_reason(question)]
        yield "text", "\n".join(filter(None, [*remarks, *result.comments.get(question.id, ())]))


def _cell(kind: str, text: str) -> dict[str, object]:
    if kind == "code":
        return {
            "cell_type": kind,
            "metadata": {},
            "source": text,
            "outputs": [],
            "execution_count": None,
        }
    # Indented text is shown as it is, whatever a student put in it.
    source = f"## {text}" if kind == "heading" else textwrap.indent(text, "    ")
    return {"cell_type": "markdown", "metadata": {}, "source": source}

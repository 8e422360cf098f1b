"""The notebook that formgrader shows: the student's cells, mended, with a verdict in each test."""

import json
from collections.abc import Iterator
from typing import Any

from autograder.documents import Cell
from autograder.grading.records import Mark, Work

Json = dict[str, Any]


def marks_cell_name(problem_id: str) -> str:
    return f"{problem_id}-marks"


def autograded_notebook(released: Json, work: Work) -> bytes:
    """nbgrader needs each of the released notebook's own cells exactly once."""
    originals = {name: cell for cell in released["cells"] if (name := _grade_id(cell))}
    marks = {marks_cell_name(problem_id): mark for problem_id, mark in work.entry.marks.items()}
    cells = [_new_cell(Cell("", _preface(work), "markdown")), *_mended(work.cells, originals)]
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
        if cell["cell_type"] == "code":
            mark = marks.get(_grade_id(cell)) if work.marking else None
            cell.update(execution_count=None, outputs=[_output(mark)] if mark else [])
    return json.dumps({**released, "cells": cells}).encode()


def _mended(cells: tuple[Cell, ...], originals: dict[str, Json]) -> Iterator[Json]:
    unseen = dict(originals)
    for cell in cells:
        if original := unseen.pop(cell.id, None):
            is_answer = original["metadata"]["nbgrader"].get("solution")
            yield {**original, "source": cell.source if is_answer else original["source"]}
        else:
            yield _new_cell(cell)
    yield from map(dict, unseen.values())


def _grade_id(cell: Json) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def _new_cell(cell: Cell) -> Json:
    return {"cell_type": cell.kind, "metadata": {}, "source": cell.source}


def _preface(work: Work) -> str:
    """The remarks quote students, so they are indented: Markdown then shows them as plain text."""
    remarks = "\n".join([*work.entry.attention, *work.entry.notes]).splitlines()
    return "\n".join(["Graded by `wordle-lab grade`.", "", *(f"    {line}" for line in remarks)])


def _output(mark: Mark) -> Json:
    if mark.status == "passed":
        return {"output_type": "stream", "name": "stdout", "text": f"Passed. {mark.message}"}
    return {"output_type": "error", "ename": mark.status, "evalue": "", "traceback": [mark.message]}

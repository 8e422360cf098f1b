"""The notebook that formgrader shows: the student's cells, mended, with a verdict in each test."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from autograder.grading.records import Answer, Work
from autograder.notebook.cells import Cell

Json = dict[str, Any]
PREFACE = "Graded by Wordle Lab."
HELD = "This mark is held until your instructor has looked at it.\n"
LINE_WIDTH = 90  # formgrader cuts off what is wider


def autograded_notebook(released: Json, work: Work, cells: Sequence[Cell]) -> bytes:
    """nbgrader needs each of the released notebook's own cells exactly once."""
    tests = {} if work.fault else {f"{key}-marks": each for key, each in work.answers.items()}
    mended = [_preface(work), *_mended(released["cells"], cells, work)]
    for number, cell in enumerate(mended):
        cell["id"] = f"cell-{number}"
        if cell["cell_type"] == "code":
            answer = tests.get(_grade_id(cell))
            cell.update(execution_count=None, outputs=[_output(answer)] if answer else [])
    return json.dumps({**released, "cells": mended}).encode()


def with_warning(earlier: bytes, work: Work) -> bytes:
    """An earlier file's notebook, kept because the latest file can't be read."""
    notebook = json.loads(earlier)
    cells = [cell for cell in notebook["cells"] if cell.get("id") != "latest-file"]
    warning = f"Below is an earlier file. The latest one is {work.file}. {work.fault}"
    return json.dumps(
        {**notebook, "cells": [{**_text(warning), "id": "latest-file"}, *cells]}
    ).encode()


def _mended(released: list[Json], cells: Sequence[Cell], work: Work) -> Iterator[Json]:
    unseen = {name: cell for cell in released if (name := _grade_id(cell))}
    found = {
        f"{key}-answer": each.code for key, each in work.answers.items() if each.status != "missing"
    }
    own = []
    for cell in cells:
        if original := unseen.pop(cell.id, None):
            is_answer = original["metadata"]["nbgrader"].get("solution")
            own.append({**original, "source": cell.source if is_answer else original["source"]})
        else:
            own.append({"cell_type": cell.kind, "metadata": {}, "source": cell.source})
    rest = [{**cell, "source": found.get(name) or cell["source"]} for name, cell in unseen.items()]
    if any(map(_grade_id, own)) or not own:
        yield from own + rest
    else:
        yield from [*rest, _text("The whole file, as it was handed in:"), *own]


def _grade_id(cell: Json) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def _preface(work: Work) -> Json:
    return _text("\n".join([PREFACE, *work.attention, *work.notes]))


def _text(text: str) -> Json:
    """Remarks quote students, so they are indented: Markdown then shows them as plain text."""
    return {
        "cell_type": "markdown",
        "metadata": {},
        "source": textwrap.indent(_wrapped(text), "    "),
    }


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, LINE_WIDTH) for line in text.splitlines())


def _output(answer: Answer) -> Json:
    text = _wrapped(f"{HELD * bool(answer.held)}{answer.feedback}\n{answer.credit_reason}".strip())
    if answer.status == "passed":
        return {"output_type": "stream", "name": "stdout", "text": f"Passed. {text}"}
    return {"output_type": "error", "ename": answer.status, "evalue": "", "traceback": [text]}

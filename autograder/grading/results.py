"""results.json and grades.csv."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from autograder.grading.records import Entry
from autograder.roster import spreadsheet_csv
from autograder.roster.spreadsheet import Value
from autograder.sandbox import unprotected

FORMAT = 1


def results_json(
    entries: Sequence[Entry], notes: Sequence[str] = (), absent: Sequence[str] = ()
) -> str:
    results = {
        "format": FORMAT,
        "submissions": [_submission(entry) for entry in entries],
        "notes": list(notes),
        "absent": list(absent),
        "unprotected": unprotected(),
    }
    return json.dumps(results, indent=1) + "\n"


def _submission(entry: Entry) -> dict[str, Any]:
    return {
        "student": entry.student,
        "file": entry.file,
        "lab": entry.lab.id,
        "state": entry.state,
        "late": entry.late,
        "total": entry.total,
        "max": entry.lab.points,
        "attention": entry.attention,
        "notes": entry.notes,
        "problems": {problem_id: asdict(mark) for problem_id, mark in entry.marks.items()},
    }


def grades_csv(entries: Sequence[Entry]) -> bytes:
    """A row for each student and lab. Where a file can't be read, the marks are left empty."""
    counted = [entry for entry in entries if entry.counts]
    ids = list(dict.fromkeys(problem_id for entry in counted for problem_id in entry.marks))
    header: list[Value] = ["student", "lab", "total", "max", *ids, "late", "file", "attention"]
    return spreadsheet_csv([header, *(_row(entry, ids) for entry in counted)])


def _row(entry: Entry, ids: list[str]) -> list[Value]:
    marks = entry.marks if entry.state == "graded" else {}
    return [
        entry.student,
        entry.lab.id,
        entry.final_mark,
        entry.lab.points,
        *(marks[each].score if each in marks else None for each in ids),
        "late" if entry.late else "",
        entry.file,
        " ".join(entry.attention),
    ]

"""results.json and grades.csv."""

import csv
import io
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from autograder.grading.records import Scheme, Work
from autograder.roster.filling import inert

if TYPE_CHECKING:  # `check` needs no decisions, nor the packages that read them
    from autograder.grading.result import Result
    from autograder.grading.standing import Standing

FORMAT = 1
Entry = dict[str, Any]


def results_json(entries: Sequence[Entry], unprotected: Sequence[str], **rest: object) -> str:
    """Each entry has a line, which is many times faster to write than indented JSON."""
    top = {"format": FORMAT, "notes": [], "changed": [], "absent": [], "similar": [], **rest}
    start = json.dumps({**top, "unprotected": unprotected}, indent=1).removesuffix("\n}")
    lines = ",\n  ".join(map(json.dumps, entries))
    return f'{start},\n "submissions": [\n  {lines}\n ]\n}}\n'


def class_json(standing: "Standing") -> str:
    entries: list[Entry] = []
    for student, work in standing.unused:
        late = standing.marks.submissions[work.slug].late
        entry = file_entry(student, work, standing.run.schemes[work.lab], late)
        entries.append(entry | {"state": "unused", "held": []} if work.counts else entry)
    entries += map(final_entry, standing.results)
    return results_json(
        sorted(entries, key=lambda entry: entry["student"]),
        standing.run.unprotected,
        notes=standing.notes,
        changed=standing.run.changed,
        absent=[row.label for row in standing.absent],
        similar=[
            {"students": [each.student for each in group], "why": why}
            for group, why in standing.similar
        ],
    )


def file_entry(student: str, work: Work, scheme: Scheme, late: bool = False) -> Entry:
    """A file with its automatic marks."""
    problems = {}
    for question in scheme.questions:
        answer = work.answer(question)
        problems[question.id] = {
            "status": answer.status,
            "score": answer.score,
            "max": question.points,
            "message": f"{answer.message}\n{answer.credit_reason}".strip(),
            "mistake": answer.mistake,
            "line": answer.line,
        }
    return {
        "student": student,
        "file": work.file,
        "lab": work.lab,
        "state": work.state,
        "late": late,
        "total": work.total,
        "automatic": work.total,
        "max": scheme.points,
        "held": work.held(scheme) if work.counts else [],
        "attention": work.attention,
        "notes": work.notes,
        "problems": problems,
    }


def final_entry(result: "Result") -> Entry:
    entry = file_entry(result.student, result.work, result.scheme, result.days_late > 0)
    for question in result.scheme.questions:
        message = (
            f"{result.work.answer(question).message}\n{result.credit_reason(question)}".strip()
        )
        final = {
            "status": result.status(question),
            "score": result.scores[question.id],
            "message": message,
        }
        entry["problems"][question.id] |= final
    return entry | {
        "state": "graded" if result.has_mark else "unreadable",
        "total": result.total,
        "held": result.held,
        "attention": result.attention,
        "steps": result.steps,
        "comments": result.all_comments,
    }


def grades_csv(results: Sequence["Result"]) -> bytes:
    """A row for each student and lab. A mark that is held is left empty."""
    ids = list(dict.fromkeys(key for result in results for key in result.scores))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "lab", "total", "max", *ids, "late", "file", "attention"])
    for result in results:
        known = dict(result.scores)
        for question in result.undecided:
            del known[question.id]
        row = [result.student, result.scheme.id, result.final_mark, result.scheme.points]
        row += [*map(known.get, ids), "late" if result.days_late else "", result.work.file]
        row.append(" ".join(dict.fromkeys([*result.held, *result.attention])))
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark tells Excel that it is UTF-8

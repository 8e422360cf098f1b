"""One assignment's rows in nbgrader's database.

nbgrader's own classes take seconds to import and commit row by row, so this speaks SQL.
"""

import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any

from autograder.grading.formgrader import Place, Value
from autograder.grading.records import Question
from autograder.grading.result import Result
from autograder.intake import Submission

_MANUAL = {
    "marks": ("grade", "manual_score"),
    "extra": ("grade", "extra_credit"),
    "comments": ("comment", "manual_comment"),
}
_CELLS = (
    "FROM {} t JOIN base_cell c ON t.cell_id = c.id JOIN submitted_notebook n"
    " ON t.notebook_id = n.id JOIN submitted_assignment a ON n.assignment_id = a.id"
)


class Assignment:
    """An assignment with a notebook of the same name. Raises LookupError if there is none."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._run = database.execute
        found = self._run(
            "SELECT a.id, n.id, a.duedate FROM assignment a JOIN notebook n"
            " ON n.assignment_id = a.id WHERE a.name = ? AND n.name = a.name",
            [name],
        ).fetchall()
        self._id, self._notebook, self._due = found[0]
        self._cells = self._run(
            "SELECT c.id, c.name, c.type, c.notebook_id FROM base_cell c JOIN notebook n"
            " ON c.notebook_id = n.id WHERE n.assignment_id = ?",
            [self._id],
        ).fetchall()

    def points(self) -> dict[str, float]:
        query = "SELECT name, max_score FROM base_cell NATURAL JOIN grade_cells WHERE notebook_id=?"
        return dict(self._run(query, [self._notebook]))

    def with_deadline(self, submission: Submission) -> Submission:
        """With the student's extension, which SQLAlchemy stores as a time since 1970 began."""
        if not self._due:
            return submission
        query = (
            "SELECT extension FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        )
        [extension] = self._run(query, [self._id, submission.identity.username]).fetchone() or [
            None
        ]
        due = datetime.fromisoformat(self._due).replace(tzinfo=timezone.utc)
        if extension:
            due += datetime.fromisoformat(extension) - datetime(1970, 1, 1)
        return replace(submission, due=due, extension=bool(extension))

    def rows(self) -> dict[str, str]:
        """The id of each student's submission."""
        query = "SELECT student_id, id FROM submitted_assignment WHERE assignment_id = ?"
        return dict(self._run(query, [self._id]))

    def manual(self) -> Iterator[tuple[str, str, str, Any]]:
        """The student, cell, kind and value of all that was typed in formgrader."""
        for kind, (table, column) in _MANUAL.items():
            yield from self._run(
                f"SELECT a.student_id, c.name, '{kind}', t.{column} {_CELLS.format(table)}"
                f" WHERE n.notebook_id = ? AND t.{column} != ''",
                [self._notebook],
            )

    def set_manual(self, place: Place, old: Value, new: Value) -> None:
        """Unless someone has changed it since it was read."""
        table, column = _MANUAL[place.kind]
        self._run(
            f"UPDATE {table} SET {column} = ? WHERE nullif({column}, '') IS ? AND id IN"
            f" (SELECT t.id {_CELLS.format(table)}"
            " WHERE n.notebook_id = ? AND a.student_id = ? AND c.name IN (?, ?))",
            [
                new,
                old,
                self._notebook,
                place.username,
                f"{place.problem}-answer",
                f"{place.problem}-marks",
            ],
        )

    def enter(
        self,
        student: str,
        result: Result,
        time: datetime | None,
        keep_penalty: bool,
        unsure: set[str],
    ) -> None:
        """All but the manual marks and comments. The `unsure` problems need a person."""
        self._run("INSERT OR IGNORE INTO student (id) VALUES (?)", [student])
        submission = self._row(
            "submitted_assignment", {}, assignment_id=self._id, student_id=student
        )
        if time:
            in_utc = (
                time.astimezone(timezone.utc).replace(tzinfo=None).isoformat(" ", "microseconds")
            )
            self._run(
                "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?", [in_utc, submission]
            )
        copies = {
            notebook: self._row(
                "submitted_notebook", {"flagged": 0}, notebook_id=notebook, assignment_id=submission
            )
            for notebook in {cell[-1] for cell in self._cells}
        }
        if not keep_penalty:
            update = "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?"
            self._run(update, [result.penalty or None, copies[self._notebook]])
        questions = {each.id: each for each in result.scheme.questions}
        general = result.comments.get("", [])
        for cell, name, kind, notebook in self._cells:
            place = {"cell_id": cell, "notebook_id": copies[notebook]}
            question = (
                questions.get(name.rpartition("-")[0]) if notebook == self._notebook else None
            )
            if kind != "GradeCell":
                comment = self._row("comment", {}, **place)
                if question:
                    text = "\n".join([*general, *result.comments.get(question.id, ())])
                    update = "UPDATE comment SET auto_comment = ? WHERE id = ?"
                    self._run(update, [text or None, comment])
                    query = "SELECT nullif(manual_comment, '') FROM comment WHERE id = ?"
                    if not self._run(query, [comment]).fetchone()[0]:  # which would hide ours
                        general = []
            if kind != "SolutionCell":
                grade = self._row("grade", {"needs_manual_grade": 1}, **place)
                if question:
                    self._set_score(grade, result, question, question.id in unsure)

    def _set_score(self, grade: str, result: Result, question: Question, is_unsure: bool) -> None:
        answer, score = result.work.answers[question.id], result.scores[question.id]
        is_manual = result.markers.get(question.id) == result.person
        is_known = not (answer.hold(question) if is_manual else question in result.undecided)
        # After an unreadable file, the earlier file's score stays.
        self._run(
            "UPDATE grade SET auto_score = CASE WHEN :keeps THEN auto_score ELSE :score END,"
            " needs_manual_grade = :unsure WHERE id = :grade",
            {
                "keeps": not result.has_mark,
                "score": (answer.score if is_manual else score) if is_known else None,
                "unsure": is_unsure,
                "grade": grade,
            },
        )

    def _row(self, table: str, defaults: Mapping[str, int], **key: str) -> str:
        """The id of the row with this key, which is added if it is new."""
        where = " AND ".join(f"{column} = :{column}" for column in key)
        if found := self._run(f"SELECT id FROM {table} WHERE {where}", key).fetchone():
            return str(found[0])
        new_id = uuid.uuid4().hex
        row = {"id": new_id, **key, **defaults}
        self._run(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        return new_id

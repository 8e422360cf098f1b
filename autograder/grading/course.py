"""Leaves an nbgrader course as `nbgrader autograde` would, for formgrader and export to go on.

nbgrader's own classes take seconds to import and commit row by row, so this speaks SQL.
"""

import json
import re
import sqlite3
import uuid
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.grading.course_notebook import Json, autograded_notebook, with_warning
from autograder.grading.final_marks import FinalMarks, Result
from autograder.grading.records import Run, Work
from autograder.intake.tree import disk_name
from autograder.notebook.cells import Cell

DATABASE = "gradebook.db"
TIMESTAMP = "timestamp.txt"
BUSY_SECONDS = 30
_LATE_SETTING = re.compile(
    r"^c\.(?:LateSubmissionPlugin\.penalty_method *= *.(zero)|AssignLatePenalties\.(plugin))", re.M
)

Notebooks = dict[tuple[str, str], bytes]  # by slug and lab, compressed


class Course:
    """A course on disk, with those of our labs that it has released."""

    def __init__(self, root: Path, lab_ids: Sequence[str]) -> None:
        self._root = root
        self._released: dict[str, Json] = {}
        self._points: dict[str, dict[str, float]] = {}  # by lab, then by cell
        if not (root / DATABASE).is_file():
            return
        with self._transaction() as database:
            for name in lab_ids:
                with suppress(LookupError, OSError, ValueError):
                    self._points[name] = Assignment(database, name).points()
                    notebook = root / "release" / name / f"{name}.ipynb"
                    self._released[name] = json.loads(notebook.read_bytes())

    def with_own_points(self, lab: Lab) -> Lab:
        """The source notebook's points rule, and a problem that it lacks is worth nothing."""
        if not (cells := self._points.get(lab.id)):
            return lab
        points = {
            key: cells.get(f"{key}-marks", cells.get(f"{key}-answer", 0)) for key in lab.outline
        }
        return lab if points == lab.outline else lab.with_points(points)

    def describe(self, run: Run) -> None:
        """Add the course's students, deadlines and rule for late work to a run."""
        assignments = {each.assignment for each in run.submissions if each.assignment}
        run.notes += [
            f"{DATABASE} was not updated for {name}, because the course has no such released "
            f"assignment in the usual place. Run `nbgrader generate_assignment {name}` first."
            for name in sorted(assignments - self._released.keys())
        ]
        if not self._released:
            return
        run.course = str(self._root)
        run.notes.append(f"The marks are in {DATABASE} too. `nbgrader export` adds manual grades.")
        with suppress(OSError):  # it is only read: a student could have put such a file here
            config = (self._root / "nbgrader_config.py").read_text("utf-8", "replace")
            run.late_rule = min(map("".join, _LATE_SETTING.findall(config)), default="none")
        if run.late_rule == "plugin":
            run.notes.append(
                "We don't run the course's own late plugin. Unless the decisions set late_penalty, "
                "late work keeps the penalty that `nbgrader autograde` last gave it."
            )
        with self._transaction() as database:
            run.enrolled = [name for [name] in database.execute("SELECT id FROM student")]
            known = {name: Assignment(database, name) for name in self._released}
            run.submissions = [
                replace(each, due=known[each.assignment].due_for(each.identity.username))
                if each.assignment in known
                else each
                for each in run.submissions
            ]

    def draft_notebook(self, drafts: Notebooks, work: Work, cells: Sequence[Cell]) -> None:
        """Notebooks wait in `drafts`, so that a run which is stopped leaves the course alone."""
        if work.lab in self._released:
            content = autograded_notebook(self._released[work.lab], work, cells)
            drafts[work.slug, work.lab] = zlib.compress(content, 1)

    def enter(self, run: Run, marks: FinalMarks, drafts: Notebooks | None) -> None:
        """Store the final marks. Without drafts, the notebooks are those of the last grading."""
        entered = [
            (name, result)
            for result in marks.results
            if result.work.slug and result.work.lab in self._released
            if marks.submissions[result.work.slug].assignment == result.work.lab
            if (name := _username(result, marks))
        ]
        with self._transaction() as database:
            known = {name: Assignment(database, name) for name in self._released}
            for name, result in entered:
                leaves_penalty = run.late_rule == "plugin" and marks.decisions.late_penalty is None
                time = marks.submissions[result.work.slug].timestamp
                known[result.work.lab].enter(
                    name, result, time, leaves_penalty and result.days_late > 0
                )
        for name, result in entered:
            self._place_notebook(
                name, result, marks.submissions[result.work.slug].identity.username, drafts
            )

    def _place_notebook(
        self, name: str, result: Result, holder: str, drafts: Notebooks | None
    ) -> None:
        work = result.work
        folder, held = (self._root / "autograded" / disk_name(n) / work.lab for n in (name, holder))
        notebook = folder / f"{work.lab}.ipynb"
        if drafts:
            content = zlib.decompress(drafts[work.slug, work.lab])
        elif held != folder and (held / notebook.name).exists():  # a partner's, since `review`
            content = (held / notebook.name).read_bytes()
        else:
            return
        if work.fault:
            with suppress(OSError, ValueError, KeyError):
                content = with_warning(notebook.read_bytes(), work)
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(notebook, content)
        stamp = self._root / "submitted" / disk_name(holder) / work.lab / TIMESTAMP
        if stamp.is_file() and not stamp.is_symlink():  # nbgrader compares it with the next one
            write_atomically(folder / TIMESTAMP, stamp.read_bytes())

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        path = self._root / DATABASE
        try:
            with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise InputError(
                f"Can't use {path}: {error}. Close formgrader, "
                "run `nbgrader db upgrade`, and retry."
            ) from error


def _username(result: Result, marks: FinalMarks) -> str:
    """A partner who handed nothing in goes by their id."""
    if result.page in marks.cast.owners:
        return marks.submissions[result.page].identity.username
    name = next(iter(result.person.ids), result.person.name)
    return name if re.fullmatch(r"\w[\w.@ -]*", name) else ""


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

    def due_for(self, student: str) -> datetime | None:
        """With their extension, which SQLAlchemy stores as a time since the start of 1970."""
        if not self._due:
            return None
        query = (
            "SELECT extension FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        )
        [extension] = self._run(query, [self._id, student]).fetchone() or [None]
        due = datetime.fromisoformat(self._due).replace(tzinfo=timezone.utc)
        return (
            due + (datetime.fromisoformat(extension) - datetime(1970, 1, 1)) if extension else due
        )

    def enter(
        self, student: str, result: Result, time: datetime | None, keep_penalty: bool
    ) -> None:
        """Manual grades and comments stay as they are."""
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
                    text, general = "\n".join([*general, *result.comments.get(question.id, ())]), []
                    self._run(
                        "UPDATE comment SET auto_comment = ? WHERE id = ?", [text or None, comment]
                    )
            if kind != "SolutionCell":
                grade = self._row("grade", {"needs_manual_grade": 1}, **place)
                if question and result.has_mark and result.status(question) != "unmarked":
                    self._set_score(grade, result.scores[question.id])
                elif question:  # after an unreadable file, the earlier file's score stays
                    self._run(
                        "UPDATE grade SET needs_manual_grade = 1, auto_score = CASE WHEN ?"
                        " THEN NULL ELSE auto_score END WHERE id = ? AND manual_score IS NULL",
                        [result.has_mark, grade],
                    )

    def _set_score(self, grade: str, score: float) -> None:
        # As in nbgrader, a manual grade stays in force, and a new score asks for a second look.
        self._run(
            "UPDATE grade SET auto_score = :score, needs_manual_grade = manual_score IS NOT NULL"
            " WHERE id = :grade AND (auto_score IS NOT :score OR manual_score IS NULL)",
            {"score": score, "grade": grade},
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

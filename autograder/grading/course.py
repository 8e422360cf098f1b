"""Leaves an nbgrader course as `nbgrader autograde` would, for formgrader and export to go on."""

import json
import re
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.grading.course_notebook import Json, autograded_notebook, with_warning
from autograder.grading.course_tables import Assignment
from autograder.grading.final_marks import FinalMarks
from autograder.grading.formgrader import Manual, Place, Value, for_formgrader, pairs
from autograder.grading.records import Run, Work
from autograder.grading.result import Result
from autograder.intake.tree import disk_name
from autograder.notebook.cells import Cell
from autograder.roster.gradebook import Student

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
        if entered := sorted(self._released.keys() & run.entered_labs):
            run.notes.append(f"The marks for {' and '.join(entered)} are in {DATABASE} too.")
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
                known[each.assignment].with_deadline(each) if each.assignment in known else each
                for each in run.submissions
            ]

    def draft_notebook(self, drafts: Notebooks, work: Work, cells: Sequence[Cell]) -> None:
        """Notebooks wait in `drafts`, so that a run which is stopped leaves the course alone."""
        if work.lab in self._released:
            content = autograded_notebook(self._released[work.lab], work, cells)
            drafts[work.slug, work.lab] = zlib.compress(content, 1)

    def modified(self) -> int:
        return (self._root / DATABASE).stat().st_mtime_ns if self._released else 0

    def manual(self) -> Manual:
        manual = Manual()
        for lab in self._released:
            with self._transaction() as database:
                assignment = Assignment(database, lab)
                manual.rows |= {(name, lab): row for name, row in assignment.rows().items()}
                for student, cell, kind, value in assignment.manual():
                    problem, _, ending = cell.rpartition("-")
                    if kind == "extra":
                        manual.extra[student, lab] = manual.extra.get((student, lab), 0) + value
                    elif ending in ("answer", "marks"):
                        manual.values[Place(student, lab, kind, problem)] = value
        return manual

    def entered(self, marks: FinalMarks) -> list[tuple[str, Result]]:
        """The results that belong in the course, each with its username."""
        return [
            (name, result)
            for result in marks.results
            if result.work.slug and result.work.lab in self._released
            if marks.submissions[result.work.slug].assignment == result.work.lab
            if (name := _username(result, marks))
        ]

    def enter(
        self,
        run: Run,
        marks: FinalMarks,
        manual: Manual,
        outdated: Collection[tuple[Student, str, str]],
    ) -> dict[str, tuple[Value, Value, str]]:
        """Store the marks. Returns each manual value, with its decision and its submission's id."""
        entered, seen = self.entered(marks), {}
        with self._transaction() as database:
            known = {name: Assignment(database, name) for name in self._released}
            for name, result in entered:
                leaves_penalty = run.late_rule == "plugin" and marks.decisions.late_penalty is None
                time = marks.submissions[result.work.slug].timestamp
                unsure = {each.id for each in result.undecided}
                unsure |= {
                    key
                    for key in result.scores
                    if (result.person, result.scheme.id, key) in outdated
                }
                known[result.work.lab].enter(
                    name, result, time, leaves_penalty and result.days_late > 0, unsure
                )
            rows = {name: assignment.rows() for name, assignment in known.items()}
            for pair in pairs(entered, marks, manual):
                if (value := for_formgrader(pair)) != pair.theirs:
                    known[pair.place.lab].set_manual(pair.place, pair.theirs, value)
                if value is not None or pair.ours is not None:
                    seen[pair.place.key] = (
                        value,
                        pair.ours,
                        rows[pair.place.lab][pair.place.username],
                    )
        return seen

    def place_notebooks(self, marks: FinalMarks, drafts: Notebooks | None) -> None:
        """Without drafts, the notebooks are those of the last grading."""
        for name, result in self.entered(marks):
            holder = marks.submissions[result.work.slug].identity.username
            self._place_notebook(name, result, holder, drafts)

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

"""Joins a run's automatic marks with the decisions, and writes everything that follows from them.

final = FinalResults(run, OutputFolder(out))
with final.folder.drafting() as draft:
    final.write(draft, final.catch_up())
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from autograder.errors import InputError, one_line
from autograder.grading.course import Course, Notebooks
from autograder.grading.decisions import DECISIONS, DecisionError, Decisions, DecisionsFile
from autograder.grading.formgrader import Manual, as_change, later_in_formgrader, pairs
from autograder.grading.people import People
from autograder.grading.records import Run
from autograder.grading.standing import Standing
from autograder.intake.tree import disk_name
from autograder.reports.folder import GRADES, Draft, OutputFolder
from autograder.reports.writing import Pages, write_reports
from autograder.roster.filling import filled_names, import_advice
from autograder.roster.marks_column import choose_column


class FinalResults:
    """Refuses a roster that it can't use, so make it before the class is marked."""

    def __init__(self, run: Run, folder: OutputFolder, earlier: Run | None = None) -> None:
        self.run = run
        self.earlier = earlier
        self.folder = folder
        self.people = People(run)
        self.decisions = DecisionsFile(Path(run.decisions or folder.path / DECISIONS))
        self.course = Course(Path(run.course), run.entered_labs) if run.course else None
        self._manual = Manual()
        roster = self.people.roster
        self.column = choose_column(roster, run.lab, [*run.schemes], run.column) if roster else None
        self.upload = GRADES  # the file to import
        self.advice: list[str] = []
        if roster and run.roster:
            self.upload = filled_names(roster, run.roster.name)[0]
            self.advice = import_advice(roster, run.roster.name)

    def settle(self, decisions: Decisions | None = None) -> Standing:
        """The marks as they now stand. Nothing is written."""
        with self.blaming_decisions():
            return self.standing_for(decisions or self.decisions.read())

    def standing_for(self, decisions: Decisions) -> Standing:
        memory, extra = self.folder.manifest()[1], self._manual.extra
        return Standing(self.run, self.people, self.column, decisions, memory, extra, self.earlier)

    def catch_up(self) -> Standing:
        """Settle, once the decisions have what was typed in formgrader. Hold the folder's lock."""
        if not self.course:
            return self.settle()
        self._manual = self.course.manual()
        standing = self.settle()
        path, marks = self.decisions.path, standing.marks
        is_newer = not path.exists() or self.course.modified() > path.stat().st_mtime_ns
        changes = [
            as_change(pair, standing.name_for(pair.result.person))
            for pair in pairs(self.course.entered(marks), marks, self._manual)
            if later_in_formgrader(pair, standing.memory["formgrader"], is_newer)
        ]
        if not changes:
            return standing
        with self.blaming_decisions():
            self.decisions.change(changes, self.standing_for)
        return self.settle()

    def address_of(self, file: str) -> str:
        """A link from the report to a student's file, or to the zip that it is in."""
        path = Path(self.run.source or "")
        for name in file.split("/"):
            if (self.folder.path / path).is_dir():
                path /= disk_name(name)
        return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))

    @contextmanager
    def blaming_decisions(self) -> Iterator[None]:
        try:
            yield
        except DecisionError as error:
            raise InputError(one_line(f"Can't use {self.decisions.path}. {error}")) from None

    def write(
        self,
        draft: Draft,
        standing: Standing,
        notebooks: Notebooks | None = None,
        pages: Pages | None = None,
    ) -> None:
        """Publish the outputs. `notebooks` holds a new run's notebooks for an nbgrader course."""
        write_reports(draft, standing, pages, final=self)
        if self.course:  # first, or after a failure we would recall marks that it never got
            seen = self.course.enter(self.run, standing.marks, self._manual, standing.outdated)
            standing.memory["formgrader"] = seen
        draft.publish(standing.memory)
        standing.notes += [
            f"A file of yours was in the way, and is now {p}." for p in draft.set_aside
        ]
        if self.course:
            self.course.place_notebooks(standing.marks, notebooks)

"""Makes `nbgrader autograde` and formgrader mark our labs in the sandbox, with no kernel.

A course asks for it in nbgrader_config.py, and its other notebooks are graded as ever:

    c.Autograde.exporter_class = "wordle_lab.autograde.SandboxExporter"

An exporter comes before every preprocessor, so it works beside any that an instructor has added.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import ExecutePreprocessor
from nbgrader.api import Gradebook
from nbgrader.utils import is_grade, is_solution

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.grading.course_notebook import Json, autograded_notebook
from autograder.grading.marker import Marker, Rules
from autograder.grading.records import Work
from autograder.grading.student import StudentGrader
from autograder.intake import SubmittedFile, files_beside, one_submission
from autograder.notebook.cells import Cell
from autograder.sandbox import unprotected
from autograder.shell import command
from wordle_lab.labs import BUILT_IN, COURSE_FOLDER, built_name, open_lab, read_built

OUR_CALL = re.compile(r"\bwordle_lab\.(start|marks)\(")
NOT_RUN = "This cell was not run. Your instructor marks it."


class SandboxExporter(NotebookExporter):
    parent: Any  # nbgrader's Autograde, which calls us once to tidy a notebook and once to run it

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        about = resources["nbgrader"]
        if not (released := self._released(about)):
            return super().from_filename(filename, resources, **options)
        if "NBGRADER_EXECUTION" not in os.environ:  # we mend the student's cells as we mark them
            return json.dumps(released), resources | {"output_extension": self.file_extension}
        lab_id = released["metadata"].get("wordle_lab", {}).get("lab", about["notebook"])
        lab = _lab(lab_id, Path(self.parent.coursedir.root))
        work, cells = self._mark(lab, about)
        notebook = nbformat.reads(autograded_notebook(released, work, cells).decode(), 4)
        undecided = [*_fail_unrun_tests(notebook), *_awaiting_a_person(work)]
        self._preprocessors: list[Any] = [
            each for each in self._preprocessors if not isinstance(each, ExecutePreprocessor)
        ]
        exported = self.from_notebook_node(notebook, resources, **options)  # type: ignore[no-untyped-call]
        with Gradebook(about["db_url"]) as book:
            entry = book.find_submission_notebook(
                about["notebook"], about["assignment"], about["student"]
            )
            for grade in entry.grades:
                if work.fault or grade.name in undecided:
                    grade.auto_score, grade.needs_manual_grade = None, True
            book.db.commit()
        return exported

    def _released(self, about: Json) -> Json:
        """Our lab as it was handed out, or {} for any other. The student's file has no say."""
        with Gradebook(about["db_url"]) as book:
            cells = book.find_notebook(about["notebook"], about["assignment"]).source_cells
            if not any(OUR_CALL.search(cell.source or "") for cell in cells):
                return {}
        folder = self._folder(self.parent.coursedir.release_directory, about)
        release = folder / f"{about['notebook']}.ipynb"
        if not release.is_file():
            generate = command("nbgrader", "generate_assignment", about["assignment"], "--force")
            raise InputError(f"{release} is missing. Run `{generate}`, and try again.")
        return dict(json.loads(release.read_bytes()))

    def _mark(self, lab: Lab, about: Json) -> tuple[Work, Sequence[Cell]]:
        for gap in unprotected():
            self.parent.log.warning(gap)
        folder = self._folder(self.parent.coursedir.submitted_directory, about, about["student"])
        submission = one_submission(folder, [lab.id])
        supplied = self._supplied_files(lab, about)
        own = tuple(file for file in submission.files if file.folder + file.name not in supplied)
        submission = replace(submission, files=own, assignment=lab.id)
        with Marker(Rules({lab.id: lab})) as marker:
            grader = StudentGrader(submission, marker, lab, list(supplied.values()))
            work = grader.grade()[-1]
        return work, grader.cells.get(work.file, ())

    def _supplied_files(self, lab: Lab, about: Json) -> dict[str, SubmittedFile]:
        """As nbgrader has it, the files beside the source notebook replace the student's."""
        source = self._folder(self.parent.coursedir.source_directory, about)
        kept = [built_name(lab.id), *self.parent.exclude_overwriting.get(about["assignment"], ())]
        files = files_beside(source / f"{about['notebook']}.ipynb") if source.is_dir() else []
        return {
            place: file
            for file in files
            if (place := file.folder + file.name) not in kept and not place.endswith(".ipynb")
        }

    def _folder(self, step: str, about: Json, student: str = ".") -> Path:
        return Path(self.parent.coursedir.format_path(step, student, about["assignment"]))


def _lab(lab_id: str, course: Path) -> Lab:
    """Read anew each time, as formgrader may outlive a correction to the lab."""
    path = course / COURSE_FOLDER / built_name(lab_id)
    if path.is_file():
        return read_built(path)
    if lab_id not in BUILT_IN:
        raise InputError(f"{path} is missing. Make the course again, with this lab as --lab.")
    return open_lab(lab_id)


def _fail_unrun_tests(notebook: Any) -> list[str]:
    """nbgrader gives full marks to a test with no output, such as one that an instructor added."""
    tests = [cell for cell in notebook.cells if is_grade(cell) and not is_solution(cell)]
    unrun = [cell for cell in tests if cell.cell_type == "code" and not cell.outputs]
    for cell in unrun:
        cell.outputs = [nbformat.v4.new_output("error", ename="", evalue="", traceback=[NOT_RUN])]
    return [cell.metadata.nbgrader.grade_id for cell in unrun]


def _awaiting_a_person(work: Work) -> Iterator[str]:
    for key, answer in work.answers.items():
        if answer.held or answer.status == "unmarked":
            yield from (f"{key}-marks", f"{key}-answer")

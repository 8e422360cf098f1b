"""Marks each of one student's files, and settles which of them count."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.documents import Document, read_document
from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import within_limits
from autograder.grading.marker import Marker, Rules, UngradableError
from autograder.grading.records import Answer, Scheme, Work
from autograder.grading.which_lab import lab_of, mismatches, usual_lab
from autograder.intake import Submission, SubmittedFile, names, one_submission
from autograder.notebook.cells import Cell
from autograder.running.requests import Files

MOST_FILES_RUN = 20
LOST = "The file is damaged, and this answer isn't in the part that could be read."
_IMPORT = re.compile(r"^[ \t]*(?:from|import|%run)[ \t]+(.+)", re.MULTILINE)


def grade_alone(
    path: Path, rules: Rules, beside: Sequence[SubmittedFile] = ()
) -> tuple[Submission, Work]:
    """The work that counts in one student's file or folder, for `check` and for Gradescope."""
    submission = one_submission(path, list(rules.labs))
    lab = usual_lab([submission], rules.labs)
    with Marker(rules) as marker:
        works = StudentGrader(submission, marker, lab, beside).grade()
    return submission, max(works, key=lambda work: (work.counts, work.lab == lab.id))


class StudentGrader:
    def __init__(
        self,
        submission: Submission,
        marker: Marker,
        usual: Lab,
        beside: Sequence[SubmittedFile] = (),
    ) -> None:
        self.cells: dict[str, tuple[Cell, ...]] = {}  # of each file that was marked, by its path
        self._submission = submission
        self._marker = marker
        self._expected = marker.labs.get(submission.assignment or "", usual)
        self._earlier = sorted(submission.superseded, key=lambda file: -file.attempt)
        self._all_files = [*submission.files, *self._earlier, *beside]
        self._runs_left = MOST_FILES_RUN

    def grade(self) -> list[Work]:
        """One Work for each file. Those that count come last."""
        latest, earlier = self._grade_all(self._submission.files), self._grade_all(self._earlier)
        for work in earlier:
            work.state = "superseded"
        counted = self._choose(latest, earlier)
        own = [work for work in counted if work.lab == self._expected.id]
        if self._submission.assignment:  # in a course, each lab has a folder of its own
            counted = own or counted
        others = [work for work in earlier + latest if all(work is not each for each in counted)]
        for work in counted:
            work.state = "unreadable" if work.fault else "graded"
            work.notes[:0] = self._submission.notes
            _remark_on(work, others)
        if not own:
            counted[0].attention.append(f"No work on the {self._expected.title} lab was handed in.")
        return others + counted

    def _grade_all(self, files: Sequence[SubmittedFile]) -> list[Work]:
        works: dict[str, Work] = {}
        documents = {}
        for file in files:
            try:
                documents[file] = read_document(file.name, file.read())
            except InputError as error:
                works[file.path] = self._unmarked(file, str(error))
        labs = {
            file: lab_of(each, self._marker.labs, self._expected)
            for file, each in documents.items()
        }
        helpers = _helpers(documents, [file for file, lab in labs.items() if lab])
        for file in sorted(documents, key=lambda file: not labs[file]):
            if file in helpers:
                works[file.path] = Work(self._submission.slug, file.path, self._expected.id, {})
                continue
            try:
                works[file.path] = self._marked(file, documents[file], labs[file])
            except UngradableError as error:
                works[file.path] = self._unmarked(file, str(error))
        return [works[file.path] for file in files]

    def _unmarked(self, file: SubmittedFile, fault: str) -> Work:
        return Work.unmarked(self._submission.slug, file.path, Scheme.of(self._expected), fault)

    def _marked(self, file: SubmittedFile, document: Document, own_lab: Lab | None) -> Work:
        self._runs_left -= 1
        if self._runs_left < 0:
            raise UngradableError(f"Only {MOST_FILES_RUN} files of one student are run.")
        lab = own_lab or self._expected
        work = self._marker.mark(lab.id, document.cells, self._files_for(file, document))
        work.slug, work.file, work.origin = self._submission.slug, file.path, document.lab
        work.notes[:0] = document.notes
        self.cells[file.path] = document.cells
        for key in [each.id for each in lab.problems if each.is_manual and not each.is_written]:
            work.answers[key] = replace(
                work.answers[key], outputs=document.outputs_of(work.answers[key].code)
            )
        if work.is_blank and (not own_lab or document.lab not in (None, lab.id)):
            work.fault = f"This file isn't the {lab.title} lab: it answers none of its problems."
            work.fault += f' It is from the lab "{document.lab}".' if document.lab else ""
            work.answers = dict.fromkeys(work.answers, Answer("missing", 0, work.fault, work.fault))
        elif document.damaged:
            work.attention.append("The file is damaged, so some of the work may be missing.")
            ids = {cell.id for cell in document.cells}
            for problem in lab.problems:
                if work.answers[problem.id].status == "missing" and problem.answer_id not in ids:
                    work.answers[problem.id] = Answer("error", 0, LOST, LOST)
        else:
            # In a course the source notebook's points rule, whatever the lab's were.
            stated = replace(document, points={}) if self._submission.assignment else document
            work.attention += mismatches(stated, lab, work)
        return work

    def _files_for(self, main: SubmittedFile, document: Document) -> Files:
        """What lies beside a file, by the student's own names. Its own attempt's copy wins."""
        code = "\n".join(cell.source for cell in document.cells if cell.kind == "code")
        near = [
            file
            for file in self._all_files
            if file.folder.startswith(main.folder) and file is not main
            if names.suffix(file.name) != ".ipynb" or file.name in code
        ]
        near.sort(
            key=lambda file: (names.stem(file.name) not in code, file.attempt != main.attempt)
        )
        places = [(file.folder.removeprefix(main.folder) + file.name, file) for file in near]
        return within_limits((place, 0, file.read) for place, file in places if place != main.name)

    def _choose(self, latest: list[Work], earlier: list[Work]) -> list[Work]:
        """For each lab, the best file of the latest attempt that has that lab."""
        expected = self._expected.id
        chosen = [
            max(answered, key=lambda work: (work.total, _attempted(work)))
            for lab_id in self._marker.labs
            if (answered := _answered(latest, lab_id))
        ]
        if any(work.lab == expected for work in chosen):
            return chosen
        # An unreadable file may hold the real work, so it counts before a blank one.
        lost = [work for work in latest if _may_be_lost_work(work)]
        blank = [
            work for work in latest if work.lab == expected and work.answers and not work.fault
        ]
        is_other_work = any(work.file in self.cells for work in latest) and not blank
        if (chosen or is_other_work) and (answered := _answered(earlier, expected)):
            answered[0].notes.append("The latest attempt holds other work, so this one counts.")
            return [answered[0], *chosen]
        return lost[:1] + chosen or blank[:1] or [work for work in latest if work.answers][:1]


def _helpers(
    documents: dict[SubmittedFile, Document], lab_files: Iterable[SubmittedFile]
) -> set[SubmittedFile]:
    """The scripts that work on a lab imports. They are part of it, and no rivals to it."""
    helpers: set[SubmittedFile] = set()
    for main in lab_files:
        if main not in helpers:
            lines = [
                line for cell in documents[main].cells for line in _IMPORT.findall(cell.source)
            ]
            modules = {f"{word}.py" for word in re.findall(r"\w+", " ".join(lines))} - {main.name}
            helpers |= {file for file in documents if file.name in modules}
    return helpers


def _answered(works: list[Work], lab_id: str) -> list[Work]:
    return [work for work in works if work.lab == lab_id and not work.fault and not work.is_blank]


def _attempted(work: Work) -> int:
    return sum(answer.is_tried for answer in work.answers.values())


def _may_be_lost_work(work: Work) -> bool:
    could_be_code = names.suffix(work.file) in (*names.CODE_SUFFIXES, ".zip")
    return bool(work.fault) and not work.is_blank and could_be_code


def _remark_on(work: Work, others: list[Work]) -> None:
    if work.fault:
        work.attention.append(work.fault)
    elif work.is_blank:
        work.attention.append("No problem is answered. Perhaps the notebook was never saved.")
    for other in others:
        if other.state == "unused" and _may_be_lost_work(other):
            work.attention.append(f"{other.file} came too, and can't be read. {other.fault}")
    for rival in _answered(others, work.lab):
        if rival.state == "superseded" and rival.total > work.total:
            work.attention.append(f"An earlier attempt, {rival.file}, would earn {rival.total}.")
        elif rival.state == "unused" and rival.total != work.total:
            work.attention.append(
                f"{rival.file} came too, and earns {rival.total}. The best counts."
            )
    if any(other.answers for other in others):
        work.notes.append(f"Of several files, {work.file} counts.")

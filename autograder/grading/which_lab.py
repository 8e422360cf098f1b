"""Tells which lab a file answers. It only reads text, so it is safe on any file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from autograder.documents import Document, read_document
from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.grading.records import Work
from autograder.intake import Submission
from autograder.notebook.cells import Cell

SAMPLED_STUDENTS = 25
SAMPLED_FILES = 4
BINDING = re.compile(r"^[ \t]*(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=)", re.M)


def lab_of(document: Document, labs: Mapping[str, Lab], expected: Lab | None = None) -> Lab | None:
    """By the functions that it has, then by what its metadata says, then by its cell ids."""
    names, ids = _names(document.cells), {cell.id for cell in document.cells}
    claimed = labs.get(document.lab) if document.lab else expected
    if claimed and not claimed.function_names:  # a helper's name mustn't outweigh that
        return claimed if document.lab or any(c.kind == "code" for c in document.cells) else None

    def signs(lab: Lab) -> tuple[int, bool, int]:
        # Many labs have a cell called p1-answer.
        cells = 0 if document.lab else sum(problem.answer_id in ids for problem in lab.problems)
        return len(names.intersection(lab.function_names)), lab.id == document.lab, cells

    def likelihood(lab: Lab) -> tuple[bool, tuple[int, bool, int], bool]:
        functions, is_named, _ = found = signs(lab)
        return is_named and functions > 0, found, lab is expected

    likeliest = max(labs.values(), key=likelihood)
    return likeliest if any(signs(likeliest)) else None


def mismatches(document: Document, lab: Lab, work: Work) -> Iterator[str]:
    """Signs that a notebook was handed out for another lab, or another version of this one."""
    if document.lab not in (None, lab.id):
        yield f'The notebook is from the lab "{document.lab}", but was graded as "{lab.id}".'
        return
    ids = {cell.id for cell in document.cells}
    has_cell_ids = any(problem.answer_id in ids for problem in lab.problems)
    differences = [
        f"{key} is worth {points:g} there, not {lab.outline[key]:g}"
        if key in lab.outline
        else f"it has a problem {key} that wasn't graded"
        for key, points in document.points.items()
        if points != lab.outline.get(key)
    ]
    lacking = [
        problem.heading
        for problem in lab.problems
        if not work.answers[problem.id].is_tried and problem.answer_id not in ids
        if has_cell_ids or (document.points and problem.id not in document.points)
    ]
    differences += [f"it has no cell for {', '.join(lacking)}"] * bool(lacking)
    if differences:
        yield f"The notebook may be from another version of the lab: {'; '.join(differences[:9])}."


def usual_lab(submissions: Sequence[Submission], labs: Mapping[str, Lab]) -> Lab:
    """The lab that most of a sample of the class has worked on. A tie goes to the earlier lab."""
    sample = submissions[:: max(1, len(submissions) // SAMPLED_STUDENTS)]
    votes = Counter(lab for submission in sample for lab in set(_labs_begun(submission, labs)))
    return max(labs.values(), key=lambda lab: votes[lab.id])


def _labs_begun(submission: Submission, labs: Mapping[str, Lab]) -> Iterator[str]:
    for file in submission.files[:SAMPLED_FILES]:
        with suppress(InputError):
            document = read_document(file.name, file.read())
            written = _names(c for c in document.cells if "NotImplementedError" not in c.source)
            if (lab := lab_of(document, labs)) and written.intersection(lab.function_names):
                yield lab.id


def _names(cells: Iterable[Cell]) -> set[str]:
    code = [cell.source for cell in cells if cell.kind == "code"]
    return {defined or assigned for text in code for defined, assigned in BINDING.findall(text)}

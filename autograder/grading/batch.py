"""Gives a whole class its automatic marks."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from tqdm import tqdm

from autograder.grading.copies import find_copies
from autograder.grading.marker import Marker, Rules
from autograder.grading.records import Run, Work
from autograder.grading.student import StudentGrader
from autograder.intake import Submission
from autograder.notebook.cells import Cell


def mark_class(
    run: Run, rules: Rules, jobs: int, keep: Callable[[Work, Sequence[Cell]], None] | None = None
) -> None:
    """Fill in a run's works and copies. `keep` sees each work that counts, with its cells."""

    rules.labs[run.lab].require_packages()

    def mark(submission: Submission) -> list[Work]:
        grader = StudentGrader(submission, marker, rules.labs[run.lab])
        works = grader.grade()
        for work in works:
            if keep and work.counts:
                keep(work, grader.cells.get(work.file, ()))
        return works

    threads = ThreadPoolExecutor(jobs)  # they mostly wait for their grader processes
    with Marker(rules) as marker:
        try:
            marked = threads.map(mark, run.submissions)
            for works in tqdm(marked, total=len(run.submissions), unit="student", disable=None):
                run.works += works
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    for scheme in run.schemes.values():
        graded = [work for work in run.works if work.lab == scheme.id and work.state == "graded"]
        copies = find_copies(graded, rules.labs[scheme.id])
        run.similar += [(scheme.id, *slugs, why) for slugs, why in copies]

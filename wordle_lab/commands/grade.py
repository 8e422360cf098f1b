"""`wordle-lab grade`: a class's download goes in, and its marks, feedback and report come out."""

import math
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.feedback.wording import printable
from autograder.grading.batch import mark_class
from autograder.grading.course import Course, Notebooks
from autograder.grading.decisions import DECISIONS
from autograder.grading.marker import Rules
from autograder.grading.records import Copy, Run, Scheme
from autograder.grading.which_lab import usual_lab
from autograder.intake import find_submissions
from autograder.intake.tree import readable_name
from autograder.reports.folder import FEEDBACK_ZIP, GRADES, MANIFEST, REPORT, RUN, OutputFolder
from autograder.reports.ledger import Ledger, Standing
from autograder.roster.gradebook import MAX_ROSTER_BYTES
from autograder.roster.marks_column import lab_in
from autograder.sandbox import unprotected
from wordle_lab.commands.check import add_credit_arguments
from wordle_lab.labs import course_labs, is_course, labs_at_hand, open_lab

MOST_DEFAULT_JOBS = 4  # each takes memory, which a shared server may not have to spare
MOST_JOBS = 256
MOST_LISTED = 10


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="PATH", help="a folder, a zip or an nbgrader course")
    add("--out", type=Path, metavar="DIR", required=True, help="the folder for the results")
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="your gradebook (CSV or .xlsx), to fill in a copy",
    )
    add("--column", metavar="HEADING", help="the roster's column for the marks, if it is unclear")
    add("--groups", type=Path, metavar="FILE", help="Canvas's export of the groups")
    add("--decisions", type=Path, metavar="FILE", help=f"default: {DECISIONS} in the --out folder")
    add("--lab", metavar="LAB", help="the lab that was set (default: the one most students sent)")
    add_credit_arguments(parser)
    add("--timeout", type=float, metavar="S", help="seconds that a student has for each problem")
    add(
        "--jobs",
        type=int,
        metavar="N",
        default=min(os.cpu_count() or 1, MOST_DEFAULT_JOBS),
        help="how many students to grade at once (default here: %(default)s)",
    )


def run(options: Namespace) -> int:
    _check_options(options)
    graded, rules, course = _prepare(options)
    ledger = Ledger(graded, OutputFolder(options.out))
    ledger.settle()  # finds a fault in the decisions before any code is run
    for gap in graded.unprotected:
        print(gap, file=sys.stderr)
    notebooks: Notebooks = {}
    keep = partial(course.draft_notebook, notebooks) if course else None
    mark_class(graded, rules, options.jobs, keep)
    with ledger.folder.drafting() as draft:
        draft.write(RUN, graded.to_bytes())
        standing = ledger.write(draft, notebooks)
    print(printable("\n".join(_summary(ledger, standing))))
    return 0


def _check_options(options: Namespace) -> None:
    if not 1 <= options.jobs <= MOST_JOBS:
        raise InputError(f"--jobs must be from 1 to {MOST_JOBS}.")
    if options.timeout is not None and not 0 < options.timeout < math.inf:
        raise InputError("--timeout must be a number of seconds above 0.")
    if options.column is not None and not options.roster:
        raise InputError("--column names a column of the roster, so give --roster too.")
    if options.out.exists() and not options.out.is_dir():
        raise InputError(f"{options.out} is a file. Give --out the name of a folder.")
    if options.roster and options.roster.resolve() == (options.out / GRADES).resolve():
        raise InputError(f"The results would replace the roster {GRADES}. Choose another --out.")
    if options.decisions and not options.decisions.is_file():
        raise InputError(f"There is no file {options.decisions}. Check the path after --decisions.")


def _prepare(options: Namespace) -> tuple[Run, Rules, Course | None]:
    """A run with everything but its marks."""
    labs = _labs_to_recognise(options)
    intake = find_submissions(options.path, list(labs), _not_submissions(options))
    named = next(iter(labs)) if options.lab else lab_in(options.column or "", list(labs))
    course = Course(intake.course, list(labs)) if intake.course else None
    if course:
        labs = {key: course.with_own_points(lab) for key, lab in labs.items()}
    graded = Run(
        {key: Scheme.of(lab) for key, lab in labs.items()},
        named or usual_lab(intake.submissions, labs).id,
        list(intake.submissions),
        notes=list(intake.notes),
        unprotected=unprotected(),
        roster=_copy(options.roster),
        column=options.column,
        groups=_copy(options.groups),
        decisions=options.decisions and str(options.decisions.absolute()),
    )
    if course:
        course.describe(graded)
    return graded, Rules(labs, options.credit, options.timeout), course


def _labs_to_recognise(options: Namespace) -> dict[str, Lab]:
    """By id, with the chosen lab first. An instructor's lab stands in for one that it resembles."""
    path = options.path.absolute()
    course = path.parent if path.name == "submitted" else path
    own = [open_lab(options.lab)] if options.lab else []
    labs: dict[str, Lab] = {}
    for lab in own + (course_labs(course) if is_course(course) else []):
        labs.setdefault(lab.id, lab)
    functions = {name for lab in labs.values() for name in lab.function_names}
    for lab in labs_at_hand():
        if functions.isdisjoint(lab.function_names) or (course / "release" / lab.id).is_dir():
            labs.setdefault(lab.id, lab)
    return labs


def _not_submissions(options: Namespace) -> list[Path]:
    """The instructor's own files, and the results of any run, may lie among the students'."""
    runs = [options.path, *(manifest.parent for manifest in options.path.glob(f"*/{MANIFEST}"))]
    results = [path for run in runs for path in OutputFolder(run).earlier_results(DECISIONS)]
    own = [options.roster, options.groups, options.decisions, options.path / DECISIONS]
    return [options.out, *results, *filter(None, own)]


def _copy(path: Path | None) -> Copy | None:
    if not path:
        return None
    with path.open("rb") as file:
        return Copy(readable_name(path.name), file.read(MAX_ROSTER_BYTES + 1))


def _summary(ledger: Ledger, standing: Standing) -> Iterator[str]:
    out = ledger.folder.path
    for each in standing.overviews:
        title, graded, points = each.scheme.title, len(each.results), each.scheme.points
        yield f"{title}: {graded} graded, with a mean of {each.mean} out of {points}."
    if flagged := standing.flagged:
        yield f"Needing attention: {len(flagged)}"
        yield from (f"  {each.student}: {each.attention[0]}" for each in flagged[:MOST_LISTED])
        if len(flagged) > MOST_LISTED:
            yield "  The report lists the rest."
    if standing.similar:
        yield f"Groups with work that is alike: {len(standing.similar)}"
    yield from standing.notes
    if ledger.filled_name:
        yield f"On the roster with nothing handed in: {len(standing.absent)}"
        state = (
            "Ready to upload"
            if standing.is_complete
            else f"Incomplete (marks entered: {standing.entered})"
        )
        yield f"{state}: {out / ledger.filled_name}"
    yield f"Feedback: {out / FEEDBACK_ZIP}"
    yield f"Report: {out / REPORT}"
    yield f"To mark by hand: wordle-lab review {out}"

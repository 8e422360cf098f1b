"""`wordle-lab grade`: a class's download goes in, and its marks, feedback and report come out."""

import math
import os
import shlex
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from autograder.errors import InputError, one_line
from autograder.exercises.lab import Lab
from autograder.final_results import FinalResults
from autograder.grading.batch import mark_class
from autograder.grading.course import Course, Notebooks
from autograder.grading.decisions import DECISIONS
from autograder.grading.marker import Rules
from autograder.grading.records import Copy, Run, Scheme
from autograder.grading.regrading import (
    changed_marks,
    is_another_class,
    is_another_lab,
    is_false_start,
)
from autograder.grading.which_lab import usual_lab
from autograder.intake import find_submissions
from autograder.intake.tree import readable_name
from autograder.reports.folder import GRADES, MANIFEST, RUN, OutputFolder
from autograder.roster.gradebook import MAX_ROSTER_BYTES
from autograder.roster.marks_column import lab_in
from autograder.sandbox import unprotected
from autograder.shell import command
from wordle_lab.commands.check import add_credit_arguments
from wordle_lab.commands.grade_summary import summary
from wordle_lab.labs import BUILT_IN, course_labs, is_course, labs_at_hand, open_lab

MOST_DEFAULT_JOBS = 4  # each takes memory, which a shared server may not have to spare
MOST_JOBS = 256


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
    about = "no partial credit, though the last run in this folder gave it"
    add("--all-or-nothing", action="store_true", help=about)
    parser.set_defaults(credit=None)
    about = "also look for the faulty line of each wrong answer, for up to a second each"
    add("--lines", action=BooleanOptionalAction, help=about)
    add("--unprotected", action="store_true", help="run students' code even if a guard is missing")
    add("--timeout", type=float, metavar="S", help="seconds that a student has for each problem")
    add(
        "--jobs",
        type=int,
        metavar="N",
        default=min(os.cpu_count() or 1, MOST_DEFAULT_JOBS),
        help="how many students to grade at once (default here: %(default)s)",
    )


def run(options: Namespace) -> int:
    folder = OutputFolder(options.out)
    earlier = folder.last_run() if options.out.is_dir() else None
    binding = earlier if earlier and _binds(earlier, folder) else None
    recalled = _recall_options(options, earlier)
    _check_options(options)
    labs = _labs_to_recognise(options)
    with _errors_on_one_line():
        graded, rules, course = _prepare(options, labs, binding)
        final = FinalResults(graded, folder, earlier)
        if binding and is_another_lab(binding, graded):
            raise _used_for(f"another lab ({binding.scheme.title})", folder)
        if binding and is_another_class(binding, graded):
            raise _used_for("another class", folder)
        final.settle()  # finds a fault in the decisions before any code is run
        _require_consent(graded.unprotected, options.unprotected)
        if recalled:
            print(one_line(f"As in the last run: {shlex.join(recalled)}"))
        notebooks: Notebooks = {}
        keep = partial(course.draft_notebook, notebooks) if course else None
        mark_class(graded, rules, options.jobs, keep)
        if binding and is_another_lab(binding, graded):  # only now are the files known
            raise _used_for(f"another lab ({binding.scheme.title})", folder)
        with folder.drafting() as draft:
            standing = final.catch_up()
            if entries := folder.last_entries():
                graded.changed = changed_marks(entries, earlier, graded, standing.results)
            draft.write(RUN, graded.to_bytes())
            final.write(draft, standing, notebooks)
    review = command("wordle-lab", "review", folder.path)
    lines = [*summary(final, standing), f"To mark by hand: {review}"]
    print("\n".join(map(one_line, lines)))
    return 0


@contextmanager
def _errors_on_one_line() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(one_line(str(error))) from error


def _binds(earlier: Run, folder: OutputFolder) -> bool:
    """A false start with no decisions may be replaced by any lab and class."""
    has_decisions = earlier.decisions or (folder.path / DECISIONS).exists()
    return bool(has_decisions) or not is_false_start(earlier)


def _used_for(what: str, folder: OutputFolder) -> InputError:
    return InputError(
        f"{folder.path} holds the marks and decisions of {what}, so nothing was changed. "
        "Give --out a new folder. To regrade, give the same lab and the whole class's work."
    )


def _recall_options(options: Namespace, earlier: Run | None) -> list[str]:
    """Fill in what a regrade leaves out. Returns those options, as they would be typed."""
    if options.all_or_nothing and options.credit:
        raise InputError("Give either --fair-partial or --all-or-nothing, not both.")
    recalled = []
    if options.credit is None:
        options.credit = earlier.credit if earlier and not options.all_or_nothing else "none"
        recalled += ["--fair-partial"] * (options.credit == "fair")
    if not earlier:
        return recalled
    if options.lines is None and earlier.lines:
        options.lines = True
        recalled.append("--lines")
    stored = {
        "lab": earlier.lab_option,
        "column": earlier.column,
        "timeout": earlier.timeout,
        "decisions": earlier.decisions and Path(earlier.decisions),
    }
    for name, value in stored.items():
        if value and getattr(options, name) is None:
            setattr(options, name, value)
            recalled += [f"--{name}", str(value)]
    for name, copy in {"roster": earlier.roster, "groups": earlier.groups}.items():
        if copy and getattr(options, name) is None:
            path = Path(copy.path)  # a newer export may have been saved over it
            setattr(options, name, path if path.is_file() else copy)
            recalled += [f"--{name}", copy.path or copy.name]
    return recalled


def _require_consent(gaps: list[str], is_given: bool) -> None:
    if gaps and not is_given and not (sys.stdin and sys.stdin.isatty()):
        raise InputError(
            f"{' '.join(gaps)} Nothing was run. Grade on Linux, or add --unprotected to go on."
        )
    for gap in gaps:
        print(gap, file=sys.stderr)
    if gaps and not is_given:
        print("Run the students' code all the same? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was run. Grade on Linux, or in a virtual machine.")


def _check_options(options: Namespace) -> None:
    if not 1 <= options.jobs <= MOST_JOBS:
        raise InputError(f"--jobs must be from 1 to {MOST_JOBS}.")
    if options.timeout is not None and not 0 < options.timeout < math.inf:
        raise InputError("--timeout must be a number of seconds above 0.")
    if options.column is not None and not options.roster:
        raise InputError("--column names a column of the roster, so give --roster too.")
    if options.out.exists() and not options.out.is_dir():
        raise InputError(f"{options.out} is a file. Give --out the name of a folder.")
    if (
        isinstance(options.roster, Path)
        and options.roster.resolve() == (options.out / GRADES).resolve()
    ):
        raise InputError(f"The results would replace the roster {GRADES}. Choose another --out.")
    if options.decisions and not options.decisions.is_file():
        raise InputError(f"There is no file {options.decisions}. Check the path after --decisions.")


def _prepare(
    options: Namespace, labs: dict[str, Lab], earlier: Run | None
) -> tuple[Run, Rules, Course | None]:
    """A run with everything but its marks."""
    intake = find_submissions(options.path, list(labs), _not_submissions(options))
    named = next(iter(labs)) if options.lab else lab_in(options.column or "", list(labs))
    if not named and earlier and earlier.lab in labs:
        named = earlier.lab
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
        source=_seen_from(options.out, options.path),
        lab_option=_lab_option(options.lab),
        credit=options.credit,
        timeout=options.timeout,
        lines=bool(options.lines),
    )
    if course:
        course.describe(graded)
    return graded, Rules(labs, options.credit, options.timeout, lines=graded.lines), course


def _seen_from(folder: Path, path: Path) -> str:
    """Relative, so that the two can be moved together, unless they are on different drives."""
    folder, path = folder.resolve(), path.resolve()
    return os.path.relpath(path, folder) if path.anchor == folder.anchor else str(path)


def _lab_option(name: str | None) -> str | None:
    return name if not name or name in BUILT_IN else str(Path(name).absolute())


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
    return [options.out, *results, *(each for each in own if isinstance(each, Path))]


def _copy(given: Path | Copy | None) -> Copy | None:
    if not isinstance(given, Path):
        return given
    with given.open("rb") as file:
        content = file.read(MAX_ROSTER_BYTES + 1)
    return Copy(readable_name(given.name), content, str(given.absolute()))

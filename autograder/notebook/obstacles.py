"""Notices when an answer may fail only because of where it is checked. Its mark is then held."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.exercises.problem import Problem
from autograder.feedback.run_cases import headline, opening
from autograder.feedback.verdict import Verdict
from autograder.files import MOST_BYTES_BESIDE, MOST_FILES_BESIDE
from autograder.notebook.cells import ANY_NAME, FILES, Statement
from autograder.notebook.loaded import LoadedNotebook
from autograder.notebook.newer_python import NEWER_NAMES
from autograder.running.magics import is_skipped
from autograder.values.faults import CRASH, NEEDS_NEWER_PYTHON, TIMEOUT, WAITED, Fault

NEWER_PYTHON = "it needs a newer Python than the {}.{} that checks it".format(*sys.version_info)
# Why nothing can be said of an answer, by a pattern for its fault. {0} is the pattern's group.
BLOCKING = [
    (rf"SyntaxError: {NEEDS_NEWER_PYTHON}", NEWER_PYTHON),
    (rf"(?:Import|Attribute|ModuleNotFound)Error: .*'(?:{'|'.join(NEWER_NAMES)})'", NEWER_PYTHON),
    (
        r"ModuleNotFoundError: No module named '([\w.]+)'",
        "it imports `{0}`, which is neither installed here nor beside the notebook",
    ),
    (r"FileNotFoundError", "it reads a file that isn't beside the notebook"),
    (r"OSError: \[Errno (?:27|28|122)\]", "there was no room for a file that it writes"),
    (
        rf"{TIMEOUT}: {WAITED}",
        "it stood still in two tries. It may wait for something, or the computer may be too busy",
    ),
]
# These may as well be the student's doing, so the verdict stands.
REFUSED = re.compile(r"PermissionError|URLError|ConnectionError|gaierror|\[Errno 38\]")
EXHAUSTED = {"MemoryError": "It used up the memory that it may have.", CRASH: "Its process ended."}
IN_SECRET = "The grader's own limits may be why it fails a secret case."


def admit_obstacles(problem: Problem, program: LoadedNotebook, verdict: Verdict) -> Verdict:
    """The failed verdict as it is, or held and without the blame."""
    name, fault, label = problem.subject, verdict.fault, opening(problem.label)
    line = "" if verdict.status == "missing" else next(_unrun_lines(name, program, fault), "")
    for cause, evidence in () if line else _blocks(name, program, verdict):
        summary = f"{label} couldn't be checked: {cause}."
        held = IN_SECRET if verdict.secret else summary
        status, _ = headline(label, evidence or Fault(CRASH))
        blocked = Verdict(status, summary, fault=evidence, share=verdict.share, held=held)
        return replace(blocked, secret=verdict.secret)
    if line:
        note = (
            f"{label} may depend on the line `{line}`, which the checker can't run. It has no "
            "shell and no network, few magics, and only the files beside your notebook."
        )
        held = IN_SECRET if verdict.secret else f"It may need `{line}`, which the grader can't run."
        return replace(verdict, notes=(*verdict.notes, note), held=held)
    return replace(verdict, held=EXHAUSTED.get(fault.kind, verdict.held)) if fault else verdict


def _blocks(
    name: str, program: LoadedNotebook, verdict: Verdict
) -> Iterator[tuple[str, Fault | None]]:
    needed = program.needs[name]
    lacks_a_name = verdict.status == "missing" or (
        verdict.fault is not None and verdict.fault.kind == "NameError"
    )
    suspects = [s for s in needed if not _may_bind_anything(s) and s not in program.of_programs]
    suspects += filter(_may_bind_anything, program.statements if lacks_a_name else ())
    code = " ".join(each.snippet.text for each in [*suspects, *needed] if FILES in each.uses)
    for path, cause in _lost_files(program) if code else ():
        if re.search(rf"\b{re.escape(PurePosixPath(path).stem)}\b", code):
            yield f"it needs the file `{path}`, {cause}", None
    for fault in filter(None, [*map(program.faults.get, suspects), verdict.fault]):
        for pattern, cause in BLOCKING:
            if found := re.match(pattern, f"{fault.kind}: {fault.message}"):
                yield cause.format(*found.groups()), fault


def _may_bind_anything(statement: Statement) -> bool:
    return ANY_NAME in statement.binds or statement.first_line.startswith("%run")


def _lost_files(program: LoadedNotebook) -> Iterator[tuple[str, str]]:
    limit = f"{MOST_FILES_BESIDE} files and {MOST_BYTES_BESIDE >> 20} MB beside a notebook"
    for path, content in {**program.setting.files(), **program.lab.data}.items():
        if content is None:
            yield path, f"which can't be read, or is past the limit of {limit}"
        elif path in program.unwritten:
            yield path, "which couldn't be copied. The disk may be full"


def _unrun_lines(name: str, program: LoadedNotebook, fault: Fault | None) -> Iterator[str]:
    related = program.related[name]
    given = {line.strip() for _, code in program.lab.code_cells for line in code.split("\n")}
    missing = re.findall(r"'(\w+)'", fault.message) if fault and fault.kind == "NameError" else []
    for each in program.statements:
        may_matter = each in related or any(word in each.first_line.split() for word in missing[:1])
        # The solutions pass without the lab's own such lines, as any answer can.
        if may_matter and is_skipped(each.snippet.text) and each.first_line not in given:
            yield each.first_line
    faults = filter(None, [fault, *map(program.faults.get, related)])
    yield from (each.code for each in faults if REFUSED.search(each.kind + each.message))

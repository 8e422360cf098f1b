"""`wordle-lab course`: make an nbgrader course."""

import re
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import ANSWER_PROMPT, Lab
from autograder.exercises.problem import STUB_BODY
from autograder.files import write_atomically
from autograder.lab.stored import store_lab
from autograder.shell import command
from wordle_lab.folders import kept_note, make_folder, write_labs, write_new
from wordle_lab.labs import COURSE_FOLDER, add_lab_argument, built_name, chosen_labs, is_built_in
from wordle_lab.notebooks import notebook_name
from wordle_lab.progress import waiting

CONFIG = f"""\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "wordle-lab"
c.ClearSolutions.code_stub = {{"python": {STUB_BODY!r}}}
c.ClearSolutions.text_stub = {ANSWER_PROMPT!r}
# Put back any test cell that a student has deleted.
c.OverwriteCells.add_missing_cells = True
"""
ADDED_SETTINGS = {  # each one's line, and what it does
    'c.Autograde.exporter_class = "wordle_lab.autograde.SandboxExporter"': (
        "marks the labs in our sandbox"
    ),
    'c.GenerateAssignment.exporter_class = "wordle_lab.release.StubExporter"': (
        "releases each problem with its own starter code"
    ),
}
NBGRADER = (
    "from wordle_lab.jupyter import skip_slow_import; skip_slow_import(); "
    "from nbgrader.apps.nbgraderapp import main; main()"
)
REASON = re.compile(r"\w+Error: .*|(?<=ERROR\] ).*|(?<=CRITICAL\] ).*")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    add_lab_argument(parser)


def run(options: Namespace) -> int:
    course: Path = options.folder
    with waiting("Building the labs"):
        labs = chosen_labs(options.lab)
    make_folder(course)
    _configure(course / "nbgrader_config.py")
    make_folder(course / "submitted")
    for lab in labs:
        [(source, is_new)] = write_labs(
            course / "source" / lab.id, [lab], "nbgrader source"
        ).items()
        if not is_built_in(lab):
            make_folder(course / COURSE_FOLDER)
            write_atomically(course / COURSE_FOLDER / built_name(lab.id), store_lab(lab))
            if not is_new:
                print(kept_note(source, lab, "nbgrader source"))
        release = course / "release" / lab.id / notebook_name(lab)
        if release.exists():
            print(f"Kept {release} as it is: it was there already.")
        else:
            with waiting(f"nbgrader is generating the assignment {lab.id}"):
                _generate(course, lab)
            print(f"Wrote {release}")
    print(f"Put students' work in {course / 'submitted'}/<student>/<assignment>/.")
    print(f"For formgrader, run `{command('jupyter', 'lab')}` in {course}.")
    return 0


def _configure(config: Path) -> None:
    """A course that is there already keeps its settings, and gains ours at the end."""
    is_new = write_new(config, CONFIG)
    for setting, effect in ADDED_SETTINGS.items():
        if setting.encode() not in config.read_bytes().splitlines():
            with config.open("ab") as file:
                file.write(f"\n# Wordle Lab: nbgrader {effect}.\n{setting}\n".encode())
            if not is_new:
                print(f"Added a setting to {config}, so that nbgrader {effect}.")


def _generate(course: Path, lab: Lab) -> None:
    generate = [sys.executable, "-c", NBGRADER, "generate_assignment", lab.id]
    done = subprocess.run(generate, cwd=course, capture_output=True, text=True, check=False)
    if done.returncode or not (course / "release" / lab.id / notebook_name(lab)).exists():
        cause = (REASON.findall(done.stderr) or ["it gave no reason"])[-1].rstrip(".")
        raise InputError(
            f"nbgrader couldn't generate the assignment {lab.id}: {cause}. "
            f"Run `nbgrader generate_assignment {lab.id}` in {course} for the details."
        )

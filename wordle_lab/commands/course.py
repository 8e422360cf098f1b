"""`wordle-lab course`: make an nbgrader course."""

import re
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import ANSWER_PROMPT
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
# One process serves all the labs, as nbgrader takes longer to start than to do the work.
GENERATE = """
import sys
from wordle_lab.jupyter import skip_slow_import
skip_slow_import()
from nbgrader.apps import GenerateAssignmentApp
for name in sys.argv[1:]:
    GenerateAssignmentApp.launch_instance([name])
    GenerateAssignmentApp.clear_instance()
"""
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
    releases = {lab.id: course / "release" / lab.id / notebook_name(lab) for lab in labs}
    if new := {name: path for name, path in releases.items() if not path.exists()}:
        with waiting("nbgrader is generating what students get"):
            _generate(course, new)
    for name, path in releases.items():
        print(f"Wrote {path}" if name in new else f"Kept {path} as it is: it was there already.")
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


def _generate(course: Path, releases: dict[str, Path]) -> None:
    generate = [sys.executable, "-c", GENERATE, *releases]
    done = subprocess.run(generate, cwd=course, capture_output=True, text=True, check=False)
    failed = [name for name, path in releases.items() if not path.exists()]
    if failed or done.returncode:
        name = [*failed, *releases][0]
        cause = (REASON.findall(done.stderr) or ["it gave no reason"])[-1].rstrip(".")
        raise InputError(
            f"nbgrader couldn't generate the assignment {name}: {cause}. "
            f"Run `nbgrader generate_assignment {name}` in {course} for the details."
        )

"""`wordle-lab import`: write an nbgrader or otter source notebook as a lab's folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.exercises.lab_modules import LabError
from autograder.importing import import_notebook
from autograder.sandbox import Sandbox
from autograder.shell import command
from wordle_lab.folders import require_empty, write_new
from wordle_lab.labs import BUILT_IN, open_lab
from wordle_lab.progress import waiting

NOTES = "import-notes.txt"
UNSOUND = 1


def add_arguments(parser: ArgumentParser) -> None:
    about = "the source notebook, with its solutions"
    parser.add_argument("notebook", metavar="NOTEBOOK", type=Path, help=about)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")


def run(options: Namespace) -> int:
    folder: Path = options.folder
    require_empty(folder)
    with waiting("Running the notebook's solutions and tests"), Sandbox() as sandbox:
        files, notes = import_notebook(options.notebook, sandbox.start)
    listed = "".join(f"{note}\n" for note in notes)
    for name, content in (files | ({NOTES: listed.encode()} if notes else {})).items():
        write_new(folder / name, content)
    print(listed, end="")
    print(f"Wrote {folder}." + f" These notes are in its {NOTES} too." * bool(notes))
    try:
        with waiting("Building the lab"):
            lab = open_lab(folder)
    except LabError as error:
        print(f"It needs an edit before it can be used. Fault: {error}")
        return UNSOUND
    by_hand = sum(each.points for each in lab.problems if each.is_manual)
    print(f"Problems: {len(lab.problems)}. Points: {lab.points:g}, of which {by_hand:g} by hand.")
    shown = f"./{folder}" if str(folder) in BUILT_IN else folder
    preview, verify = (command("wordle-lab", each, shown) for each in ("preview", "verify"))
    print(f"See it with `{preview}`, and test it with `{verify}`.")
    return 0

"""`wordle-lab gradescope`: build the zip that Gradescope takes as an autograder."""

import argparse
import math
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.gradescope.bundle import build_zip
from autograder.gradescope.run import automatic_points
from wordle_lab.commands.check import add_credit_arguments
from wordle_lab.labs import add_lab_argument, chosen_labs
from wordle_panel.words import WORDS_FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE.zip", help="where to write the autograder")
    add_lab_argument(parser)
    add_credit_arguments(parser)
    add("--points", type=float, metavar="N", help="scale the automatic marks to N in all")


def run(options: argparse.Namespace) -> int:
    path, lab = options.file, chosen_labs(options.lab)[0]
    if path.exists() and not is_our_autograder(path):
        raise InputError(f"{path} exists, and is no autograder of ours. Choose another name.")
    own, points = automatic_points(lab), options.points
    if points is not None and not (own and 0 < points < math.inf):
        raise InputError("--points needs a number above 0, and a lab with automatic points.")
    path.parent.mkdir(parents=True, exist_ok=True)
    words = {f"wordle_panel/data/{WORDS_FILE.name}": WORDS_FILE.read_bytes()}
    write_atomically(path, build_zip(lab, options.credit, points / own if points else 1, words))
    print(
        f"Wrote {path}. Upload it as an autograder, and set Autograder Points to {points or own:g}."
    )
    return 0


def is_our_autograder(path: Path) -> bool:
    with suppress(BadZipFile, OSError), ZipFile(path) as archive:
        return {"run_autograder", "autograder/gradescope/run.py"} <= set(archive.namelist())
    return False

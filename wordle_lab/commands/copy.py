"""`wordle-lab copy`: write a lab as a folder to edit."""

import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.errors import InputError
from autograder.lab.folder import Folder
from autograder.shell import command
from wordle_lab.folders import require_empty
from wordle_lab.labs import BUILT_IN, PANEL_FUNCTIONS, lab_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB", help=f"{', '.join(BUILT_IN)}, or a lab's folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")


def run(options: Namespace) -> int:
    source, copy = lab_folder(options.lab), options.folder
    Folder.read(source, PANEL_FUNCTIONS)  # refuses what isn't a lab
    if copy.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{copy} lies inside the lab itself. Name a folder outside it.")
    require_empty(copy)
    for path in source.rglob("*"):
        inner = path.relative_to(source)
        if path.is_file() and not any(part.startswith((".", "__pyc")) for part in inner.parts):
            (copy / inner).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / inner)  # without an installed file's read-only mode
    shown = f"./{copy}" if str(copy) in BUILT_IN else copy
    verify = command("wordle-lab", "verify", shown)
    print(f"Wrote {copy}. Start with its lab.toml, then run `{verify}`.")
    return 0

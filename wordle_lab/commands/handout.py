"""`wordle-lab handout`: write all that a student needs for credit."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.errors import InputError
from autograder.shell import command
from wordle_lab.handout import handout_files, write_handout
from wordle_lab.labs import add_lab_argument, open_lab

WEB_FOLDER = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?(?<!\.whl)", re.IGNORECASE)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    add_lab_argument(parser)
    about = "the web folder where you will put the .whl file, for the first cell to fetch it from"
    parser.add_argument("--address", metavar="URL", default="", help=about)


def run(options: Namespace) -> int:
    address = options.address.strip().rstrip("/")
    if address and not WEB_FOLDER.fullmatch(address):
        raise InputError(
            f"{address} is not the address of a web folder. Give --address one such as "
            "https://example.org/week-3, with no file name, space or question mark."
        )
    lab = open_lab(options.lab or "wordle")
    files = handout_files(lab, address)
    write_handout(options.folder, files)
    for name in files:
        print(f"Wrote {options.folder / name}")
        if address and name.endswith(".whl"):
            print(f"    Put a copy at {address}/{name}, where it needs no signing in.")
    if lab.panel == "solver":
        print("This lab's game solves the Wordle lab, so hand it out after that one is due.")
    which = ["--lab", options.lab] if options.lab else []
    grade = command("wordle-lab", "grade", "submissions.zip", "--out", f"{lab.id}-marks", *which)
    print(f"Give students these files. To mark their work: {grade}")
    return 0

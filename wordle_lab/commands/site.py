"""`wordle-lab site`: build the labs as a static JupyterLite site."""

import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.shell import command
from wordle_lab.labs import add_lab_argument, chosen_labs
from wordle_lab.notebooks import Edition
from wordle_lab.site.build import build_site
from wordle_lab.site.destination import install, recorded_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    either = parser.add_mutually_exclusive_group()  # the Review would give answers away
    either.add_argument("--graded", action="store_true", help="leave out the solutions")
    about = "add a release candidate of NumPy, which the game's Review needs"
    either.add_argument("--numpy", action="store_true", help=about)
    add_lab_argument(parser)


def run(options: Namespace) -> int:
    recorded_files(options.folder)  # refuses a wrong folder before the wait
    # The solver lab's game is finished, so it would answer the Wordle lab.
    labs = chosen_labs(options.lab or ("wordle" if options.graded else None))
    edition: Edition = "graded" if options.graded else "practice"
    print("Building the site. The first time, this downloads about 11 MB.", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = build_site(Path(scratch), labs, edition, numpy=options.numpy)
        install(site, options.folder)
    print(f"Wrote {options.folder}. Put it on any static host.")
    serve = ("-m", "http.server", "--bind", "127.0.0.1", "--directory", options.folder)
    print(f"To try it first, run `{command(sys.executable, *serve)}`.")
    return 0

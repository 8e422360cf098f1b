"""`wordle-lab new`: write the lab notebooks."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordle_lab.folders import write_labs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--graded", action="store_true", help="leave out the solutions")


def run(options: Namespace) -> int:
    written = write_labs(options.folder, "graded" if options.graded else "practice")
    for path, is_new in written.items():
        print(f"Wrote {path}" if is_new else f"Kept {path} as it is: it was there already.")
    return 0

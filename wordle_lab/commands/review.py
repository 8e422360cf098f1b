"""`wordle-lab review`: mark a graded class by hand, in the browser."""

import gc
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from autograder.errors import InputError
from autograder.review.handlers import PAGES
from autograder.review.review_state import ReviewState
from autograder.review.server import Server
from wordle_lab.ports import LOCALHOST, add_server_arguments, open_browser, require_free


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the --out folder of `grade`")
    add_server_arguments(parser)


def run(options: Namespace) -> int:
    require_free(options.port)
    with closing(ReviewState(options.folder)) as state:
        marks = len(state.standing.results)
        gc.freeze()  # or the collector would go through the whole class at every decision
        server = Server(PAGES, LOCALHOST, options.port or 0, state=state)

        def announce() -> None:
            print(f"Review the {marks} marks at {server.url}")
            print(f"Decisions are saved in {state.final.decisions.path}. Ctrl-C stops.", flush=True)
            open_browser(options, server.url)

        server.run(announce)
    if state.trouble:
        raise InputError(
            f"Your decisions are saved, but the other files are behind. {state.trouble}"
        )
    return 0

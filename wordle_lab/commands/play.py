"""`wordle-lab play`: the finished game in the browser, with no notebook."""

from argparse import ArgumentParser, Namespace

from autograder.review.server import Server
from wordle_lab.game_server import PAGES
from wordle_lab.labs import add_lab_argument, game_words
from wordle_lab.ports import LOCALHOST, add_server_arguments, open_browser, require_free
from wordle_panel.finished_rules import FinishedRules
from wordle_panel.full_game import FullGame
from wordle_panel.modes import UnlimitedBoard
from wordle_panel.progress_file import ProgressFile


def add_arguments(parser: ArgumentParser) -> None:
    add_lab_argument(parser)
    add_server_arguments(parser)


def run(options: Namespace) -> int:
    require_free(options.port)
    words = game_words(options.lab)
    unlimited = UnlimitedBoard(FinishedRules(words), words, ProgressFile(words))
    game = FullGame(unlimited, opens_daily=True)
    server = Server(PAGES, LOCALHOST, options.port or 0, game=game)

    def announce() -> None:
        print(f"The game is at {server.url}")
        print("Press Ctrl-C here to stop.", flush=True)
        open_browser(options, server.url)

    server.run(announce)
    return 0

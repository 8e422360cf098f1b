"""The `wordle-lab` command line."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from wordle_panel.errors import InputError

COMMANDS = {
    "start": "open the labs in JupyterLab (the default)",
    "new": "write the lab notebooks into a folder",
    "check": "check one notebook or .py file",
    "grade": "grade a whole class",
    "course": "make an nbgrader course",
    "play": "play the finished game in the browser",
    "solve": "suggest the next guess",
    "site": "build the labs as a static JupyterLite site",
    "gradescope": "build a Gradescope autograder",
}
UNUSABLE_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show tiles
    try:
        return run_command(list(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        print(f"wordle-lab: {error}", file=sys.stderr)
        return UNUSABLE_INPUT
    except BrokenPipeError:
        return 0  # the reader, such as `head`, has seen enough
    except OSError as error:
        print(f"wordle-lab: {InputError.from_os_error(error)}", file=sys.stderr)
        return UNUSABLE_INPUT
    except KeyboardInterrupt:
        print("wordle-lab: stopped.", file=sys.stderr)
        return INTERRUPTED


def run_command(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["start", *arguments]
    parser = Parser(prog="wordle-lab", description="Learn Python by bringing a word game to life.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command_parser = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:  # importing every command would slow each of them down
            command = importlib.import_module(f"wordle_lab.commands.{name}")
            command.add_arguments(command_parser)
            command_parser.set_defaults(run=command.run)
    options = parser.parse_args(arguments)
    status: int = options.run(options)
    return status

"""The `wordle-lab` command line."""

import argparse
import importlib.util
import io
import json
import os
import runpy
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from autograder.errors import InputError
from autograder.shell import TOOLS, runnable
from wordle_panel.errors import InputError as GameInputError

COMMANDS = {
    "start": "open the labs in JupyterLab (the default)",
    "new": "write the lab notebooks into a folder",
    "handout": "write all that a student needs for credit, with no solutions",
    "copy": "write a lab as a folder, to make it your own",
    "import": "write an nbgrader or otter source notebook as a lab's folder",
    "preview": "open a lab as a student gets it, and follow edits to its files",
    "verify": "test a lab's folder",
    "check": "check one notebook or .py file",
    "grade": "grade a whole class",
    "review": "mark a graded class by hand, in the browser",
    "live": "run a class, with a board that shows who is stuck on what",
    "course": "make an nbgrader course",
    "play": "play the finished game in the browser",
    "solve": "suggest the next guess",
    "site": "build the labs as a static JupyterLite site",
    "gradescope": "build a Gradescope autograder",
    **{name: f"run the {name} command that was installed with us" for name in TOOLS},
}
OWN_FLAGS = ("-h", "--help", "--version")
UNUSABLE_INPUT = 2
INTERRUPTED = 130


class StoreOnce(argparse.Action):
    """argparse would keep the last of `--lab a --lab b`, and drop the other in silence."""

    is_given = False

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if flag and self.is_given:
            parser.error(f"{flag} is given twice. Give it once")
        self.is_given = True
        setattr(options, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show tiles
    put_own_programs_on_path()
    try:
        return run_command(list(sys.argv[1:] if arguments is None else arguments))
    except (InputError, GameInputError) as error:
        print(f"wordle-lab: {runnable(str(error))}", file=sys.stderr)
        return UNUSABLE_INPUT
    except BrokenPipeError:
        return 0  # the reader, such as `head`, has seen enough
    except OSError as error:
        print(f"wordle-lab: {InputError.from_os_error(error)}", file=sys.stderr)
        return UNUSABLE_INPUT
    except KeyboardInterrupt:
        print("wordle-lab: stopped.", file=sys.stderr)
        return INTERRUPTED


def put_own_programs_on_path() -> None:
    """As activating the environment would: nbgrader, and a student's `!pip`, go by name."""
    for_user = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path(), for_user]
    os.environ["PATH"] = os.pathsep.join(dict.fromkeys(folders))


def run_command(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in OWN_FLAGS):
        arguments = ["start", *arguments]
    name, *rest = arguments
    if name not in COMMANDS:
        overview().parse_args([name])  # shows the help, or raises
    if not is_installed(name):
        raise InputError(f"A handout has no command `{name}`. See `wordle-lab --help`.")
    if name in TOOLS:
        sys.argv = arguments
        runpy.run_module(name, run_name="__main__")
        return 0
    # Importing only this command keeps each of them quick to start.
    command = importlib.import_module(f"wordle_lab.commands.{name}")
    parser = Parser(prog=f"wordle-lab {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(rest))
    return status


def is_installed(command: str) -> bool:
    module = command if command in TOOLS else f"wordle_lab.commands.{command}"
    return importlib.util.find_spec(module) is not None


def overview() -> Parser:
    parser = Parser(prog="wordle-lab", description="Learn Python by bringing a word game to life.")
    # A handout is installed under a name of its own, but has this file too.
    release = json.loads(Path(__file__).with_name("extension.json").read_bytes())["version"]
    parser.add_argument("--version", action="version", version=release)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in filter(is_installed, COMMANDS):
        commands.add_parser(name, help=COMMANDS[name])
    return parser

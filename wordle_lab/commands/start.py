"""`wordle-lab start`: open the labs in JupyterLab."""

import json
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from autograder.errors import InputError
from autograder.shell import command
from wordle_lab.folders import kept_note, write_labs
from wordle_lab.jupyter import run_jupyterlab
from wordle_lab.labs import IS_FULL_PACKAGE, add_lab_argument, chosen_labs, is_built_in
from wordle_lab.notebooks import Edition, notebook_name
from wordle_lab.ports import add_server_arguments, require_free

OWN_FOLDER = Path("my-labs")
OTHER_LABS = {"warmup": "A warm-up", "life": "The Game of Life", "tictactoe": "Tic-Tac-Toe"}


def add_arguments(parser: ArgumentParser) -> None:
    about = f"where your work is kept (default: {OWN_FOLDER}, or here if the notebook is here)"
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, help=about)
    add_lab_argument(parser)
    add_server_arguments(parser)


def run(options: Namespace) -> int:
    if not find_spec("jupyterlab"):
        raise InputError(
            "JupyterLab isn't installed here. Run `python3 run.py` in the handout's folder, "
            "or open the notebook in Colab, VS Code or a Jupyter of your own."
        )
    require_free(options.port)
    labs = chosen_labs(options.lab)
    if not IS_FULL_PACKAGE:  # of several handouts, the one whose folder this is
        here = options.folder or Path()
        labs = [lab for lab in labs if (here / notebook_name(lab)).exists()] or labs
    name = notebook_name(labs[0])
    first_lab = (options.folder or _default_folder(name)) / name
    edition = _edition_of(first_lab) if first_lab.exists() else "practice"
    edition = edition if IS_FULL_PACKAGE else "graded"
    if not write_labs(first_lab.parent, labs, edition)[first_lab] and not is_built_in(labs[0]):
        print(kept_note(first_lab, labs[0], edition), file=sys.stderr)
    _require_writable(first_lab.parent)
    others = _other_labs(options.folder) if IS_FULL_PACKAGE and not options.lab else ""
    run_jupyterlab(
        first_lab.resolve(), options.port, open_browser=not options.no_browser, postscript=others
    )
    return 0


def _other_labs(folder: Path | None) -> str:
    start = command("wordle-lab", "start", *filter(None, [folder]), "--lab")
    lines = [f"  {about:<20}{start} {lab_id}" for lab_id, about in OTHER_LABS.items()]
    return "\n".join(["\n\nThere are more labs. Stop this one, then run:", *lines])


def _default_folder(notebook: str) -> Path:
    """A student who was handed a notebook starts beside it, and must not get a second one."""
    return Path() if Path(notebook).exists() and not OWN_FOLDER.exists() else OWN_FOLDER


def _require_writable(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"Your work couldn't be saved in {folder}: {error.strerror}. "
            "Name a folder that you can write to."
        ) from None


def _edition_of(path: Path) -> Edition:
    """A lab that is added beside a graded one mustn't show its solutions either."""
    try:
        ids = [str(cell.get("id")) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(
            f"{path} is not a notebook that Jupyter can open, and it was left as it is. "
            "Rename it and start again to get a fresh one."
        ) from None
    return "practice" if any(each.endswith("-solution") for each in ids) else "graded"

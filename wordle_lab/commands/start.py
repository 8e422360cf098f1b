"""`wordle-lab start`: open the labs in JupyterLab."""

import json
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordle_lab.folders import write_labs
from wordle_lab.jupyter import run_jupyterlab
from wordle_lab.ports import add_server_arguments, require_free
from wordle_panel.errors import InputError

DEFAULT_FOLDER = Path("my-labs")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=DEFAULT_FOLDER,
        help=f"where your work is kept (default: {DEFAULT_FOLDER})",
    )
    add_server_arguments(parser)


def run(options: Namespace) -> int:
    require_free(options.port)
    first_lab = next(iter(write_labs(options.folder, "practice")))
    _require_writable(options.folder)
    _require_notebook(first_lab)
    run_jupyterlab(first_lab.resolve(), options.port, open_browser=not options.no_browser)
    return 0


def _require_writable(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"Your work couldn't be saved in {folder}: {error.strerror}. "
            "Name a folder that you can write to."
        ) from None


def _require_notebook(path: Path) -> None:
    try:
        is_notebook = isinstance(json.loads(path.read_bytes())["cells"], list)
    except (ValueError, TypeError, KeyError, RecursionError):
        is_notebook = False
    if not is_notebook:
        raise InputError(
            f"{path} is not a notebook that Jupyter can open, and it was left as it is. "
            "Rename it and start again to get a fresh one."
        )

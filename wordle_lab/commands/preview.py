"""`wordle-lab preview`: open a lab as a student will get it, and follow edits to its files."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autograder.lab.folder import require_lab
from wordle_lab.jupyter import run_jupyterlab, skip_slow_import
from wordle_lab.labs import BUILT_IN, lab_folder
from wordle_lab.ports import add_server_arguments, require_free
from wordle_lab.progress import waiting


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB", help=f"{', '.join(BUILT_IN)}, or a lab's folder")
    add_server_arguments(parser)


def run(options: Namespace) -> int:
    source = lab_folder(options.lab)
    require_lab(source)
    require_free(options.port)
    skip_slow_import()
    from wordle_lab.preview import Preview  # slow, so bad input is refused before this

    scratch = TemporaryDirectory(prefix="wordle-preview-", ignore_cleanup_errors=True)
    with waiting("Building the lab"):
        preview = Preview(source, Path(scratch.name).resolve())
    if fault := preview.state["fault"]:
        print(f"Fault: {fault}", file=sys.stderr)

    @contextmanager
    def previewing(server: Any) -> Iterator[str]:
        with scratch, preview.served_by(server):
            yield (
                f"The page follows each save in {source}. What you type there isn't kept.\n"
                "To stop, press Ctrl-C here."
            )

    run_jupyterlab(
        preview.notebook, options.port, open_browser=not options.no_browser, around=previewing
    )
    return 0

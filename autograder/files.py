"""Writing files safely, and reading those beside a notebook."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from autograder.errors import InputError
from autograder.running.requests import Files

MOST_PATHS = 500
MOST_FILES_BESIDE = 100  # a notebook, for its code to use
MOST_BYTES_BESIDE = 16 << 20
LAB_FILES = (".ipynb", ".lab", ".whl")


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that no reader, and no crash, ever meets half of it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_files_in(folder: Path) -> Files:
    """What a notebook's code may read or import: the files beside it, or one folder down."""
    sizes = {}
    paths = chain.from_iterable(map(folder.glob, ("[!.]*", "[!._]*/[!.]*")))
    for path in islice(paths, MOST_PATHS):
        with suppress(OSError):
            if path.suffix not in LAB_FILES and path.is_file():
                sizes[path] = path.stat().st_size
    return within_limits(
        (path.relative_to(folder).as_posix(), sizes[path], path.read_bytes)
        for path in sorted(sizes, key=sizes.__getitem__)
    )


def within_limits(offered: Iterable[tuple[str, int, Callable[[], bytes]]]) -> Files:
    """Takes each file's path, least size and reader. The first of two with one path wins."""
    files: dict[str, bytes | None] = {}
    room = MOST_BYTES_BESIDE
    for path, size, read in offered:
        if path not in files:
            files[path] = None
            with suppress(OSError, InputError):
                may_fit = size <= room and len(files) <= MOST_FILES_BESIDE
                if may_fit and len(content := read()) <= room:
                    files[path] = content
                    room -= len(content)
    return files

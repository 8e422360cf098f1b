"""This project's own files, in the two forms that a browser takes them in."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from autograder.exercises.lab import Lab
from wordle_lab.packing import extension_files, student_files, zipped


def write_python_archive(folder: Path, labs: Sequence[Lab], *, graded: bool) -> Path:
    """Our packages and these labs, as a zip that Pyodide unpacks among its own.

    It is named after its content, so that no browser uses a cached one of an older build.
    """
    content = zipped(student_files(labs, graded=graded))
    archive = folder / f"wordle_lab-{sha256(content).hexdigest()[:12]}.zip"
    archive.write_bytes(content)
    return archive


def write_extension(folder: Path) -> None:
    for name, content in extension_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

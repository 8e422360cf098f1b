"""Puts files in a user's folder without ever replacing their work."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.lab.stored import store_lab
from wordle_lab.labs import built_name, is_built_in
from wordle_lab.notebooks import Edition, edited_for, notebook_name, notebook_text

Digest = Callable[[bytes], str]


def make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. Name a folder, new or existing.")
    folder.mkdir(parents=True, exist_ok=True)


def require_empty(folder: Path) -> None:
    if folder.exists():
        make_folder(folder)
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            cause = "has files in it, and nothing was changed"
            raise InputError(f"{folder} {cause}. Name a new folder.")


def write_new(path: Path, content: str | bytes) -> bool:
    """Write a file unless something has that name already, and say whether it was written."""
    make_folder(path.parent)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content.encode() if isinstance(content, str) else content)
    except BaseException:
        path.unlink()  # or half a notebook would be kept for ever as the student's
        raise
    return True


def require_unedited(
    folder: Path, names: Iterable[str], ours: Container[tuple[str, str]], digest: Digest, what: str
) -> None:
    """Before `what` is written again: each file that it replaces must be one that we wrote."""
    for name in names:
        if (path := folder / name).is_file() and (name, digest(path.read_bytes())) not in ours:
            raise InputError(
                f"{path} was changed after {what} was written, so nothing was replaced. "
                "Move that file away, or name another folder."
            )


def write_labs(folder: Path, labs: Sequence[Lab], edition: Edition) -> dict[Path, bool]:
    """Each notebook's path, and whether it is new. An instructor's own lab is put beside it."""
    written = {}
    for lab in labs:
        path = folder / notebook_name(lab)
        written[path] = write_new(path, notebook_text(lab, edition))
        for name, content in lab.data.items():
            write_new(folder / name, content)
        if not is_built_in(lab):
            write_atomically(folder / built_name(lab.id), store_lab(for_students(lab, edition)))
    return written


def for_students(lab: Lab, edition: Edition) -> Lab:
    if edition == "practice":
        return lab.without_secrets()
    text = partial(edited_for, edition)  # what is written for practice may give an answer away
    problems = [replace(each, text=text(each.text)) for each in lab.public().problems]
    return replace(lab, problems=problems, intro=text(lab.intro), outro=text(lab.outro))


def kept_note(path: Path, lab: Lab, edition: Edition) -> str:
    note = f"Kept {path} as it is: it was there already."
    if is_built_in(lab) or path.read_bytes() == notebook_text(lab, edition).encode():
        return note
    return f"{note} If the lab has changed since, rename that file and run this again."

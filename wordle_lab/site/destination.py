"""Moves a built site into the user's folder, replacing only what an earlier build wrote."""

import json
from pathlib import Path

from autograder.errors import InputError
from autograder.files import write_atomically
from wordle_lab.folders import make_folder, require_unedited
from wordle_lab.site.downloads import sha256_of

RECORD = "wordle-lab-site.json"  # the hash of each file that we wrote
RECORD_FORMAT = 1


def recorded_files(folder: Path) -> dict[str, str]:
    """What an earlier build wrote. Refuses anything but a new folder, an empty one or a site."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return {}
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == RECORD_FORMAT:
            return dict(record["files"])
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
        pass
    raise InputError(
        f"{folder} exists and isn't a site that this command built, so it was left as it is. "
        "Name a new or empty folder."
    )


def install(site: Path, folder: Path) -> None:
    """Files that the user has added, such as CNAME or .git, stay."""
    old = recorded_files(folder)
    new = {name: sha256_of(path.read_bytes()) for name, path in _files(site).items()}
    in_the_way = {name: path for name, path in _files(folder).items() if name in old or name in new}
    require_unedited(folder, in_the_way, {*old.items(), *new.items()}, sha256_of, "the last build")

    # In this order, a build that is stopped at any point can be run again.
    make_folder(folder)
    for path in in_the_way.values():
        path.unlink()
    record = {"format": RECORD_FORMAT, "files": new}
    write_atomically(folder / RECORD, json.dumps(record, indent=1).encode())
    for name in new:
        write_atomically(folder / name, (site / name).read_bytes())


def _files(folder: Path) -> dict[str, Path]:
    paths = filter(Path.is_file, sorted(folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): path for path in paths}

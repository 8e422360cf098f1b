"""Lays out Pyodide with exactly our packages, so that it never has to ask the internet."""

import json
import shutil
import tarfile
from pathlib import Path
from typing import Any

from wordle_lab.site.downloads import sha256_of

LOCK_FILE = "pyodide-lock.json"
RUNTIME_FILES = ("package.json", "pyodide.asm.wasm", "python_stdlib.zip", LOCK_FILE)


def write_pyodide(folder: Path, archive: Path, wheels: list[Path]) -> list[str]:
    """Fill a new folder, and return the names of the packages in it."""
    folder.mkdir()
    _unpack_runtime(archive, folder)
    packages = [shutil.copyfile(wheel, folder / wheel.name) for wheel in wheels]
    entries = [_lock_entry(path) for path in packages]
    lock = json.loads((folder / LOCK_FILE).read_bytes())
    lock["packages"] = {entry["name"]: entry for entry in entries}
    (folder / LOCK_FILE).write_text(json.dumps(lock, indent=1), encoding="utf-8")
    return list(lock["packages"])


def _unpack_runtime(archive: Path, folder: Path) -> None:
    with tarfile.open(archive) as package:
        contents = {
            Path(member.name).name: file.read()
            for member in package
            if (file := package.extractfile(member))
        }
    for name in RUNTIME_FILES:
        (folder / name).write_bytes(contents[name])
    # Many servers don't know that .mjs is JavaScript, and browsers then refuse to run it.
    loader = contents["pyodide.mjs"].replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    (folder / "pyodide.js").write_bytes(loader)
    (folder / "pyodide.asm.js").write_bytes(contents["pyodide.asm.mjs"])


def _lock_entry(path: Path) -> dict[str, Any]:
    name, version = path.stem.split("-")[:2]
    return {
        "name": name.lower().replace("_", "-"),
        "version": version,
        "file_name": path.name,
        "package_type": "package",
        "install_dir": "site",
        "sha256": sha256_of(path.read_bytes()),
        # Every package is loaded at the start, so nothing needs to be looked up later.
        "depends": [],
        "imports": [],
    }

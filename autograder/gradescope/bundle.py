"""Packs the grader, with the two scripts that Gradescope asks for, into a zip."""

import importlib.metadata
import importlib.resources
import io
import json
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.exercises.lab import Lab
from autograder.gradescope.run import LAB, SETTINGS
from autograder.grading.marker import Credit
from autograder.lab.stored import store_lab
from autograder.sandbox.plan import OWN_PACKAGES

SCRIPTS = ("setup.sh", "run_autograder")
# By the names that pip and Python know them by. Grading needs no Jupyter.
NEEDED = {each.lower(): each for each in ("chardet", "IPython", "jinja2", "numpy", "psutil")}


def build_zip(lab: Lab, credit: Credit, scale: float, data_files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in [*_contents(lab, credit, scale), *data_files.items()]:
            member = ZipInfo(name)  # with no date, so that the same grader gives the same zip
            member.create_system = 3  # Unix, without which the mode below is ignored
            member.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(member, data, ZIP_DEFLATED)
    return content.getvalue()


def _contents(lab: Lab, credit: Credit, scale: float) -> Iterator[tuple[str, str | bytes]]:
    for script in SCRIPTS:  # read as text, to undo the line endings of a checkout on Windows
        yield script, Path(__file__).with_name(script).read_text(encoding="utf-8")
    yield SETTINGS, json.dumps({"credit": credit, "scale": scale})
    requirements = importlib.metadata.requires("wordle-lab") or []
    needed = [*(each for each in requirements if each.startswith(tuple(NEEDED))), *lab.requires]
    yield "requirements.txt", "".join(f"{each}\n" for each in needed)
    yield "imports.py", "".join(f"import {each}\n" for each in [*NEEDED.values(), *lab.packages])
    yield LAB, store_lab(lab)
    for package in OWN_PACKAGES:
        folder = Path(str(importlib.resources.files(package)))
        for module in sorted([*folder.rglob("*.py"), *folder.rglob("*.html")]):
            yield module.relative_to(folder.parent).as_posix(), module.read_bytes()

"""All that a student needs for credit: the notebook, one wheel, run.py and a README.

write_handout(Path("week-3"), handout_files(open_lab("wordle")))
"""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from wordle_lab.folders import for_students, make_folder, require_unedited
from wordle_lab.notebooks import Wheel, notebook_name, notebook_text
from wordle_lab.packing import Files, extension_files, student_files, zipped
from wordle_panel.files import shipped_folder

README = Path(__file__).with_name("handout.md")
RUN_SCRIPT = shipped_folder(__file__, "run.py")
EXTENSION_FOLDER = "share/jupyter/labextensions/wordle-lab"
BESIDE = "beside.json"  # in a wheel: the digests of the files that were written with it
# The rest of our dependencies are the instructor's. These are wanted at the same versions.
NEEDED = ("anywidget", "comm", "filelock", "jinja2", "psutil")
# Colab breaks if these are upgraded, so any version that it has will do.
LENIENT = ("chardet", "ipython>=7.34", "ipywidgets>=7.7")


def handout_files(lab: Lab, address: str = "") -> Files:
    """`address` is the web folder where the wheel will be, for the first cell to fetch it from."""
    lab = for_students(lab, "graded")
    package = student_files([lab], graded=True)
    about = metadata.distribution("wordle-lab")
    name = re.sub(r"[-_]+", "_", f"wordle_lab_{lab.id.lower()}_handout")
    # pip leaves an installed wheel of the same version alone, so a corrected lab needs a new one.
    version = f"{about.version}.{int(sha256(zipped(package)).hexdigest()[:5], 16)}"
    wheel = Wheel(f"{name}-{version}-py3-none-any.whl", address)
    notebook = notebook_name(lab)
    readme = README.read_text("utf-8").format(title=lab.title, notebook=notebook, wheel=wheel.name)
    beside = {
        **lab.data,
        notebook: notebook_text(lab, "graded", wheel).encode(),
        "run.py": RUN_SCRIPT.read_bytes(),
        "README.md": readme.encode(),
    }
    for path, content in extension_files().items():
        package[f"{name}-{version}.data/data/{EXTENSION_FOLDER}/{path}"] = content
    facts = {
        "METADATA": _description(about, name, version, lab.requires),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "LICENSE": about.read_text("licenses/LICENSE") or "",
        "entry_points.txt": about.read_text("entry_points.txt") or "",
        BESIDE: json.dumps({path: _digest(content) for path, content in beside.items()}),
    }
    info = f"{name}-{version}.dist-info"
    package |= {f"{info}/{path}": text.encode() for path, text in facts.items()}
    record = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in package.items()]
    package[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return {wheel.name: zipped(package), **beside}


def write_handout(folder: Path, files: Files) -> None:
    """Replaces an earlier handout of the same lab, unless one of its files has been edited."""
    make_folder(folder)
    earlier = sorted(folder.glob("*.whl"))
    ours: set[tuple[str, str]] = {(name, _digest(content)) for name, content in files.items()}
    for wheel in earlier:
        beside = _written_with(wheel)
        if not beside or not {n for n in beside if n.endswith(".ipynb")} <= files.keys():
            raise InputError(f"{folder} holds {wheel.name}. Give each handout a folder of its own.")
        ours.update(beside.items())
    beside_wheel = [name for name in files if not name.endswith(".whl")]
    require_unedited(folder, beside_wheel, ours, _digest, "the last handout")
    for name, content in files.items():
        write_atomically(folder / name, content)
    for wheel in earlier:
        if wheel.name not in files:
            wheel.unlink()


def _written_with(wheel: Path) -> dict[str, str]:
    with suppress(BadZipFile, ValueError), ZipFile(wheel) as archive:
        [record] = [name for name in archive.namelist() if name.endswith(f"-info/{BESIDE}")]
        return dict(json.loads(archive.read(record)))
    return {}


def _description(full: metadata.Distribution, name: str, version: str, own: Sequence[str]) -> str:
    required = [each for each in full.requires or () if "extra ==" not in each]
    wanted = [*LENIENT, *own, *(each for each in required if each.startswith(NEEDED))]
    wanted += [f'{each}; extra == "lab"' for each in required if each.startswith("jupyterlab")]
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", "Provides-Extra: lab"]
    lines += [f"{key}: {full.metadata[key]}" for key in ("Summary", "Requires-Python")]
    return "".join(f"{line}\n" for line in [*lines, *(f"Requires-Dist: {r}" for r in wanted)])


def _digest(content: bytes) -> str:
    """In the form that a wheel's RECORD asks for."""
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")

"""What students get of this project, in a handout or on a site: each file by its place in a wheel.

files = student_files([lab.public()], graded=True)
"""

import ast
import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.lab.stored import store_lab
from autograder.sandbox.plan import OWN_PACKAGES
from wordle_lab.labs import BUILT_IN_FOLDER, PACKED_FOLDER, built_name
from wordle_panel import words
from wordle_panel.files import shipped_folder
from wordle_panel.workbench.comparison import record_built_in_players, recording_of

Files = dict[str, bytes]

# These go to students, with all that they import. A new module stays behind unless they need it.
ENTRY_POINTS = (
    "wordle_lab.kernel",
    "wordle_lab.__main__",
    "wordle_lab.commands.check",
    "wordle_lab.commands.start",
    "autograder.sandbox.zygote",
)
ASSETS = (
    "autograder/templates/verdict.",
    "wordle_lab/extension.json",
    "wordle_lab/web/",
    "wordle_panel/web/",
    "wordle_panel/data/words.txt",
    "wordle_panel/data/targets.txt",
    "wordle_panel/data/SCOWL-COPYRIGHT",
)
LAB_BUILDER = ("autograder.lab.building", "autograder.lab.folder")
SOLVER = "wordle_panel.solver"  # it scores guesses, and answers most of the solver lab
FINISHED_RULES = "wordle_panel.finished_rules"  # it answers the Wordle lab


def student_files(labs: Sequence[Lab], *, graded: bool) -> Files:
    """Our packages with these labs inside. For credit, they lack all that would answer a lab."""
    solver_labs = [lab for lab in labs if lab.panel == "solver"]
    withheld = list(LAB_BUILDER)
    if graded:  # the solver lab's panel is a finished game
        withheld += [SOLVER] if solver_labs else [SOLVER, FINISHED_RULES]
    installed = _installed_files()
    wanted = {name for name in installed if name.startswith(ASSETS)}
    wanted |= _reached_from([*ENTRY_POINTS, *_lab_imports(labs, withheld)], installed, withheld)
    files = {name: installed[name].read_bytes() for name in sorted(wanted)}
    for lab in labs:
        files[f"wordle_lab/{PACKED_FOLDER.name}/{built_name(lab.id)}"] = store_lab(lab)
    for word_list in {words.WordList(lab.words) for lab in solver_labs}:
        name = recording_of(word_list).name
        files[f"wordle_panel/workbench/{name}"] = record_built_in_players(word_list)
    return files


def extension_files() -> Files:
    """The JupyterLab extension. It keeps the source layout, so that relative imports hold."""
    installed = _installed_files()
    wanted = [n for n in installed if n.startswith(ASSETS) and n.endswith((".css", ".js"))]
    manifest = installed["wordle_lab/extension.json"].read_bytes()
    return {name: installed[name].read_bytes() for name in wanted} | {"package.json": manifest}


def zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            # A ZipInfo of our own has a fixed date, so equal sources give equal archives.
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return content.getvalue()


def _installed_files() -> dict[str, Path]:
    """Each file by its place in a wheel, whether we run from one or from a checkout."""
    folders = {name: Path(str(resources.files(name))) for name in OWN_PACKAGES}
    folders["wordle_panel/data"] = shipped_folder(words.__file__, "data")
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_relative_to(BUILT_IN_FOLDER)
    }


def _reached_from(
    modules: Collection[str], installed: Mapping[str, Path], withheld: Collection[str]
) -> set[str]:
    """The files of these modules, of their packages, and of all that those import."""
    reached: set[str] = set()
    pending = list(modules)
    while pending:
        module = pending.pop()
        stem = module.replace(".", "/")
        for name in {f"{stem}.py", f"{stem}/__init__.py"} & installed.keys() - reached:
            if not _is_among(module, withheld):
                reached.add(name)
                pending += [module.rpartition(".")[0], *_imports(installed[name].read_bytes())]
    return reached


def _lab_imports(labs: Sequence[Lab], withheld: Collection[str]) -> Iterator[str]:
    for lab in labs:
        sources = {name: text for name, text in lab.files.items() if name.endswith(".py")}
        for name, text in (sources | {"a dropped problem's solution": lab.stand_ins}).items():
            for module in _imports(text):
                if _is_among(module, withheld):
                    raise InputError(
                        f"In the lab {lab.id}, {name} imports {module}, which students don't get. "
                        "Write what they need of it in provided.py."
                    )
                yield module


def _imports(source: str | bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]


def _is_among(module: str, packages: Collection[str]) -> bool:
    return any(f"{module}.".startswith(f"{each}.") for each in packages)

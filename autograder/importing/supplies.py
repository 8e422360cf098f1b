"""Gathers what an assignment needs beside its notebook: files, pictures and packages."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.metadata import packages_distributions
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from autograder.files import MOST_BYTES_BESIDE
from autograder.importing.assignment import NO_CELL, Answer, Assignment, Code, Text
from autograder.importing.statements import code_of
from autograder.lab.folder import DATA, MOST_DATA_BYTES, USUAL_IMPORTS
from autograder.notebook.cells import is_standard, parse_cell

PICTURE = re.compile(
    r"""(!\[[^\]]*\]\(<?|<img\b[^>]*?\bsrc *= *["']?)([^"'<>)\n]+?)(?=["'>)]| +["'\w]+[= "'])"""
)
PACKAGE_OF = {  # for the modules that pip knows by another name
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "PIL": "pillow",
    "cv2": "opencv-python",
    "bs4": "beautifulsoup4",
    "yaml": "pyyaml",
    "mpl_toolkits": "matplotlib",
    "pylab": "matplotlib",
}
IN_EVERY_NOTEBOOK = {"IPython", "ipykernel", "__main__"}
NEVER_TAKEN = re.compile(r"(^|/)(\.|__pycache__|nbgrader_config|gradebook\.db)|\.(ipynb|pyc)$")
EXPORTS = (".md", ".py", ".rmd", ".qmd", ".html", ".pdf", ".tex")
SOLUTION_MARK = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)|# SOLUTION")
MOST_FILES = 5000


@dataclass
class Supplies:
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths from the notebook
    requires: list[str] = field(default_factory=list)  # as pip knows them
    modules: list[str] = field(default_factory=list)  # the same, as Python imports them
    missing: list[str] = field(default_factory=list)
    seeding: str = ""  # the code to run before each cell


def gather_supplies(assignment: Assignment) -> Supplies:
    """It also points the text's pictures at their new places."""
    supplies = Supplies()
    for text in assignment.all(Text):
        _take_pictures(assignment, text, supplies)
    sources = [(each.cell, code) for each in assignment.pieces for code, _ in code_of(each)]
    _take_files(assignment, sources, supplies)
    _find_packages(assignment, sources, supplies)
    if assignment.seed:
        name, seed = assignment.seed
        modules = (
            {"random": "", "numpy": ".random"} if "numpy" in supplies.modules else {"random": ""}
        )
        seeds = [f"__import__('{each}'){part}.seed({seed})" for each, part in modules.items()]
        supplies.seeding = f"{name} = {seed}" if name else "; ".join(seeds)
    return supplies


def _take_pictures(assignment: Assignment, text: Text, supplies: Supplies) -> None:
    def moved(found: re.Match[str]) -> str:
        address = unquote(found[2].strip())
        name, path = address.removeprefix("attachment:"), assignment.path.parent / address
        if bundle := text.attachments.get(name):
            kind, stored = next(iter(bundle.items()))
            content = "".join(stored).encode()
            content = content if content.lstrip().startswith(b"<") else base64.b64decode(content)
            name = f"cell-{text.cell}-{Path(name).stem}{mimetypes.guess_extension(kind) or ''}"
        elif re.match(r"(https?|data):|//", address):
            return found[0]
        elif not (path.is_file() and (mimetypes.guess_type(path)[0] or "").startswith("image/")):
            assignment.note(text.cell, f"The picture {address} wasn't found.")
            return found[0]
        elif ".." not in address and not Path(address).is_absolute():
            assignment.handed_out.append(address)
            return found[0]
        else:
            content, name = path.read_bytes(), f"cell-{text.cell}-{path.name}"
        place = f"{DATA}/pictures/" + re.sub(r"[^\w.-]", "-", name)
        supplies.files[place] = content
        return found[1] + place

    text.source = PICTURE.sub(moved, text.source)


def _take_files(assignment: Assignment, sources: list[tuple[int, str]], supplies: Supplies) -> None:
    """Those that the tool handed out, and those that the notebook or one of its modules names."""
    folder = assignment.path.parent
    shown = [each.source for each in assignment.pieces if isinstance(each, Text | Code)]
    public = "\n".join([*shown, *(each.stub for each in assignment.all(Answer))])
    waiting = sorted(
        path.relative_to(folder).as_posix() for path in islice(_files_in(folder), MOST_FILES)
    )
    room = MOST_DATA_BYTES - sum(map(len, supplies.files.values()))

    def is_among(name: str, entries: list[str]) -> bool:
        return any(Path(name).is_relative_to(each) for each in entries)

    def is_wanted(name: str) -> bool:
        is_named = _is_named(name, public) or any(_is_named(name, code) for _, code in sources)
        return is_named or is_among(name, assignment.handed_out)

    while wanted := list(filter(is_wanted, waiting)):
        waiting = [name for name in waiting if name not in wanted]
        for name in wanted:
            if is_among(name, assignment.withheld):
                continue
            if _holds_solutions(folder / name) and not any(_is_named(name, c) for _, c in sources):
                assignment.note(NO_CELL, f"{name} is left out: it may hold the solutions.")
                continue
            if (folder / name).stat().st_size > min(room, MOST_BYTES_BESIDE):
                assignment.note(NO_CELL, f"{name} is left out: it is too large for a lab.")
                continue
            supplies.files[name] = content = (folder / name).read_bytes()
            room -= len(content)
            if name.endswith(".py"):
                sources.append((NO_CELL, content.decode(errors="replace")))
            if not (_is_named(name, public) or is_among(name, assignment.handed_out)):
                assignment.note(
                    NO_CELL, f"Students will get {name}, as a test or solution names it."
                )
    for name in assignment.withheld:
        assignment.note(NO_CELL, f"{name} is left out: students get all of a lab's files.")
    for name in assignment.handed_out:
        if ".." in Path(name).parts or Path(name).is_absolute() or not (folder / name).exists():
            assignment.note(NO_CELL, f"{name} is left out: it isn't beside the notebook.")


def _files_in(folder: Path) -> Iterator[Path]:
    for depth in range(1, 5):
        for path in folder.glob("/".join(["[!.]*"] * depth)):
            if path.is_file() and not NEVER_TAKEN.search(path.relative_to(folder).as_posix()):
                yield path


def _holds_solutions(path: Path) -> bool:
    """As an export of a source notebook does, or the text file that Jupytext pairs with it."""
    if path.suffix.lower() not in EXPORTS:
        return False
    with path.open("rb") as file:
        is_marked = SOLUTION_MARK.search(file.read(MOST_BYTES_BESIDE))
    return bool(is_marked) or path.with_suffix(".ipynb").exists()


def _is_named(name: str, text: str) -> bool:
    """By its path, as a module, or by its folder, to which the code adds the file's name."""
    top = name.partition("/")[0]
    if top.removesuffix(".py") not in text:
        return False
    ways = [rf"(?<![\w/-])(\./)?{re.escape(name)}\b"]
    if name.endswith(".py"):
        ways.append(rf"\b(import|from) +{re.escape(top.removesuffix('.py'))}\b")
    if top != name:
        ways.append(rf"""["'](\./)?{re.escape(top)}(/[\w/]*[{{*%]|/([\w/]*/)?["']|["'] *[,)])""")
    return bool(re.search("|".join(ways), text))


def _find_packages(
    assignment: Assignment, sources: list[tuple[int, str]], supplies: Supplies
) -> None:
    own = {name.partition("/")[0].removesuffix(".py") for name in supplies.files}
    own |= {Path(name).stem for name in assignment.withheld} | IN_EVERY_NOTEBOOK
    installed, first_cell = packages_distributions(), dict[str, int]()
    for cell, code in sources:
        for statement in parse_cell(code).statements:
            for module in sorted(each.partition(".")[0] for each in statement.imports):
                if module not in own and not is_standard(module):
                    first_cell.setdefault(module, cell)
    for module, cell in first_cell.items():
        if module not in installed:
            supplies.missing.append(PACKAGE_OF.get(module, module))
            assignment.note(cell, f"`{module}` isn't installed here, so it isn't in `requires`.")
        elif (package := installed[module][0]) not in supplies.requires:
            supplies.requires.append(package)
            supplies.modules.append(USUAL_IMPORTS.get(module, module))

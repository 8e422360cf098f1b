"""Reads a lab's folder, without running any of it."""

import difflib
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from autograder.errors import InputError
from autograder.exercises.lab import OWN_PANEL, missing_packages
from autograder.exercises.lab_modules import LabError
from autograder.files import MOST_BYTES_BESIDE
from autograder.intake.text import decode
from autograder.notebook.cells import parse_cell

FORMAT = 1
SETTINGS, WORDS = "lab.toml", "words.txt"
SETTING_TYPES = {
    "format": int,
    "id": str,
    "title": str,
    "panel": str,
    "extra_credit": list,
    "show_secret_cases": bool,
    "requires": list,
    "find_lines": bool,
    "before_each_cell": str,
    "points": dict,
}
TYPE_NAMES = {
    int: "a whole number",
    str: "text in quotes",
    list: "a list in square brackets",
    bool: "true or false",
    dict: "a table, under a line such as [points]",
}
REQUIRED = ("format", "id", "title", "points")
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
READ_FILES = ("*.py", "*.md", "*.css", "*/*.py", "*/*.md", SETTINGS, WORDS)
MOST_BYTES = 5_000_000
DATA, MOST_DATA_BYTES = "data", 32 << 20
BESIDE = "beside"  # its files are put beside the notebook, with no folder of their own
REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*)(\[[\w,]+\])? *([<>=!~]=? *[\w.*]+,? *)*")
USUAL_IMPORTS = {"matplotlib": "matplotlib.pyplot"}  # the part that takes long to load
WORD_LENGTHS = range(4, 9)
FEWEST_WORDS = 20


@dataclass(frozen=True)
class Folder:
    place: str
    files: dict[str, str]  # text by path
    settings: dict[str, Any]
    data: dict[str, bytes]  # by path from the notebook

    @classmethod
    def read(cls, path: Path, panels: Iterable[str]) -> "Folder":
        require_lab(path)
        found = sorted({file for pattern in READ_FILES for file in path.glob(pattern)})
        names = [file.relative_to(path).as_posix() for file in found if file.is_file()]
        names = [name for name in names if "/." not in f"/{name}"]
        files = {name: _read_text(path, name) for name in names if not _is_data(path, name)}
        settings = _read_settings(str(path), files[SETTINGS])
        folder = cls(str(path), files, settings, _read_data(path))
        folder._check_settings([*panels, OWN_PANEL])
        return folder

    @property
    def has_word_game(self) -> bool:
        return self.settings.get("panel", "") not in ("", OWN_PANEL)

    def error(self, file: str, name: str, cause: str) -> LabError:
        """An error at the line of a file on which a name is set."""
        return LabError.at(self.place, file, self.line_of(file, name), cause)

    def line_of(self, file: str, name: str) -> int | None:
        setting = re.compile(rf"""^[ \t\["']*(def )?{re.escape(name)}\b""", re.MULTILINE)
        found = setting.search(self.files.get(file, "")) if name else None
        return found.string.count("\n", 0, found.start()) + 1 if found else None

    def _check_settings(self, panels: list[str]) -> None:
        def require(condition: object, name: str, cause: str) -> None:
            if not condition:
                raise self.error(SETTINGS, name, cause)

        settings = self.settings
        for name, value in settings.items():
            kind = SETTING_TYPES.get(name, object)
            require(name in SETTING_TYPES, name, unknown(name, "setting", SETTING_TYPES))
            require(type(value) is kind, name, f"`{name}` must be {TYPE_NAMES[kind]}")
            require(
                name != "format" or value == FORMAT, name, f"this release reads format {FORMAT}"
            )
        for name in REQUIRED:
            require(settings.get(name), "", f"it needs `{name}`")
        id_rule = "an id is up to 40 letters, digits, - and _"
        require(ID.fullmatch(settings["id"]), "id", id_rule)
        panel = settings.get("panel", "")
        require(panel in ["", *panels], "panel", unknown(panel, "panel", panels))
        require(panel != OWN_PANEL or panel in self.files, "panel", f"there is no file {panel}")
        folders = {name.partition("/")[0] for name in self.files if name.endswith("/text.md")}
        for name, points in settings["points"].items():
            require(name not in SETTING_TYPES, name, f"`{name}` belongs above the line [points]")
            require(ID.fullmatch(name), name, id_rule)
            require(name in folders, name, unknown(name, "folder with a text.md called", folders))
            is_number = type(points) in (int, float) and 0 <= points < math.inf
            require(is_number, name, "points must be a number from 0 up, such as 2 or 1.5")
        for name in settings.get("requires", []):
            is_package = isinstance(name, str) and REQUIREMENT.fullmatch(name)
            require(is_package, "requires", f'{name!r} is no package, such as "pandas>=2"')
        fault = parse_cell(settings.get("before_each_cell", "")).syntax_error
        require(not fault, "before_each_cell", "`before_each_cell` must be Python code")
        for name in map(str, settings.get("extra_credit", [])):
            require(name in folders, "extra_credit", unknown(name, "problem", folders))

    def packages(self) -> list[str]:
        """The modules to import for what the lab requires."""
        if not (requires := self.settings.get("requires")):
            return []
        owners = {
            module: set(map(_plain_name, names))
            for module, names in packages_distributions().items()
        }
        modules = []
        for name in map(_plain_name, requires):
            own = sorted(
                m for m in owners if name in owners[m] and m.isidentifier() and m[0] != "_"
            )
            if not own:
                raise missing_packages(self.settings["id"], requires)
            module = min(own, key=lambda each: (each.lower() != name, len(each)))
            modules.append(USUAL_IMPORTS.get(module, module))
        return modules

    def words(self) -> list[str]:
        """The lab's own words, sorted and in lower case. A game needs them all of one length."""
        lines = unicodedata.normalize("NFC", self.files.get(WORDS, "").lower()).split("\n")
        line_of = {
            word: number
            for number, line in enumerate(lines, 1)
            for word in re.findall(r"""[^\s,;"]+""", line.partition("#")[0])
        }
        if WORDS in self.files and self.has_word_game:
            self._check_game_words(line_of)
        return sorted(line_of)

    def _check_game_words(self, line_of: Mapping[str, int]) -> None:
        if len(line_of) < FEWEST_WORDS:
            raise self.error(WORDS, "", f"the game needs at least {FEWEST_WORDS} words")
        [(length, _)] = Counter(map(len, line_of)).most_common(1)
        if length not in WORD_LENGTHS:
            raise self.error(
                WORDS, "", f"the words have {length} letters, and the game takes 4 to 8"
            )
        for word, line in line_of.items():
            if len(word) != length or not word.isalpha():
                cause = f"{word[:30]!r} is not a word of {length} letters, as the others are"
                raise LabError.at(self.place, WORDS, line, cause)


def require_lab(path: Path) -> None:
    if not (path / SETTINGS).is_file():
        raise InputError(f"{path} is not a lab: it has no {SETTINGS}. See `wordle-lab copy`.")


def unknown(name: str, kind: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = difflib.get_close_matches(name.lower(), names, n=1)
    advice = f"It may be a slip for `{close[0]}`" if close else f"There are: {', '.join(names)}"
    return f"there is no {kind} `{name}`. {advice}"


def _plain_name(requirement: str) -> str:
    return re.sub(r"[-.]", "_", re.split(r"[^\w.-]", requirement)[0]).lower()


def _is_data(folder: Path, name: str) -> bool:
    """A problem may be called "data" too."""
    top, is_inside, _ = name.partition("/")
    return bool(is_inside) and top in (DATA, BESIDE) and not (folder / top / "text.md").exists()


def _read_data(folder: Path) -> dict[str, bytes]:
    found = [path for top in (DATA, BESIDE) for path in (folder / top).rglob("*")]
    paths = {path.relative_to(folder).as_posix(): path for path in found}
    data, room = {}, MOST_DATA_BYTES
    for name, path in sorted(paths.items()):
        if path.is_file() and _is_data(folder, name) and not re.search(r"/(\.|__pycache__)", name):
            if path.stat().st_size > min(room, MOST_BYTES_BESIDE):
                limit = (
                    f"{MOST_BYTES_BESIDE >> 20} MB a file, and {MOST_DATA_BYTES >> 20} MB in all"
                )
                raise LabError.at(str(folder), name, None, f"data/ may hold {limit}")
            data[name.removeprefix(f"{BESIDE}/")] = content = path.read_bytes()
            room -= len(content)
    return data


def _read_text(folder: Path, name: str) -> str:
    if (folder / name).stat().st_size > MOST_BYTES:
        raise LabError.at(str(folder), name, None, f"it is over the limit of {MOST_BYTES:,} bytes")
    if not (decoded := decode((folder / name).read_bytes())):
        raise LabError.at(str(folder), name, None, "it can't be read as text. Save it as UTF-8")
    return re.sub(r"\r\n?", "\n", decoded[0])


def _read_settings(place: str, text: str) -> dict[str, Any]:
    try:
        return tomlkit.parse(text).unwrap()
    except TOMLKitError as error:
        line = error.line if isinstance(error, ParseError) else None
        raise LabError.at(place, SETTINGS, line, str(error).partition(" at line ")[0]) from None

"""An assignment as its author wrote it, whichever tool that was for."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from autograder.errors import InputError
from autograder.intake.text import decode

MOST_BYTES = 100 << 20
NO_CELL = 0


class SourceCell(NamedTuple):
    number: int  # from 1
    kind: str
    source: str
    raw: dict[str, Any]


class Note(NamedTuple):
    cell: int
    text: str

    def __str__(self) -> str:
        return f"Cell {self.cell}: {self.text}" if self.cell else self.text


@dataclass(eq=False)
class Piece:
    cell: int


@dataclass(eq=False)
class Opening(Piece):
    """A question starts here."""


@dataclass(eq=False)
class Text(Piece):
    source: str
    attachments: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(eq=False)
class Code(Piece):
    source: str


@dataclass(eq=False)
class Answer(Piece):
    id: str
    solution: str = ""  # code
    stub: str = ""  # none for an answer in words
    by_hand: float = 0  # the points that a person gives
    model: str = ""  # what that person goes by
    is_task: bool = False  # the work may be anywhere in the notebook


class Region(NamedTuple):
    code: str
    is_hidden: bool


@dataclass(eq=False)
class Test(Piece):
    name: str
    points: float
    regions: list[Region]
    owner: Answer | None = None  # if the tool says so
    has_own_names: bool = False  # what it sets is gone once it has run
    output: str | None = None  # what it showed when it was saved, if it must show that again
    hints: list[str] = field(default_factory=list)
    hides_values: bool = False
    is_all_or_nothing: bool = False  # with its owner's other tests


Kind = TypeVar("Kind", bound=Piece)


@dataclass
class Assignment:
    path: Path
    pieces: list[Piece] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    handed_out: list[str] = field(default_factory=list)  # files and folders beside the notebook
    seed: tuple[str, int] | None = None  # set before each cell: in this variable, if one is named
    withheld: list[str] = field(default_factory=list)

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.pieces if isinstance(each, kind)]

    def note(self, cell: int, text: str) -> None:
        self.notes.append(Note(cell, text))

    def add_plain(self, cell: SourceCell, source: str) -> None:
        """A cell that is neither an answer nor a test."""
        if not source.strip():
            return
        if cell.kind == "code":
            self.pieces.append(Code(cell.number, source))
        elif cell.kind == "markdown":
            self.pieces.append(Text(cell.number, source, cell.raw.get("attachments") or {}))
        else:
            self.pieces.append(Text(cell.number, fenced(source, "text")))
            self.note(cell.number, "This raw cell is now a block of text.")

    def error(self, cell: int, cause: str) -> InputError:
        return InputError(f"{self.path}, cell {cell}: {cause}. Mend it, and import it again.")

    def points(self, cell: int, value: Any) -> float:
        if not re.fullmatch(r"\d+(\.\d*)?", str(value)):
            raise self.error(cell, f"the points must be a number from 0 up, not {value!r}")
        return float(value)


def fenced(code: str, language: str = "python") -> str:
    inside = re.sub(r"(?m)^```", " ```", code.strip("\n"))  # or it would end the block
    return f"```{language}\n{inside}\n```"


def students_copy(path: Path, where: str) -> InputError:
    return InputError(
        f"{path} is a student's copy: its solutions and hidden tests have been taken out. "
        f"Import the source notebook, {where}."
    )


def read_source(path: Path) -> list[SourceCell]:
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_BYTES >> 20} MB. Clear its outputs.")
    try:
        notebook = json.loads((decode(path.read_bytes()) or [""])[0])
        cells = [
            SourceCell(n, raw["cell_type"], _joined(raw["source"]), {"metadata": {}, **raw})
            for n, raw in enumerate(notebook["cells"], 1)
        ]
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(
            f"{path} can't be read as a notebook. Open it in Jupyter, save it, and try again."
        ) from None
    if "python" not in str(language).lower():
        raise InputError(f"{path} is written in {language}, and a lab can only be in Python.")
    return cells


def _joined(source: str | list[str]) -> str:
    return re.sub(r"\r\n?", "\n", "".join(source))

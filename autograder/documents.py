"""Reading a notebook or a Python file, in whatever state it arrives, as a list of cells."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from autograder.errors import InputError
from autograder.intake import salvage
from autograder.intake.limits import MAX_CELLS, MAX_CODE_CHARACTERS, MAX_JSON_PARTS, require_small
from autograder.intake.text import decode
from autograder.notebook.cells import Cell

MAX_OUTPUTS, MAX_OUTPUT_CHARACTERS, MAX_PICTURE_CHARACTERS = 6, 5_000, 1_000_000
_BASE64 = re.compile(r"[A-Za-z0-9+/]+=*")
_NEXT_STEP = "Save the notebook in Jupyter and use that .ipynb file."
_BINARY = "The file holds binary data, not a notebook or Python code."

_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "formatted text (RTF)",
    b"\\documentclass": "a LaTeX document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_NOTEBOOK_KEY = re.compile(r'^[ \t{\[]*"(?:cells|cell_type|nbformat)"\s*:', re.MULTILINE)
_DEFINITION = re.compile(r"^[ \t]*def[ \t]+\w+[ \t]*\(", re.MULTILINE)
_STATEMENT = re.compile(
    r"^[ \t]*(?:import [\w.]+(?:$|,| as )|from [\w.]+ import |class \w+[:(]|[\w.]+(?:\(| *=))",
    re.MULTILINE,
)
_CELL_MARKER = re.compile(r"^(# ?%%(?!\w).*|# In ?\[[ \d*]*\]:?[ \t]*)$\n?", re.MULTILINE)
_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can hold these, but UTF-8 can't


@dataclass(frozen=True)
class Document:
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()  # each repair or assumption, as a sentence
    lab: str | None = None  # the lab that the notebook says it came from
    points: Mapping[str, float] = field(default_factory=dict)  # that lab's, by problem id
    damaged: bool = False  # part of the file may be lost, so a person should look
    outputs: Mapping[str, Any] = field(default_factory=dict, compare=False)  # by cell's source

    def outputs_of(self, code: str) -> list[str]:
        """What the cells within some code showed: text, or a picture's `data:` address."""
        cells = [saved for source, saved in self.outputs.items() if source.strip() in code]
        return list(filter(None, (_shown(each) for saved in cells for each in _items(saved))))[
            :MAX_OUTPUTS
        ]


def read_document(name: str, content: bytes) -> Document:
    """Read a file by what it holds, not by what it is called. Never runs any of it."""
    require_small(len(content))
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise _unreadable(f"The file is {kind}, so its code can't be run.")
    if not (decoded := decode(content)):
        raise _unreadable(_BINARY)
    text, notes = _plain(decoded[0]), []
    if not decoded[1].startswith("utf-8"):
        notes.append(f"The file is not in UTF-8. It was read as {decoded[1]}.")
    document = _read_text(text.rstrip("\0\x1a"), PurePosixPath(name).suffix.lower())
    if text.endswith("\0"):
        notes.append("The file ends in blank bytes, so it may not have been saved in full.")
        document = replace(document, damaged=True)
    return _noting(document, *notes)


def _unreadable(cause: str) -> InputError:
    return InputError(f"{cause} {_NEXT_STEP}")


def _noting(document: Document, *notes: str) -> Document:
    return replace(document, notes=(*notes, *document.notes))


def _plain(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def _read_text(text: str, suffix: str) -> Document:
    start = text.lstrip()[:1]
    if not start:
        raise _unreadable("The file is empty. Perhaps it was never saved.")
    is_script = _DEFINITION.search(text) and not _NOTEBOOK_KEY.match(text.lstrip("{ \t\n"))
    if not is_script and (start in "{[" or _NOTEBOOK_KEY.search(text)):
        document = _read_json(text)
        note = "The file is not named .ipynb, but it holds a notebook and was read as one."
        return document if suffix == ".ipynb" else _noting(document, note)
    if "\0" in text:
        raise _unreadable(_BINARY)
    if re.match(r"\s*<[!?a-zA-Z]", text):
        return _read_html(text)
    if suffix != ".py" and (blocks := salvage.cells_from_markdown(text)):
        return _noting(_read_cells(blocks), "The file is Markdown. Its Python blocks were read.")
    document = _read_script(text, suffix)
    note = "The file is not named .py, but it holds Python code and was read as such."
    return document if suffix == ".py" else _noting(document, note)


def _read_json(text: str) -> Document:
    if _brackets(text) > MAX_JSON_PARTS and _brackets(_JSON_STRING.sub("", text)) > MAX_JSON_PARTS:
        raise _unreadable(f"The file has over {MAX_JSON_PARTS:,} parts. Clear its outputs.")
    sides = salvage.sides_of_conflict(text)
    return _agreed(*map(_parse_json, sides)) if sides else _parse_json(text)


def _brackets(text: str) -> int:
    return text.count("{") + text.count("[")


def _parse_json(text: str) -> Document:
    try:
        try:
            return _read_notebook(salvage.DECODER.decode(text))
        except ValueError:
            return _read_damaged(text)
    except RecursionError:
        raise _unreadable("The file is nested too deeply to be a notebook.") from None


def _agreed(ours: Document, theirs: Document) -> Document:
    """The cells that are the same on both sides of a Git conflict, whatever their ids."""
    shared = {cell.source for cell in ours.cells} & {cell.source for cell in theirs.cells}
    cells = tuple(cell for cell in ours.cells if cell.source in shared)
    note = "The file has an unresolved Git merge conflict."
    if not cells:
        raise _unreadable(f"{note} Its two sides agree on no cell.")
    disputed = [cell for cell in ours.cells + theirs.cells if cell.source not in shared]
    if not disputed:
        return _noting(ours, f"{note} Both sides have the same cells, so all were read.")
    names = ", ".join(dict.fromkeys(cell.id or "one with no id" for cell in disputed))
    note += f" The cells on which its sides differ were left out: {names[:200]}."
    return _noting(replace(ours, cells=cells, damaged=True), note)


def _read_notebook(notebook: Any) -> Document:
    cells = _field(notebook, "cells")
    sheets = _field(notebook, "worksheets")
    if not cells and isinstance(sheets, list):
        cells = [_modern(cell) for sheet in sheets for cell in _items(_field(sheet, "cells"))]
    if not isinstance(cells, list):
        raise _unreadable("The file is JSON, but not a notebook: it has no list of cells.")
    origin = _field(notebook, "metadata", "wordle_lab")
    lab = _text(_field(origin, "lab")) or None
    return replace(_read_cells(cells), lab=lab, points=_points(origin, cells))


def _modern(cell: Any) -> Any:
    """Formats 2 and 3 keep code under "input", and format 2 leaves the line breaks out."""
    if not isinstance(cell, dict):
        return cell
    source = cell.get("source", cell.get("input", ""))
    if isinstance(source, list):
        source = "\n".join(_text(line).removesuffix("\n") for line in source)
    return {**cell, "source": source}


def _points(origin: Any, cells: list[Any]) -> dict[str, float]:
    """The first notebooks state the points only in their cells for nbgrader."""
    points = _field(origin, "points")
    if not isinstance(points, dict):
        tests = [_field(cell, "metadata", "nbgrader") for cell in cells]
        points = {
            name.removesuffix("-marks"): test.get("points")
            for test in tests
            if (name := _text(_field(test, "grade_id"))).endswith("-marks")
        }
    return {_plain(name): value for name, value in points.items() if isinstance(value, float)}


def _read_damaged(text: str) -> Document:
    cells = salvage.cells_from_damaged_json(text)
    if not cells:
        raise _unreadable("The file is cut short or damaged, and holds no complete cell.")
    document = replace(_read_cells(cells), lab=salvage.lab_from_damaged_json(text), damaged=True)
    note = f"The notebook is cut short or damaged. Complete cells recovered: {len(cells)}."
    return _noting(document, note)


def _read_html(text: str) -> Document:
    cells = salvage.cells_from_html(text)
    if not cells:
        raise _unreadable("The file is a web page with no notebook code in it.")
    document = _noting(_read_cells(cells), "The file is an HTML export. Its code cells were read.")
    if "<html" in text and "</html>" not in text:
        return _noting(replace(document, damaged=True), "The page is cut short.")
    return document


def _read_script(text: str, suffix: str) -> Document:
    commented = suffix == ".py" and text.lstrip().startswith("#")
    if not (commented or _DEFINITION.search(text) or _STATEMENT.search(text)):
        raise _unreadable("The file is plain text, not a notebook or Python code.")
    before, *rest = _CELL_MARKER.split(text, maxsplit=MAX_CELLS + 1)
    parts = [("", before)] if before.strip() else []
    parts += zip(rest[::2], rest[1::2], strict=True)
    return _read_cells(
        [{"cell_type": _marked_kind(marker, source), "source": source} for marker, source in parts]
    )


def _marked_kind(marker: str, source: str) -> str:
    """Text in a script is commented out, so anything else under a text marker still runs."""
    comments = all(line.startswith("#") for line in source.splitlines() if line.strip())
    return "markdown" if comments and re.search(r"\[(markdown|md|raw)\]", marker) else "code"


def _read_cells(raw_cells: list[Any]) -> Document:
    if not raw_cells:
        raise _unreadable("The notebook has no cells. Perhaps it was never saved.")
    if len(raw_cells) > MAX_CELLS:
        raise _unreadable(f"The file has more than the limit of {MAX_CELLS:,} cells.")
    notes: list[str] = []
    read = [_read_cell(raw, f"Cell {number}", notes) for number, raw in enumerate(raw_cells, 1)]
    cells = tuple(cell for cell in read if cell)
    if not cells:
        raise _unreadable("None of the notebook's cells can be read.")
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MAX_CODE_CHARACTERS:
        raise InputError(
            f"The code is longer than the limit of {MAX_CODE_CHARACTERS:,} characters. "
            "Delete what the answers don't need."
        )
    pairs = zip(read, raw_cells, strict=True)
    outputs = {c.source: _field(raw, "outputs") for c, raw in pairs if c and c.source.strip()}
    return Document(cells, tuple(notes), damaged=len(cells) < len(read), outputs=outputs)


def _shown(output: Any) -> str:
    for kind in ("image/png", "image/jpeg"):
        picture = "".join(_joined(_field(output, "data", kind)).split())
        if len(picture) <= MAX_PICTURE_CHARACTERS and _BASE64.fullmatch(picture):
            return f"data:{kind};base64,{picture}"
    error = ": ".join(filter(None, (_text(_field(output, key)) for key in ("ename", "evalue"))))
    text = _joined(_field(output, "text") or _field(output, "data", "text/plain")) or error
    shown = text[:MAX_OUTPUT_CHARACTERS] + "…" * (len(text) > MAX_OUTPUT_CHARACTERS)
    return f" {shown}" if shown.startswith("data:") else shown


def _joined(text: Any) -> str:
    return "".join(map(_text, _items(text))) or _text(text)


def _read_cell(raw: Any, label: str, notes: list[str]) -> Cell | None:
    source = _field(raw, "source")
    kind = _text(_field(raw, "cell_type")).strip().lower()
    cell_id = _text(_field(raw, "metadata", "nbgrader", "grade_id")) or _text(_field(raw, "id"))
    if kind not in ("", "code", "markdown", "raw", "heading"):  # another version's type of cell
        text = _joined(source)
        return Cell(cell_id, text, "code" if _DEFINITION.search(text) else "markdown")
    lines = [source] if isinstance(source, str) else source
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        notes.append(f"{label} has no readable text and was left out.")
        return None
    if len(lines) > 1 and not any("\n" in line or "\r" in line for line in lines):
        notes.append(f"{label} had lost its line breaks, which were put back.")
        lines = ["\n".join(lines)]
    if not kind:
        notes.append(f"{label} has no type and was read as code.")
    if kind not in ("", "code"):
        return Cell(cell_id, _plain("".join(lines)), "markdown")
    about = _field(raw, "metadata", "nbgrader")
    is_test = _field(about, "grade") is True and not _field(about, "solution")
    return Cell(cell_id, _plain("".join(lines)), "code", is_test)


def _field(value: Any, *keys: str) -> Any:
    """`value[key][key]...`, or None if anything on the way is missing or no dictionary."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    return _plain(value) if isinstance(value, str) else ""


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []

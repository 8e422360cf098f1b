"""Reads an nbgrader source notebook."""

import ast
import re
import textwrap
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.importing.assignment import (
    Answer,
    Assignment,
    Region,
    SourceCell,
    Test,
    students_copy,
)
from autograder.importing.statements import COMPARED

DEFAULTS: dict[str, Any] = {  # under nbgrader's names, and in its spelling
    "begin_solution_delimeter": "BEGIN SOLUTION",
    "end_solution_delimeter": "END SOLUTION",
    "begin_test_delimeter": "BEGIN HIDDEN TESTS",
    "end_test_delimeter": "END HIDDEN TESTS",
    "begin_mark_scheme_delimeter": "BEGIN MARK SCHEME",
    "end_mark_scheme_delimeter": "END MARK SCHEME",
    "code_stub": {"python": "# YOUR CODE HERE\nraise NotImplementedError()"},
}
AUTOTEST = re.compile(r"^([ \t]*)#+ *(HASHED +)?AUTOTEST\b(.*)", re.M)


def is_for_nbgrader(cells: list[SourceCell]) -> bool:
    return any(_about(cell).get(role) for cell in cells for role in ("solution", "grade", "task"))


def read_nbgrader(path: Path, cells: list[SourceCell]) -> Assignment:
    reader = _Reader(path)
    reader.require_solutions([cell for cell in cells if _about(cell).get("solution")])
    for cell in cells:
        reader.read(cell)
    if path.absolute().parent.parent.name == "source":  # nbgrader releases the whole folder
        reader.assignment.handed_out.append(".")
    return reader.assignment


def _about(cell: SourceCell) -> dict[str, Any]:
    return cell.raw["metadata"].get("nbgrader") or {}


class _Reader:
    def __init__(self, path: Path) -> None:
        self.assignment = Assignment(path)
        self._settings = DEFAULTS | _course_settings(path)
        self._stub: str = (DEFAULTS["code_stub"] | self._settings["code_stub"])["python"]

    def require_solutions(self, answers: list[SourceCell]) -> None:
        if any(self._settings["begin_solution_delimeter"] in cell.source for cell in answers):
            return
        code = [" ".join(cell.source.split()) for cell in answers if cell.kind == "code"]
        is_blank = code and all(" ".join(self._stub.split()) in each for each in code)
        if is_blank or any("checksum" in _about(cell) for cell in answers):
            raise students_copy(self.assignment.path, "which is in the course's `source` folder")

    def read(self, cell: SourceCell) -> None:
        assignment, about = self.assignment, _about(cell)
        name = str(about.get("grade_id") or f"cell-{cell.number}")
        is_marked = about.get("grade") or about.get("task")
        points = assignment.points(cell.number, about.get("points") or 0) if is_marked else 0
        source, scheme = _apart(self._regions(cell, cell.source, "mark_scheme"))
        tests = self._regions(cell, source, "test")
        if cell.kind == "code" and about.get("grade") and not about.get("solution"):
            regions = [Region(AUTOTEST.sub(_as_compared, code), hidden) for code, hidden in tests]
            is_hashed = any(found[2] for found in AUTOTEST.finditer(source))
            assignment.pieces.append(
                Test(cell.number, name, points, regions, hides_values=is_hashed)
            )
            if scheme:
                assignment.note(cell.number, "This test's mark scheme is left out.")
            return
        source, hidden = _apart(tests)
        if hidden:
            assignment.note(cell.number, "Its hidden tests are left out: it is no test cell.")
        regions = self._regions(cell, source, "solution")
        has_region = len(regions) > 1
        if not (about.get("solution") or has_region or is_marked):
            assignment.add_plain(cell, source)
            if scheme:
                assignment.note(cell.number, "Its mark scheme is left out: it has no points.")
        elif cell.kind == "code" and not about.get("task"):
            solution = "\n".join(code for code, _ in regions if code)
            stub = self._with_stubs(source) if has_region else self._stub
            assignment.pieces.append(Answer(cell.number, name, solution, stub, points, scheme))
        else:
            is_task = not about.get("solution") and bool(is_marked)
            shown, model = _apart(regions) if has_region or is_task else ("", source)
            assignment.add_plain(cell, shown)
            model = f"{model}\n\n{scheme}".strip()
            assignment.pieces.append(Answer(cell.number, name, "", "", points, model, is_task))

    def _delimiters(self, kind: str) -> tuple[str, str]:
        return self._settings[f"begin_{kind}_delimeter"], self._settings[f"end_{kind}_delimeter"]

    def _regions(self, cell: SourceCell, source: str, kind: str) -> list[Region]:
        """The lines outside and inside one kind of region, by turns."""
        begin, end = self._delimiters(kind)
        runs: list[list[str]] = [[]]
        for line in source.split("\n"):
            is_inside = len(runs) % 2 == 0
            if begin in line and is_inside:
                raise self.assignment.error(cell.number, f"one `{begin}` is inside another")
            if begin in line or (end in line and is_inside):
                runs.append([])
            elif end not in line:
                runs[-1].append(line)
        if len(runs) % 2 == 0:
            raise self.assignment.error(cell.number, f"`{begin}` has no `{end}`")
        return [Region("\n".join(lines), n % 2 == 1) for n, lines in enumerate(runs)]

    def _with_stubs(self, source: str) -> str:
        begin, end = map(re.escape, self._delimiters("solution"))
        region = re.compile(rf"^([ \t]*).*{begin}(?s:.*?){end}.*", re.M)
        return region.sub(lambda found: textwrap.indent(self._stub, found[1]), source)


def _apart(regions: list[Region]) -> tuple[str, str]:
    """What students get, and what they don't."""
    shown, hidden = ([code for code, own in regions if code and own == h] for h in (False, True))
    return "\n".join(shown), "\n".join(hidden)


def _as_compared(line: re.Match[str]) -> str:
    snippets = filter(None, map(str.strip, line[3].split(";")))
    return "\n".join(f"{line[1]}{COMPARED}({each})" for each in snippets)


def _course_settings(notebook: Path) -> dict[str, Any]:
    """A course may mark its solutions in words of its own. The file is read, and never run."""
    settings: dict[str, Any] = {}
    for folder in reversed(notebook.absolute().parents[:3]):
        with suppress(OSError, SyntaxError):
            for node in ast.parse((folder / "nbgrader_config.py").read_bytes()).body:
                match node:
                    case ast.Assign([ast.Attribute(attr=name)], value) if name in DEFAULTS:
                        with suppress(ValueError):
                            if type(own := ast.literal_eval(value)) is type(DEFAULTS[name]):
                                settings[name] = own
    return settings

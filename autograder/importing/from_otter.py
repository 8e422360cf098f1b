"""Reads an otter source notebook: the one that `otter assign` takes."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from autograder.importing.assignment import (
    Answer,
    Assignment,
    Opening,
    Region,
    SourceCell,
    Test,
    students_copy,
)
from autograder.notebook.cells import parse_cell
from autograder.notebook.earlier_handout import OTTERS_OWN

BOUNDARY = re.compile(r"#\s+(begin|end)\s+(question|prompt|solution|tests)", re.I)
CONFIG = re.compile(r"#\s+assignment\s+config", re.I)
FENCED_BOUNDARY = re.compile(r"^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$", re.M | re.S)
IGNORED_CELL = re.compile(r"\s*(##\s*ignore\s*##|#\s*ignore)\s*(\n|$)", re.I)
IGNORED_LINES = re.compile(
    r"^[ \t]*# ?BEGIN IGNORE(?s:.*?)# END IGNORE.*\n?|^.*# IGNORE *$\n?", re.M
)
SEED = re.compile(r"^.*# SEED *$\n?", re.M)
PROMPT = re.compile(r"^.*# BEGIN PROMPT *\n((?s:.*?))^.*# END PROMPT *$\n?", re.M)
SOLUTION_BLOCK = re.compile(
    r"^([ \t]*)# BEGIN SOLUTION( NO PROMPT)?.*\n((?s:.*?))^.*# END SOLUTION *$\n?", re.M
)
SOLUTION_LINE = re.compile(r"^([ \t]*)(.*?) *# ?SOLUTION( NO PROMPT)?.*\n?", re.M)
ASSIGNED = re.compile(r"(?:[\w.]+(?:\[.*?\])*, *)*[\w.]+(?:\[.*?\])* *=(?!=)")
TEST_CONFIG = re.compile(
    r"\A.*# *BEGIN *TEST *CONFIG.*\n((?s:.*?))^.*# *END *TEST *CONFIG.*", re.M | re.I
)
# Before otter 4, a question's settings stood in its text, and the cells below had no boundaries.
EARLY_SETTINGS = re.compile(r"^```\w*\s*^BEGIN (QUESTION|ASSIGNMENT)\s*$(.*?)^```", re.M | re.S)
EARLY_TEST = re.compile(r"\s*#+ *(hidden +)?test *#* *(\n|$)|.*# *BEGIN *TEST *CONFIG", re.I)
CARRIED_SETTINGS = {
    "name",
    "files",
    "student_files",
    "autograder_files",
    "tests",
    "config_file",
    "seed",
}


def is_for_otter(cells: list[SourceCell]) -> bool:
    return any(
        BOUNDARY.match(cell.source) if cell.kind == "raw" else OTTERS_OWN.search(cell.source)
        for cell in _with_boundaries(cells)
        if cell.kind != "markdown" and "nbgrader" not in cell.raw["metadata"]
    )


def read_otter(path: Path, cells: list[SourceCell]) -> Assignment:
    reader = _Reader(Assignment(path))
    for cell in _with_boundaries(cells):
        reader.read(cell)
    if reader.question:
        raise reader.assignment.error(reader.question.cell, "this question has no `# END QUESTION`")
    if not reader.assignment.all(Answer):
        raise students_copy(path, "the one that you give to `otter assign`")
    return reader.assignment


def _with_boundaries(cells: list[SourceCell]) -> Iterator[SourceCell]:
    """With each boundary as a raw cell, however it was written."""
    awaited = ""  # in an early question: its "solution", and then its "tests"

    def raw(*sources: str) -> list[SourceCell]:
        return [cell._replace(kind="raw", source=each) for each in sources]

    for cell in cells:
        is_test = cell.kind == "code" and EARLY_TEST.match(cell.source)
        early = EARLY_SETTINGS.search(cell.source) if cell.kind == "markdown" else None
        if awaited == "solution" and not (is_test or early):
            yield from [*raw("# BEGIN SOLUTION"), cell, *raw("# END SOLUTION")]
            awaited = "tests"
            continue
        if awaited and is_test:
            yield from [*raw("# BEGIN TESTS"), cell, *raw("# END TESTS")]
            continue
        yield from raw("# END QUESTION") * bool(awaited)
        awaited = "solution" if early and early[1] == "QUESTION" else ""
        if early:
            yield from raw(f"# {'BEGIN QUESTION' if awaited else 'ASSIGNMENT CONFIG'}{early[2]}")
            yield cell._replace(source=cell.source.replace(early[0], ""))
        elif cell.kind == "markdown":
            for n, part in enumerate(FENCED_BOUNDARY.split(cell.source)):
                yield from raw(part) if n % 2 else [cell._replace(source=part)] * bool(part.strip())
        else:
            yield cell
    yield from raw("# END QUESTION") if awaited else ()


@dataclass
class _Question:
    cell: int
    settings: dict[str, Any]
    answer: Answer
    tests: list[tuple[Test, float | None]] = field(default_factory=list)  # with any own points


class _Reader:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.question: _Question | None = None
        self._block = ""
        self._compares_output = True

    def read(self, cell: SourceCell) -> None:
        note = self.assignment.note
        if IGNORED_CELL.match(cell.source) or "otter_ignore" in _tags(cell):
            return note(cell.number, "This cell is left out, as otter ignores it.")
        if cell.kind == "raw" and CONFIG.match(cell.source):
            return self._configure(cell)
        if cell.kind == "raw" and (found := BOUNDARY.match(cell.source)):
            return self._cross(cell, found[1].lower(), found[2].lower())
        source = IGNORED_LINES.sub("", cell.source)
        if source != cell.source:
            note(cell.number, "The lines that otter ignores are left out.")
        if cell.kind == "code" and SEED.search(source):
            note(cell.number, "The `# SEED` line is left out, as otter leaves it out.")
            source = SEED.sub("", source)
        if cell.kind == "code" and (own := OTTERS_OWN.sub("", source)) != source:
            note(cell.number, "The lines that call otter are left out: Check takes their place.")
            source = own
        if self.question and self._block == "tests":
            return self._add_test(self.question, cell, source)
        if self.question and self._block == "solution" and "otter_include" not in _tags(cell):
            return self._add_solution(self.question.answer, cell, source)
        if self.question and self._block == "prompt" and cell.kind == "code":
            return self._add_solution(self.question.answer, cell, source)
        if cell.kind == "code" and (stub := _stub(source)).strip() != source.strip():
            answer = Answer(cell.number, f"cell-{cell.number}", _solution(source), stub or "...")
            note(cell.number, "It has a solution outside any question, so it is an unmarked one.")
            return self.assignment.pieces.append(answer)
        return self.assignment.add_plain(cell, source)

    def _settings(self, cell: SourceCell, text: str) -> dict[str, Any]:
        try:
            settings = yaml.safe_load(text) or {}
        except yaml.YAMLError:
            settings = None
        if not isinstance(settings, dict):
            raise self.assignment.error(cell.number, "its settings aren't YAML keys and values")
        return settings

    def _configure(self, cell: SourceCell) -> None:
        assignment, settings = self.assignment, self._settings(cell, cell.source)
        if file := settings.get("config_file"):
            text = (assignment.path.parent / file).read_text("utf-8")
            settings = self._settings(cell, text) | settings
        for key in ("files", "student_files"):
            assignment.handed_out += map(str, settings.get(key) or ())
        assignment.withheld += map(str, settings.get("autograder_files") or ())
        if isinstance(tests := settings.get("tests"), dict):
            self._compares_output = tests.get("ok_format", True)
        match settings:
            case {"seed": {"variable": str(name), "autograder_value": int(seed)}} | {
                "generate": {"seed_variable": str(name), "seed": int(seed)}
            } if name.isidentifier():
                assignment.seed = name, seed
            case {"generate": {"seed": int(seed)}} | {"seed": int(seed)}:
                assignment.seed = "", seed
        if others := sorted(map(str, settings.keys() - CARRIED_SETTINGS)):
            but = ", but for the seed" * bool(assignment.seed)
            assignment.note(cell.number, f"These settings are left out{but}: {', '.join(others)}.")

    def _cross(self, cell: SourceCell, edge: str, block: str) -> None:
        match edge, block, self.question, self._block:
            case "begin", "question", None, "":
                settings = self._settings(cell, cell.source)
                if "name" not in settings:
                    raise self.assignment.error(cell.number, "this question has no `name`")
                answer = Answer(cell.number, str(settings["name"]))
                self.question = _Question(cell.number, settings, answer)
                self.assignment.pieces.append(Opening(cell.number))
            case "end", "question", _Question() as question, "":
                self._finish(question)
                self.question = None
            case "begin", "prompt" | "solution" | "tests", _Question(), "":
                self._block = block
            case "end", _, _, current if current == block:
                self._block = ""
            case _:
                cause = f"`# {edge.upper()} {block.upper()}` is out of place"
                raise self.assignment.error(cell.number, cause)

    def _add_solution(self, answer: Answer, cell: SourceCell, source: str) -> None:
        pieces = self.assignment.pieces
        if cell.kind != "code":
            answer.model = f"{answer.model}\n\n{source}".strip()
        elif source.strip():
            if "# BEGIN SOLUTION" in _stub(source):
                raise self.assignment.error(cell.number, "`# BEGIN SOLUTION` has no end")
            if answer.stub:
                self.assignment.note(cell.number, f"It is joined to the answer of {answer.id}.")
            answer.solution = f"{answer.solution}\n\n{_solution(source)}".strip("\n")
            answer.stub = f"{answer.stub}\n\n{_stub(source)}".strip("\n") or "..."
            answer.cell = cell.number
            pieces[:] = [*(each for each in pieces if each is not answer), answer]

    def _add_test(self, question: _Question, cell: SourceCell, source: str) -> None:
        if cell.kind != "code":
            raise self.assignment.error(cell.number, "only code may stand among the tests")
        config = TEST_CONFIG.match(source)
        settings = self._settings(cell, config[1]) if config else {}
        says_hidden = re.match(r"[ \t]*#.*\bhidden\b", source, re.I)
        is_hidden = bool(settings.get("hidden", says_hidden))
        code = source[config.end() :] if config else source
        is_only_a_def = [each.declares for each in parse_cell(code).statements] == [True]
        is_function = not self._compares_output or (is_only_a_def and "def test" in code)
        if is_function and self._compares_output:
            cause = "Without `ok_format: false`, otter never called this function."
            self.assignment.note(cell.number, f"{cause} Now it is run.")
        region = Region(_body_of_test(code) if is_function else code, is_hidden)
        test = Test(cell.number, str(settings.get("name", "")), 0, [region], has_own_names=True)
        test.output = None if is_function else _output(cell)
        test.is_all_or_nothing = bool(question.settings.get("all_or_nothing"))
        if settings.get("failure_message") and not is_hidden:
            test.hints.append(str(settings.pop("failure_message")))
        if lost := [key for key in ("success_message", "failure_message") if settings.get(key)]:
            self.assignment.note(cell.number, f"Its {' and '.join(lost)} won't be shown.")
        own = settings.get("points")
        points = None if own is None else self.assignment.points(cell.number, own)
        question.tests.append((test, points))

    def _finish(self, question: _Question) -> None:
        assignment, answer, total = (
            self.assignment,
            question.answer,
            question.settings.get("points"),
        )
        own = [points for _, points in question.tests]
        if isinstance(total, dict):
            total = [total.get("each", 1)] * len(own)
        if isinstance(total, list):
            if len(total) != len(own):
                raise assignment.error(question.cell, "`points` must list one number a test")
            own, total = [assignment.points(question.cell, each) for each in total], None
        fixed = sum(filter(None, own))
        total = None if total is None else assignment.points(question.cell, total)
        if total is not None and total < round(fixed, 6):
            raise assignment.error(question.cell, "its tests have more points than it has")
        if question.settings.get("manual") or not own:
            answer.by_hand = total or 0
            if total is None and not own:
                assignment.note(question.cell, f"{answer.id} states no points, so it has 0.")
        is_only_tests = own and not (answer.stub or answer.model or answer.by_hand)
        if is_only_tests and assignment.all(Answer):
            cause = f"{answer.id} has tests but no answer cell"
            assignment.note(
                question.cell, f"{cause}, so its points join the answer that they test."
            )
        elif answer not in assignment.pieces:
            assignment.pieces.append(answer)
        spare = ((fixed or 1) if total is None else total) - fixed
        for (test, _), points in zip(question.tests, own, strict=True):
            test.points = spare / own.count(None) if points is None else points
            test.owner = answer if answer in assignment.pieces else None
            assignment.pieces.append(test)


def _tags(cell: SourceCell) -> list[str]:
    return cell.raw["metadata"].get("tags") or []


def _solution(source: str) -> str:
    source = SOLUTION_BLOCK.sub(r"\3", PROMPT.sub("", source))
    return SOLUTION_LINE.sub(r"\1\2\n", source).strip("\n")


def _stub(source: str) -> str:
    def for_line(found: re.Match[str]) -> str:
        target = ASSIGNED.match(found[2])
        return "" if found[3] else f"{found[1]}{f'{target[0]} ' if target else ''}...\n"

    source = SOLUTION_BLOCK.sub(lambda found: "" if found[2] else f"{found[1]}...\n", source)
    return SOLUTION_LINE.sub(for_line, PROMPT.sub(r"\1", source)).strip("\n")


def _output(cell: SourceCell) -> str:
    values = [each.get("data", {}).get("text/plain", "") for each in cell.raw.get("outputs", ())]
    return "".join(map("".join, values)).strip()


def _body_of_test(code: str) -> str:
    """Otter calls a test function with the notebook's values for its parameters' names."""
    match ast.parse(parse_cell(code).python).body:
        case [ast.FunctionDef() as function, *_]:
            names = [each.arg for each in function.args.args]
            start = ["env = globals()"] * ("env" in names)
            if any(isinstance(node, ast.Return) for node in ast.walk(function)):
                call = f"{function.name}({', '.join(names)})"
                return "\n".join([*start, ast.unparse(function), call])
            return "\n".join([*start, *map(ast.unparse, function.body)])
    return code

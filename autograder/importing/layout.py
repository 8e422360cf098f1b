"""Lays an assignment out as a lab's folder: an introduction, and a folder for each answer."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count

import tomlkit

from autograder.exercises.lab import TASK_MARK, USUAL_OUTRO
from autograder.importing.assignment import (
    NO_CELL,
    Answer,
    Assignment,
    Code,
    Opening,
    Piece,
    Test,
    Text,
    fenced,
)
from autograder.importing.cases import Part
from autograder.importing.checks_file import checks_text
from autograder.importing.statements import without_nose
from autograder.importing.supplies import Supplies
from autograder.lab.building import HEADING
from autograder.lab.folder import BESIDE, DATA, FORMAT, SETTING_TYPES, SETTINGS
from autograder.notebook.cells import parse_cell

RULE = re.compile(r"\A\s*(?:[-_*]{3,}\s*\n)?\s*(?=#+ )")  # which often stands above a heading
BOLD_LABEL = re.compile(r"\A\s*\*\*(\w+ \d[\w.]*?)[.:]?\*\*[.:]? *")
STATED_POINTS = re.compile(r"\A(#.*?) *\(([\d.]+) points?\) *$", re.M)
HOW_TO_START = """\
Click the cell below and press **Shift+Enter** to start. Do this again whenever you come back.
Write each answer in its cell, and press **Check** to test it.

<!-- setup -->"""
ALSO_BY_HAND = """\
## {title}, by hand

Your instructor also marks your answer above by hand. Add any remark of your own here.

{mark}"""
LONGEST_ID = 40


def lab_files(
    assignment: Assignment, parts: Mapping[Answer, list[Part]], supplies: Supplies
) -> dict[str, bytes]:
    folder = _Folder(assignment)
    intro, *sections = _sections(assignment.pieces)
    heading = re.match(r"\s*# +(.+)", folder.markdown(assignment.all(Text)[:1]))
    title = heading[1].strip(" *#") if heading else assignment.path.stem
    opening = folder.markdown(intro[:1]) if intro and isinstance(intro[0], Text) else ""
    folder.texts["intro.md"] = _joined(
        opening or f"# {title}", HOW_TO_START, folder.markdown(intro[bool(opening) :])
    )
    for answer, section in zip(assignment.all(Answer), sections, strict=True):
        folder.add_problem(answer, section, parts[answer])
    folder.texts["outro.md"] = USUAL_OUTRO
    lab_id = _as_id(assignment.path.stem) or "lab"
    if lab_id != assignment.path.stem:
        assignment.note(
            NO_CELL, f"The lab's id is {lab_id}, as an id can't be the notebook's name."
        )
    settings: dict[str, object] = {"format": FORMAT, "id": lab_id, "title": title}
    settings |= {"requires": supplies.requires} if supplies.requires else {}
    settings |= {"before_each_cell": supplies.seeding} if supplies.seeding else {}
    folder.texts[SETTINGS] = tomlkit.dumps(settings | {"points": folder.points})
    files = {
        name: f"{text.strip(chr(10))}\n".encode(errors="replace")
        for name, text in folder.texts.items()
        if text.strip()
    }
    for name, content in supplies.files.items():
        files[name if name.startswith(f"{DATA}/") else f"{BESIDE}/{name}"] = content
    return files


def _sections(pieces: Sequence[Piece]) -> list[Sequence[Piece]]:
    """The introduction, and then each answer with the cells that go with it."""
    answers = [n for n, each in enumerate(pieces) if isinstance(each, Answer)]
    starts = [0]
    for earlier, own in zip([-1, *answers], answers, strict=False):
        between = {n: pieces[n] for n in range(earlier + 1, own)}
        texts = {n: each.source for n, each in between.items() if isinstance(each, Text)}
        choices = [n for n, each in between.items() if isinstance(each, Opening)]
        choices = choices or [n for n, text in texts.items() if RULE.match(text) and n]
        if earlier < 0:
            starts.append((choices or list(texts) or [own])[-1])
        else:
            tests = [n + 1 for n, each in between.items() if isinstance(each, Test)]
            starts.append(max([earlier + 1, *tests, *choices]))
    return [pieces[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


class _Folder:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.texts: dict[str, str] = {}
        self.points: dict[str, float] = {}
        self._titles: set[str] = set()

    def add_problem(self, answer: Answer, section: Sequence[Piece], parts: list[Part]) -> None:
        automatic = sum(part.test.points for part in parts)
        key = self._enter(answer.id, automatic if parts else answer.by_hand)
        if key != answer.id:
            self._assignment.note(
                answer.cell, f"The id {answer.id!r} can't be used, so it is {key}."
            )
        text = self._headed(self.markdown(section), automatic + answer.by_hand)
        self.texts[f"{key}/text.md"] = text.removesuffix("<!-- answer -->")
        self.texts[f"{key}/stub.py"] = without_nose(answer.stub)
        model = answer.model
        if parse_cell(answer.solution).statements:
            self.texts[f"{key}/solution.py"] = without_nose(answer.solution)
        elif answer.solution.strip():
            model = _joined(fenced(answer.solution), model)
        if parts:
            self.texts[f"{key}/checks.py"] = checks_text(parts)
        if parts and answer.by_hand:
            key = self._enter(f"{key[:30]}-by-hand", answer.by_hand)
            title = HEADING.findall(text)[0]
            self.texts[f"{key}/text.md"] = ALSO_BY_HAND.format(title=title, mark=TASK_MARK)
            self._assignment.note(answer.cell, f"Its points by hand are now a problem, {key}.")
        self.texts[f"{key}/solution.md"] = model

    def _enter(self, name: str, points: float) -> str:
        taken = {*SETTING_TYPES, DATA, BESIDE, *map(str.lower, self.points)}
        stem = _as_id(name) or "problem"
        choices = (stem if n == 1 else f"{stem[:35]}-{n}" for n in count(1))
        key = next(each for each in choices if each.lower() not in taken)
        points = round(points, 6)
        self.points[key] = int(points) if points == int(points) else points
        return key

    def _headed(self, text: str, points: float) -> str:
        """A problem's heading names it in verdicts, and the notebook adds the points to it."""
        text = BOLD_LABEL.sub(r"## \1\n\n", RULE.sub("", text))
        if (stated := STATED_POINTS.match(text)) and stated[2] == f"{points:g}":
            text = stated[1] + text[stated.end() :]
        heading = HEADING.match(text)
        if not heading or heading[1] in self._titles or len(heading[1]) > 60 or "<" in heading[1]:
            text = f"## Problem {len(self._titles) + 1}\n\n{text}"
        self._titles.add(HEADING.findall(text)[0])
        return text

    def markdown(self, pieces: Sequence[Piece]) -> str:
        return _joined(*map(self._marked_up, pieces))

    def _marked_up(self, piece: Piece) -> str:
        match piece:
            case Text(source=source):
                return source
            case Code(source=source) if parse_cell(source).syntax_error:
                self._assignment.note(piece.cell, "It isn't Python, so it is now a block of text.")
                return fenced(source)
            case Code(source=source):
                return f"<!-- code cell-{piece.cell} -->\n{fenced(without_nose(source))}"
            case Answer(is_task=is_task):
                return _joined(TASK_MARK * is_task, "<!-- answer -->")
        return ""


def _joined(*texts: str) -> str:
    return "\n\n".join(each.strip("\n") for each in texts if each.strip())


def _as_id(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", plain).lstrip("-_")[:LONGEST_ID]

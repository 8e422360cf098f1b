"""Reads a notebook that was handed out by nbgrader or otter, before its lab was imported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.exercises.lab import CELL_MARK, Lab
from autograder.exercises.problem import Problem
from autograder.notebook.cells import Cell, parse_cell
from autograder.notebook.ownership import PLUMBING

OTTERS_OWN = re.compile(
    r"^(?:import otter|grader *= *otter\.Notebook\(.*|grader\.(?:check|check_all|export)\(.*) *$",
    re.M,
)
OTTERS_TEXT = re.compile(r"\s*(---\s*To double-check your work|## Submission\s*Make sure you have)")
PROMPTS = ("YOUR ANSWER HERE", "_Type your answer here, replacing this text._")
# What the tools and the import add to a line, or change in it.
UNSTABLE = re.compile(r"<!--.*?-->|<img.*?>|!\[.*?\]\(.*?\)|\([\d.]+ points?\)|_Points:_.*|[\W_]")
NO_PROBLEM = "intro"


def with_our_ids(lab: Lab, cells: Sequence[Cell]) -> list[Cell]:
    """An answer's cell has the problem's own id there or, failing that, follows its question."""
    ours = {each.id: each.answer_id for each in lab.problems}
    if any(cell.id in ours.values() or PLUMBING.search(cell.source) for cell in cells):
        return list(cells)
    cells = [replace(cell, id=ours.get(cell.id, cell.id)) for cell in cells]
    page = _Page(lab, cells)
    for problem in lab.problems:
        page.find_answer(problem)
    return list(page.cleaned())


class _Page:
    def __init__(self, lab: Lab, cells: list[Cell]) -> None:
        self._lab = lab
        self._cells = cells
        texts = {NO_PROBLEM: f"{lab.opening}\n{lab.closing}"}
        texts |= {f"{each.id}-text": each.text for each in lab.problems}
        self._texts = {key: _words(CELL_MARK.sub("", text)) for key, text in texts.items()}
        self._code = {code for key, code in lab.code_cells if not key.endswith("-answer")}
        self._answer_ids = {each.answer_id for each in lab.problems}
        self._next = 0  # the position below the last answer that was found

    def _home(self, cell: Cell) -> str:
        """The id of the lab's text that a cell came from, if it did."""
        if (
            cell.kind == "code"
            or cell.id in self._answer_ids
            or any(p in cell.source for p in PROMPTS)
        ):
            return ""
        first = next(filter(None, map(_words, cell.source.split("\n"))), "")
        if not first or OTTERS_TEXT.match(cell.source):
            return NO_PROBLEM if "<!--" in cell.source or first else ""
        whole = _words(cell.source)  # a short answer may well be among the question's words
        is_marked_up = cell.source.lstrip().startswith(("#", "<!--", "**"))
        starts = [whole] * (len(whole) > 30 or is_marked_up) + [first] * (len(first) > 30)
        return next((key for s in starts for key, text in self._texts.items() if s in text), "")

    def find_answer(self, problem: Problem) -> None:
        cells, ids = self._cells, [cell.id for cell in self._cells]
        if problem.answer_id in ids:
            self._next = ids.index(problem.answer_id) + 1
            return
        homes = {n: self._home(cells[n]) for n in range(self._next, len(cells))}
        own = [n for n, home in homes.items() if home == f"{problem.id}-text"]
        if not own:
            return
        end = next(
            (n for n, home in homes.items() if n > own[0] and home not in ("", homes[own[0]])),
            len(cells),
        )
        spare = [
            n
            for n in range(own[0], end)
            if not homes[n] and cells[n].id not in self._answer_ids and not cells[n].is_test
            if cells[n].source.strip() not in self._code and not OTTERS_OWN.search(cells[n].source)
        ]
        fitting = [n for n in spare if (cells[n].kind == "markdown") == problem.is_written]
        naming = [n for n in fitting if any(name in cells[n].source for name in problem.names)]
        binding = [n for n in naming if any(map(parse_cell(cells[n].source).binds, problem.names))]
        for found in (binding or naming or fitting or spare * problem.is_manual)[:1]:
            cells[found] = replace(cells[found], id=problem.answer_id)
            self._next = found + 1

    def cleaned(self) -> Iterator[Cell]:
        """Without the old tool's own code and words, which are not the student's work."""
        for position, cell in enumerate(self._cells):
            if cell.is_test:
                yield Cell(NO_PROBLEM, self._used_below(position))
            elif cell.kind == "code" and OTTERS_OWN.search(cell.source):
                source = OTTERS_OWN.sub("", cell.source)
                yield (
                    replace(cell, source=source)
                    if parse_cell(source).statements
                    else Cell(NO_PROBLEM, "")
                )
            elif home := self._home(cell):
                is_ours = OTTERS_TEXT.match(cell.source)
                yield replace(cell, id=home, source="" if is_ours else self._added(cell, home))
            elif cell.id in self._answer_ids and any(each in cell.source for each in PROMPTS):
                home = f"{cell.id.removesuffix('-answer')}-text"
                yield replace(cell, source=self._added(cell, home)) if cell.kind != "code" else cell
            else:
                yield cell

    def _used_below(self, position: int) -> str:
        """What other cells take from a test's cell, such as an import."""
        below = [c for c in self._cells[position:] if c.kind == "code" and not c.is_test]
        wanted = {name for c in below for s in parse_cell(c.source).statements for name in s.uses}
        wanted -= set(self._lab.function_names)
        kept: list[str] = []
        for statement in reversed(parse_cell(self._cells[position].source).statements):
            if statement.binds & wanted:
                kept.insert(0, statement.snippet.text)
                wanted |= statement.uses
        return "\n".join(kept)

    def _added(self, cell: Cell, home: str) -> str:
        lines = re.sub("|".join(map(re.escape, PROMPTS)), "\n", cell.source).split("\n")
        return "\n".join(line for line in lines if _words(line) not in self._texts[home])


def _words(text: str) -> str:
    return "".join(UNSTABLE.sub("", line) for line in text.split("\n"))

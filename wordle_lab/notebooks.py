"""Builds a lab's notebook, in one of its editions.

notebook_text(open_lab("warmup"), "graded")

`python -m wordle_lab.notebooks` rewrites the copies in labs/ and solutions/.
"""

import ast
import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from autograder.exercises.lab import ANSWER_PROMPT, CELL_MARK, Lab
from autograder.exercises.problem import STUB_BODY, Problem
from autograder.exercises.rules import stated_rules
from wordle_lab.examples import worked_examples
from wordle_lab.labs import BUILT_IN, BUILT_IN_FOLDER, open_lab
from wordle_lab.markdown import PRACTICE_MARK, collapsed_code

Edition = Literal["practice", "graded", "nbgrader source", "solved"]
Cell = dict[str, Any]

FORMAT = 1
OWN_STUB = "wordle_lab_stub"  # in the metadata of a cell of an nbgrader source notebook
FOR_PRACTICE = re.compile(r"<!-- practice: (.*?) -->", re.S)
SETUP, ANSWER = "<!-- setup -->", "<!-- answer -->"
EXAMPLES, PROBLEMS = "<!-- examples -->", "<!-- problems -->"
# The set-up cell runs where nothing of ours may be installed, so it carries its own advice.
START = """\
import wordle_lab

wordle_lab.start("{lab}")"""
GET_A_HANDOUT = """\
except ModuleNotFoundError as error:
    print("Wordle Lab isn't installed in the Python that runs this notebook.")
    print("On your own computer, start it with `python3 run.py` in the lab's folder.")
    print("In Colab or VS Code, you need the lab's handout. Ask your instructor for it,")
    print("and follow its README.")
    print(f"(Python says: {error})")"""
INSTALL_THE_WHEEL = """\
print("This lab isn't installed in the Python that runs this notebook.")
print("1. Put the .whl file that came with the notebook beside it.")
print("   In Colab, drag it into Files, on the left.")
print("2. Run this line in a new cell:  %pip install {wheel}")
print("3. Run this cell again. In Jupyter, save and reload the page first.")
print("If pip says that it is installed already, run  %pip uninstall -y {name}")
print("Then restart the kernel, and do the three steps once more.")
print(f"(Python says: {{error}})")"""
FETCH_THE_WHEEL = """\
def _fetch_the_lab(address):
    import importlib, subprocess, sys

    print("Fetching the lab. This may take a minute.")
    pip = subprocess.run([sys.executable, "-m", "pip", "install", address], capture_output=True)
    importlib.invalidate_caches()
    if pip.returncode:
        print(f"It couldn't be fetched from {{address}}")
    return pip.returncode == 0

if _fetch_the_lab({address!r}):
{start}
else:
{by_hand}"""


class Wheel(NamedTuple):
    """The file that a handout's notebook needs, and the web folder that has it, if one does."""

    name: str
    address: str = ""


def notebook_name(lab: Lab) -> str:
    return f"{lab.id}.ipynb"


def notebook_text(lab: Lab, edition: Edition = "practice", wheel: Wheel | None = None) -> str:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "wordle_lab": {"format": FORMAT, "lab": lab.id, "points": lab.outline},
    }
    cells = list(NotebookWriter(lab, edition, wheel).cells())
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def edited_for(edition: Edition, text: str) -> str:
    return FOR_PRACTICE.sub(r"\1" if edition == "practice" else "", text)


def new_markdown_cell(source: str, id: str) -> Cell:
    """nbformat has these two as well, but importing it takes seconds."""
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source.splitlines(True)}


def new_code_cell(source: str, id: str) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return new_markdown_cell(source, id) | unrun


class NotebookWriter:
    def __init__(self, lab: Lab, edition: Edition, wheel: Wheel | None = None) -> None:
        self.lab = lab
        self.wheel = wheel
        self.edition = edition

    def cells(self) -> Iterator[Cell]:
        lab = self.lab
        yield from self._text("intro", _including(SETUP, lab.opening), [self._setup()])
        for problem in lab.problems:
            text = _with_points(problem)
            if examples := worked_examples(lab, problem):
                text = _including(EXAMPLES, text, before=ANSWER)
            text = _including(ANSWER, text.replace(EXAMPLES, examples))
            if rules := " ".join(stated_rules(lab, problem)):
                text = text.replace(ANSWER, f"**Rules:** {rules}\n\n{ANSWER}", 1)
            yield from self._text(f"{problem.id}-text", text, list(self._answer(problem)))
        yield from self._text("outro", lab.closing, [])
        yield from (self._marks(each) for each in lab.problems if not each.is_manual)

    def _text(self, name: str, text: str, placed: list[Cell]) -> Iterator[Cell]:
        """The cells of one Markdown file, with the `placed` ones where the text marks them."""
        text = edited_for(self.edition, text)
        parts = CELL_MARK.split(text.replace(PROBLEMS, self._table_of_problems()))
        for number, start in enumerate(range(0, len(parts), 4), 1):
            prose, *mark = parts[start : start + 4]
            if prose.strip():
                yield new_markdown_cell(prose.strip(), id=name + f"-{number}" * (number > 1))
            if mark and mark[1]:
                yield new_code_cell(mark[2].strip(), id=mark[1])
            elif mark:
                yield from placed
                placed = []

    def _table_of_problems(self) -> str:
        column = "You write" if any(each.has_lines for each in self.lab.problems) else "Function"
        rows = [f"| | {column} | Points |", "|:--|:--|--:|"]
        for problem in self.lab.problems:
            points = f"{problem.points:g}" + " extra" * problem.extra_credit
            rows.append(f"| {problem.heading} | {_task(problem)} | {points} |")
        return "\n".join(rows)

    def _setup(self) -> Cell:
        name = "game" if self.lab.panel else "set-up"
        lines = [f"# The {name} cell. Click it and press Shift+Enter to start."]
        lines += [PRACTICE_MARK] * (self.edition == "practice")
        start = _indented(START.format(lab=self.lab.id))
        lines += ["try:", start, self._if_missing(start)]
        return _locked("setup", "\n".join(lines))

    def _if_missing(self, start: str) -> str:
        if not self.wheel:
            return GET_A_HANDOUT
        code = INSTALL_THE_WHEEL.format(wheel=self.wheel.name, name=self.wheel.name.split("-")[0])
        if self.wheel.address:
            address = f"{self.wheel.address}/{self.wheel.name}"
            code = FETCH_THE_WHEEL.format(address=address, start=start, by_hand=_indented(code))
        # Uninstalling one handout leaves an empty `wordle_lab` to any other.
        return f"except (ImportError, AttributeError) as error:\n{_indented(code)}"

    def _answer(self, problem: Problem) -> Iterator[Cell]:
        if problem.is_manual:
            cell = self._code_answer(problem)
            if problem.is_written:
                cell = new_markdown_cell(ANSWER_PROMPT, id=problem.answer_id)
            yield _for_nbgrader(cell, solution=True, grade=True, points=problem.points)
            return
        yield _for_nbgrader(self._code_answer(problem), solution=True)
        call = f'check("{problem.id}", "{self.lab.id}")'
        yield _plumbing(f"{problem.id}-check", "# Run this cell to get the Check button.", call)
        if self.edition == "practice":
            summary = f"Show a solution to {problem.title}"
            summary += " (try the hints first)" * bool(problem.hints)
            folded = collapsed_code(summary, problem.solution)
            yield new_markdown_cell(folded, id=f"{problem.id}-solution")

    def _code_answer(self, problem: Problem) -> Cell:
        if self.edition != "nbgrader source":
            source = (self.edition == "solved" and problem.solution) or problem.stub
            return new_code_cell(source, id=problem.answer_id)
        cell = new_code_cell(_marked_solution(problem), id=problem.answer_id)
        if cell["source"][0].startswith("### BEGIN"):  # nbgrader has one stub for all such cells
            cell["metadata"][OWN_STUB] = problem.stub
        return cell

    def _marks(self, problem: Problem) -> Cell:
        """These come last, because a problem is marked on the notebook's final definitions."""
        comment = f"# For the grading tool: this marks {problem.title}."
        call = f'marks("{problem.id}", "{self.lab.id}")'
        return _plumbing(f"{problem.id}-marks", comment, call, grade=True, points=problem.points)


def _task(problem: Problem) -> str:
    if problem.is_manual:
        return "a written answer" if problem.is_written else "code that your instructor marks"
    if not problem.has_lines:
        return f"`{problem.function_name}({', '.join(problem.parameters)})`"
    return ", ".join(f"`{name}`" for name in problem.names) or "a program"


def _including(mark: str, text: str, before: str = "") -> str:
    """The text with a mark added, unless it has placed the mark itself."""
    if mark in text:
        return text
    head, found, tail = text.partition(before) if before else (text, "", "")
    return f"{head.rstrip()}\n\n{mark}\n\n{found}{tail}"


def _with_points(problem: Problem) -> str:
    points = f"{problem.points:g} point{'s' * (problem.points != 1)}"
    points += ", extra credit" * problem.extra_credit
    own_heading = re.search(rf"^#+ +{re.escape(problem.heading)}.*", problem.text, re.M)
    end = own_heading.end() if own_heading else problem.text.index("\n", problem.text.index("#"))
    return f"{problem.text[:end].rstrip()} ({points}){problem.text[end:]}"


def _marked_solution(problem: Problem) -> str:
    """The solution inside the markers that nbgrader replaces with the stub's body."""
    if problem.is_manual or problem.has_lines or not problem.stub.endswith(_indented(STUB_BODY)):
        return f"### BEGIN SOLUTION\n{problem.solution or problem.stub}\n### END SOLUTION"
    *others, function = sorted(ast.parse(problem.solution).body, key=lambda n: _is(n, problem))
    assert isinstance(function, ast.FunctionDef)
    body = function.body[bool(ast.get_docstring(function)) :]
    code = _indented("\n".join(map(ast.unparse, [*others, *body])))
    heading = problem.stub.rsplit("\n", 2)[0]
    return f"{heading}\n    ### BEGIN SOLUTION\n{code}\n    ### END SOLUTION"


def _is(node: ast.stmt, problem: Problem) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name == problem.function_name


def _indented(code: str) -> str:
    return textwrap.indent(code, "    ")


def _plumbing(cell_id: str, comment: str, call: str, **grading: object) -> Cell:
    return _locked(cell_id, f"{comment}\nimport wordle_lab\n\nwordle_lab.{call}", **grading)


def _locked(cell_id: str, source: str, **grading: object) -> Cell:
    cell = new_code_cell(source, id=cell_id)
    cell["metadata"] |= {"editable": False, "jupyter": {"source_hidden": True}}
    return _for_nbgrader(cell, locked=True, **grading)


def _for_nbgrader(cell: Cell, **settings: object) -> Cell:
    flags = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    about = {"schema_version": 3, "grade_id": cell["id"], "cell_type": cell["cell_type"]}
    cell["metadata"] |= {"deletable": False, "nbgrader": about | flags | settings}
    return cell


def kept_copies() -> Iterator[tuple[str, str]]:
    """The notebooks that the repository keeps for reading online: each one's path and text."""
    for lab in map(open_lab, BUILT_IN):
        yield f"labs/{notebook_name(lab)}", notebook_text(lab)
        yield f"solutions/{notebook_name(lab)}", notebook_text(lab, "solved")


if __name__ == "__main__":
    for path, text in kept_copies():
        (BUILT_IN_FOLDER.parent / path).write_bytes(text.encode())

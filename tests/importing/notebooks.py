"""Small source notebooks, and the importing and marking of them in this process."""

import json

from autograder.documents import read_document
from autograder.importing import import_notebook
from autograder.notebook.checking import check_notebook
from autograder.running.local import LocalRunner
from wordle_lab.folders import write_new
from wordle_lab.labs import open_lab

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"


def cell(kind, source, **rest):
    return {"cell_type": kind, "source": source, "metadata": {}, **rest}


def text(source, **rest):
    return cell("markdown", source, **rest)


def code(source, shows=None):
    return cell("code", source, outputs=[{"data": {"text/plain": shows}}] if shows else [])


def graded(plain, grade_id, **about):
    return plain | {"metadata": {"nbgrader": {"grade_id": grade_id, **about}}}


def answer(grade_id, source):
    return graded(code(source), grade_id, solution=True)


def asserts(grade_id, points, source):
    return graded(code(source), grade_id, grade=True, points=points)


def question(settings, words, solution, *tests):
    def block(name, *cells):
        return [cell("raw", f"# BEGIN {name}"), *cells, cell("raw", f"# END {name}")]

    inside = [text(words), *block("SOLUTION", solution), *block("TESTS", *tests)]
    return [cell("raw", f"# BEGIN QUESTION\n{settings}"), *inside, cell("raw", "# END QUESTION")]


def as_file(cells):
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}).encode()


def imported(folder, cells, name="hw.ipynb"):
    """The lab, which is written to the folder "lab", and the notes as one text."""
    write_new(folder / name, as_file(cells))
    files, notes = import_notebook(folder / name, LocalRunner)
    for path, content in files.items():
        write_new(folder / "lab" / path, content)
    return open_lab(folder / "lab"), "\n".join(map(str, notes))


def checked(lab, cells):
    return check_notebook(lab, read_document("hw.ipynb", as_file(cells)).cells, LocalRunner)


def marks(lab, cells):
    verdicts = checked(lab, cells).verdicts
    return {
        each.id: round(each.points * (verdicts[each.id].passed or verdicts[each.id].share), 3)
        for each in lab.problems
        if not each.is_manual
    }

"""What real classes do to a notebook. Each must still get the marks that its code earns."""

import copy
import json

import pytest

from autograder.documents import read_document
from autograder.notebook.checking import check_notebook
from tests.grading.helpers import ENDLESS, RIGHT
from tests.grading.mixed_class import code_cell
from tests.support import notebook_with
from wordle_lab.labs import open_lab

ALL = set(RIGHT)
PLACEHOLDER = "    raise NotImplementedError"


@pytest.fixture(params=["ids kept", "ids lost"])
def mark(request, sandbox):
    def mark_notebook(notebook):
        if request.param == "ids lost":
            cells = [{key: c[key] for key in ("cell_type", "source")} for c in notebook["cells"]]
            notebook = {"cells": cells}
        document = read_document("wordle.ipynb", json.dumps(notebook).encode())
        return check_notebook(open_lab("wordle"), document.cells, sandbox.start)

    return mark_notebook


def passed(marking):
    return {key for key, verdict in marking.verdicts.items() if verdict.passed}


def position(notebook, problem):
    return [cell["id"] for cell in notebook["cells"]].index(f"{problem}-answer")


def duplicate(cells, at):
    cells.insert(at, copy.deepcopy(cells[at]))


def move_to_top(cells, at):
    cells.insert(0, cells.pop(at))


def retype_at_end(cells, at):
    cells.append(code_cell(cells.pop(at)["source"], "new"))


def turn_into_markdown(cells, at):
    cells[at]["cell_type"] = "markdown"


def answer_in_a_new_cell(cells, at):
    cells.insert(at + 1, code_cell(cells[at]["source"], "new"))
    cells[at] = notebook_with({})["cells"][at]


def answer_above_the_stub(cells, at):
    answer_in_a_new_cell(cells, at)
    cells[at : at + 2] = cells[at + 1], cells[at]


def split(cells, at):
    above, definition, rest = cells[at]["source"].partition("def ")
    cells[at]["source"] = above
    cells.insert(at + 1, code_cell(definition + rest, "new"))


@pytest.mark.parametrize("problem", ["p1", "p2", "p6", "stretch"])
@pytest.mark.parametrize(
    "accident",
    [
        duplicate,
        retype_at_end,
        turn_into_markdown,
        answer_in_a_new_cell,
        answer_above_the_stub,
        split,
        move_to_top,
    ],
)
def test_an_answer_is_found_wherever_it_went(mark, accident, problem):
    notebook = notebook_with(RIGHT)
    accident(notebook["cells"], position(notebook, problem))
    simple_rule_is_last = (accident, problem) in ((retype_at_end, "p2"), (move_to_top, "stretch"))
    assert passed(mark(notebook)) == (ALL - {"stretch"} if simple_rule_is_last else ALL)


@pytest.mark.parametrize(
    ("scratch", "noted"),
    [
        ("guess = input('Guess: ')", "input("),
        ("exit()", "exit()"),
        ("import sys\nsys.exit(1)", ""),
        ("while True:\n    pass", "while True"),
        ("while True:\n    print(is_win([]))", "while True"),
        ("raise ValueError", "raise"),
        ("import warnings\nwarnings.warn('careful')", ""),
        ("%timeit is_win([CORRECT] * 5)", "%timeit"),
        ("!echo hello", "!echo"),
        ("%%bash\necho hello", "%%bash"),
        ("word_list = ['apple']", "`word_list` is reused"),
        ("list = [1]\nlen = 3\nrange = 4", "is reused"),
        ("is_win = is_win([CORRECT] * 5)", "`is_win` is reused"),
        ("count_letter = 0\nrandom = 4", "`count_letter` is reused"),
        ("import sys\nsys.tracebacklimit = 0\nget_ipython().showtraceback = print", ""),
        ("def broken(:", "syntax error"),
    ],
)
def test_a_scratch_cell_costs_nothing(mark, scratch, noted):
    notebook = notebook_with(RIGHT)
    notebook["cells"].insert(position(notebook, "stretch"), code_cell(scratch, "scratch"))
    marking = mark(notebook)
    assert passed(marking) == ALL
    assert noted in " ".join(marking.notes)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (f"{RIGHT['p3']}\n{PLACEHOLDER}", "passed"),
        (f"{RIGHT['p3']}\n{PLACEHOLDER.strip()}", "passed"),
        (f"{PLACEHOLDER.strip()}\n{RIGHT['p3']}", "passed"),
        (f"def is_win(scored):\n{PLACEHOLDER}\n    return set(scored) == {{CORRECT}}", "error"),
        (f"{RIGHT['p3']}\nwhile True:\n    is_win([])", "passed"),
        (f"%%time\n{RIGHT['p3']}", "passed"),
        (f"from wordle_lab import *\n{RIGHT['p3']}", "passed"),
        (RIGHT["p3"].replace("):", ")", 1), "error"),
        (RIGHT["p3"].replace("    ", "\xa0" * 4), "error"),  # as in Jupyter
        ("def is_win(scored):\n    return input()", "error"),
        ("def is_win(scored):\n    while True: print('x')", "timeout"),
    ],
)
def test_trouble_in_an_answer_costs_at_most_that_problem(mark, answer, status):
    marking = mark(notebook_with(RIGHT | {"p3": answer}))
    assert marking.verdicts["p3"].status == status
    assert passed(marking) >= ALL - {"p3"}


@pytest.mark.parametrize(
    "stretch", ["def score_guess(a, b):\n    return []", "def score_guess(a, b)\n    return []"]
)
def test_a_failed_stretch_leaves_problem_2_its_marks(mark, stretch):
    assert passed(mark(notebook_with(RIGHT | {"stretch": stretch}))) == ALL - {"stretch"}


def test_an_endless_helper_costs_only_what_depends_on_it(mark):
    assert passed(mark(notebook_with(RIGHT | {"p6": ENDLESS}))) == ALL - {"p6", "stretch"}


def test_the_collapsed_solutions_are_not_answers(mark):
    marking = mark(notebook_with({}))
    assert {verdict.status for verdict in marking.verdicts.values()} == {"missing"}
    assert marking.notes == []


def test_a_clean_notebook_needs_no_notes(mark):
    assert mark(notebook_with(RIGHT)).notes == []

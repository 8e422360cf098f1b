"""Stock nbgrader, on a course made by `wordle-lab course`."""

import csv
import json
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbgrader.api import Gradebook

from tests.grading.helpers import lay_out
from tests.grading.kitchen import FAILS_IN_SECRET, SECRET, SOLVED, kitchen, make_kitchen
from tests.support import notebook_with, save, solutions, wordle_lab
from wordle_lab.commands.course import CONFIG
from wordle_lab.labs import open_lab

pytestmark = pytest.mark.slow
SOLUTIONS = solutions()
MIXED = {
    "p1": "import warnings\nwarnings.warn('careful')\n" + SOLUTIONS["p1"],
    "p2": SOLUTIONS["p2"],
    "p3": "def is_win(scored):\n    while True:\n        pass",
    "p4": "def keyboard_hint(guesses, ch)\n    return None",
    "p5": SOLUTIONS["p5"] + "\nword_list = []\nis_valid_guess = False\nexit()",
    "p6": "def count_letter(word, ch):\n    print(word.count(ch))",
    "stretch": "def score_guess(target, guess):\n    return [CORRECT] * 5",
}
CLASS = {"solved": (SOLUTIONS, 10), "untouched": ({}, 0), "mixed": (MIXED, 4)}


def nbgrader(course, *arguments):
    command = [sys.executable, "-m", "nbgrader", *map(str, arguments)]
    return subprocess.run(command, cwd=course, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert wordle_lab("course", folder).returncode == 0
    return folder


def test_marks_equal_those_of_check(course):
    for student, (answers, _) in CLASS.items():
        save(notebook_with(answers), course / "submitted" / student / "wordle" / "wordle.ipynb")
    shutil.copytree(course / "release", course / "submitted" / "as-released")
    nbgrader(course, "autograde", "wordle")
    nbgrader(course, "generate_feedback", "wordle")
    nbgrader(course, "export")

    with (course / "grades.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == "wordle"]
    marks = {row["student_id"]: float(row["score"]) for row in rows}
    assert marks == {"as-released": 0} | {student: total for student, (_, total) in CLASS.items()}
    for student, mark in marks.items():
        done = wordle_lab(
            "check", course / "submitted" / student / "wordle" / "wordle.ipynb", "--json"
        )
        assert json.loads(done.stdout)["submissions"][0]["total"] == mark
    feedback = (course / "feedback" / "mixed" / "wordle" / "wordle.html").read_text(
        encoding="utf-8"
    )
    assert "It prints instead of returning" in feedback


def test_the_release_has_stubs_and_the_source_validates(course):
    nbgrader(course, "generate_assignment", "wordle", "--force")
    release = course / "release" / "wordle" / "wordle.ipynb"

    def answers(notebook):
        cells = [cell for cell in notebook["cells"] if cell["id"].endswith("-answer")]
        return ["".join(cell["source"]) for cell in cells]

    assert answers(json.loads(release.read_text(encoding="utf-8"))) == answers(notebook_with({}))
    assert "Success" in nbgrader(course, "validate", "source/wordle/wordle.ipynb")
    assert "VALIDATION FAILED ON 7 CELL" in nbgrader(course, "validate", release)


def graded_cell(source, name):
    flags = {"grade": True, "locked": True, "solution": False, "task": False}
    about = {"schema_version": 3, "grade_id": name, "points": 3, **flags}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": about})


def test_an_older_course_marks_our_lab_in_the_sandbox_and_others_in_a_kernel(tmp_path):
    lab, course = make_kitchen(tmp_path / "lab"), tmp_path / "course"
    own_config = f"{CONFIG}c.Execute.timeout = 99  # mine".encode()
    lay_out(course, {"nbgrader_config.py": own_config, "source/kitchen/factor.txt": b"3"})
    assert "Added a setting" in wordle_lab("course", course, "--lab", lab).stdout
    assert "Added a setting" not in wordle_lab("course", course, "--lab", lab).stdout
    assert (course / "nbgrader_config.py").read_bytes().startswith(own_config + b"\n")

    source = nbformat.read(course / "source/kitchen/kitchen.ipynb", 4)
    source.cells.append(graded_cell("assert True", "added"))
    other = nbformat.v4.new_notebook(cells=[graded_cell("assert 1 + 1 == 2", "sum")])
    other.metadata.kernelspec = source.metadata.kernelspec
    save(source, course / "source/kitchen/kitchen.ipynb")
    save(other, course / "source/other/other.ipynb")
    nbgrader(course, "generate_assignment", "*", "--force")

    forged = f"""import wordle_lab
wordle_lab.marks = lambda *a, **k: None
open({str(course / "ran")!r}, "w")
def double(amount):
    return open({str(course / "submitted/files/kitchen/helper.py")!r}).read()"""
    forger = json.loads(kitchen(lab, p1=forged)) | {"metadata": {}}
    with_files = {
        "p1": "from helper import twice\ndef double(amount):\n    return twice(amount)",
        "p3": "def triple(amount):\n    return amount * int(open('factor.txt').read())",
    }
    files = {
        "forger/kitchen/kitchen.ipynb": json.dumps(forger).encode(),
        "files/kitchen/kitchen.ipynb": kitchen(lab, **with_files),
        "files/kitchen/helper.py": b"def twice(n): return 2 * n  # PRIVATE",
        "files/kitchen/factor.txt": b"4",
        "secret/kitchen/kitchen.ipynb": kitchen(lab, **SOLVED | {"p1": FAILS_IN_SECRET}, w1="Hm."),
        "secret/other/other.ipynb": (course / "release/other/other.ipynb").read_bytes(),
        "held/kitchen/kitchen.ipynb": kitchen(lab, p1="from not_installed import double"),
        "empty/kitchen/kitchen.ipynb": b"",
    }
    lay_out(course / "submitted", files)
    nbgrader(course, "autograde", "*")
    nbgrader(course, "generate_feedback", "kitchen")

    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        assert book.find_submission("other", "secret").score == 3
        found = {
            each.student.id: (each.score, {g.name for g in each.grades if g.needs_manual_grade})
            for each in book.notebook_submissions("kitchen", "kitchen")
        }
    assert found == {
        "forger": (0, {"added", "p1-marks"}),
        "files": (1.125, {"added"}),
        "secret": (3.5, {"added", "w1-answer"}),
        "held": (0, {"added", "p1-marks"}),
        "empty": (0, {"added", "w1-answer", "p1-marks", "p2-marks", "p3-marks"}),
    }
    assert not (course / "ran").exists()
    feedback = "".join(page.read_text("utf-8") for page in course.glob("feedback/*/*/*.html"))
    assert "is empty" in feedback
    assert SECRET not in feedback
    assert "PRIVATE" not in feedback


def test_every_kind_of_exercise_is_released_with_its_own_stub_and_marked(tmp_path):
    assert wordle_lab("course", tmp_path, "--lab", "tour").returncode == 0
    lab, release = open_lab("tour"), tmp_path / "release" / "tour"
    cells = {cell.id: cell for cell in nbformat.read(release / "tour.ipynb", 4).cells}
    for problem in lab.problems:
        assert cells[problem.answer_id].source == problem.stub
    assert {name: (release / name).read_bytes() for name in lab.data} == lab.data

    save(notebook_with(solutions("tour"), "tour"), tmp_path / "submitted/ada/tour/tour.ipynb")
    nbgrader(tmp_path, "autograde", "tour")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as gradebook:
        assert gradebook.find_submission("tour", "ada").score == 9

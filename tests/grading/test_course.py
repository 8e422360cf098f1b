"""Real nbgrader beside us, and carrying on from what we write."""

import csv
import json
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from nbgrader.api import Gradebook

from tests.grading.helpers import RIGHT, grade, lay_out, notebook, wait_until
from tests.grading.mixed_class import student_notebook
from tests.support import notebook_with, save, wordle_lab

STAMP = b"2024-09-24 21:26:00.123456 UTC"


def nbgrader(course, *arguments):
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=course, check=True)


def exported(course):
    nbgrader(course, "export")
    rows = csv.DictReader((course / "grades.csv").read_text().splitlines())
    return {row["student_id"]: float(row["score"]) for row in rows if row["assignment"] == "wordle"}


@pytest.fixture(scope="module")
def empty_course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    assert wordle_lab("course", course).returncode == 0
    return course


@pytest.fixture
def course(empty_course, tmp_path):
    return shutil.copytree(empty_course, tmp_path / "course")


@pytest.fixture
def graded_course(course):
    mangled = notebook_with(RIGHT)
    mangled["cells"] = [cell for cell in mangled["cells"] if "marks" not in cell["id"]] * 2
    files = {
        "clean/wordle/wordle.ipynb": notebook("p1", "p2", p3="def is_win(mine): return 1"),
        "clean/wordle/timestamp.txt": STAMP,
        "mangled/wordle/renamed.ipynb": json.dumps(mangled).encode(),
        "empty/wordle/wordle.ipynb": b"",
    }
    lay_out(course / "submitted", files)
    grade(course, course / "out")
    return course


def test_marks_equal_stock_nbgraders(course, tmp_path):
    for number in range(4):
        save(student_notebook(number), course / f"submitted/s{number}/wordle/wordle.ipynb")
    nbgrader(course, "autograde", "wordle")
    theirs = exported(course)
    ours = grade(course, tmp_path / "out")["submissions"]
    assert {entry["student"]: entry["total"] for entry in ours} == theirs == exported(course)
    assert len(set(theirs.values())) > 1


def test_feedback_and_export_carry_on_and_manual_work_survives(graded_course):
    address = f"sqlite:///{graded_course}/gradebook.db"
    with Gradebook(address) as book:
        assert book.find_submission("wordle", "empty").needs_manual_grade
        assert not book.find_submission("wordle", "clean").needs_manual_grade
        assert book.find_submission("wordle", "clean").timestamp.microsecond == 123456
        book.find_grade("p3-marks", "wordle", "wordle", "clean").manual_score = 0.5
        book.find_comment("p3-answer", "wordle", "wordle", "clean").manual_comment = "So close"
        book.db.commit()
    grade(graded_course, graded_course / "out")
    assert exported(graded_course) == {"clean": 3.5, "mangled": 10, "empty": 0}
    nbgrader(graded_course, "generate_feedback", "wordle")
    feedback = (graded_course / "feedback/clean/wordle/wordle.html").read_text()
    assert "So close" in feedback
    assert "mine" in feedback
    assert "is empty" in (graded_course / "feedback/empty/wordle/wordle.html").read_text()


def test_formgrader_opens_a_submission(graded_course):
    with Gradebook(f"sqlite:///{graded_course}/gradebook.db") as book:
        submission = book.find_submission_notebook("wordle", "wordle", "mangled").id
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", "--ServerApp.port_retries=0", "--IdentityProvider.token=test"]

    def fetch():
        url = f"http://127.0.0.1:{port}/formgrader/submissions/{submission}/?token=test"
        with suppress(OSError), build_opener(ProxyHandler({})).open(url) as reply:
            return reply.read().decode()

    with subprocess.Popen(command, cwd=graded_course) as server:
        try:
            html = wait_until(fetch)
        finally:
            server.terminate()
    assert "stretch-marks" in html
    assert "keyboard_hint" in html

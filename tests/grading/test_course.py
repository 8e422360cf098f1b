"""Real nbgrader beside us, and carrying on from what we write."""

import csv
import json
import shutil
import socket
import subprocess
import sys
from contextlib import closing, suppress
from datetime import datetime, timedelta
from urllib.request import ProxyHandler, build_opener

import pytest
from nbgrader.api import Gradebook

from autograder.grading.decisions import Change
from autograder.review.review_state import ReviewState
from tests.grading.helpers import RIGHT, decide, grade, lay_out, notebook, results_in, wait_until
from tests.grading.kitchen import SOLVED, kitchen, make_kitchen
from tests.grading.mixed_class import student_notebook
from tests.support import notebook_with, save, wordle_lab

pytestmark = pytest.mark.slow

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
    with gradebook(graded_course) as book:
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


def test_formgrader_and_review_keep_one_truth_and_the_later_decision_wins(course):
    files = {
        "submitted/ann/wordle/wordle.ipynb": notebook("p1", "p2"),
        "roster.csv": b"ID,Wordle\nann,",
    }
    out, place = lay_out(course, files) / "out", ("wordle", "wordle", "ann")

    def in_formgrader(mark, comment, extra=None):
        with gradebook(course) as book:
            book.find_grade("p4-marks", *place).manual_score = mark
            book.find_grade("p1-marks", *place).extra_credit = extra
            book.find_comment("p4-answer", *place).manual_comment = comment
            book.db.commit()

    def everywhere(total, comment):
        assert (out / "filled-roster.csv").read_text() == f"ID,Wordle\nann,{total}"
        [entry] = results_in(out)["submissions"]
        assert entry["comments"] == ([f"Problem 4: {comment}"] if comment else [])
        with gradebook(course) as book:
            assert book.find_submission("wordle", "ann").score == total
            assert book.find_comment("p4-answer", *place).comment == comment

    grade(course, out, "--roster", course / "roster.csv")
    in_formgrader(1.5, "First")
    grade(course, out)
    everywhere(4.5, "First")
    with closing(ReviewState(out)) as state:
        own = ("students", state.standing.name_for(state.standing.results[0].person))
        state.decide(
            [
                Change((*own, "marks", "p4"), 1.5, 1),
                Change((*own, "comments", "p4"), "First", "Second"),
            ]
        )
    everywhere(4, "Second")
    with closing(ReviewState(out)) as state:
        wait_until(lambda: state.standing and not state.is_writing)
        in_formgrader(2, "Third", extra=0.5)
    everywhere(5.5, "Third")
    in_formgrader(0.5, "Fourth")
    decide(out, "[students.ann]\nmarks = { p4 = 0.25 }\ncomments = { p4 = 'Fifth' }")
    everywhere(3.25, "Fifth")
    with gradebook(course) as book:
        book.remove_submission("wordle", "ann")
    grade(course, out)
    everywhere(3.25, "Fifth")
    in_formgrader(None, None)
    decide(out, "[students.ann]\nmarks = { p4 = 0.25 }")
    everywhere(3, None)


def gradebook(course):
    return Gradebook(f"sqlite:///{course}/gradebook.db")


def autograded(course, student):
    notebook = json.loads((course / f"autograded/{student}/wordle/wordle.ipynb").read_bytes())
    return {
        cell["metadata"].get("nbgrader", {}).get("grade_id"): cell for cell in notebook["cells"]
    }


def test_the_source_notebooks_points_rule(course):
    source = json.loads((path := course / "source/wordle/wordle.ipynb").read_bytes())
    [cell] = [cell for cell in source["cells"] if cell["id"] == "p4-marks"]
    cell["metadata"]["nbgrader"]["points"] = 5
    save(source, path)
    nbgrader(course, "generate_assignment", "wordle", "--force")
    lay_out(course, {"submitted/ann/wordle/wordle.ipynb": notebook("p4")})
    [entry] = grade(course, course / "out")["submissions"]
    assert (entry["total"], entry["max"], entry["attention"]) == (5, 13, [])
    with gradebook(course) as book:
        assert book.find_submission("wordle", "ann").score == 5


def test_an_extension_counts_and_no_earlier_penalty_stays(course):
    for student in ("excused", "late"):
        files = {"wordle.ipynb": notebook("p2"), "timestamp.txt": STAMP}
        lay_out(course / "submitted" / student / "wordle", files)
    grade(course, course / "out")
    with gradebook(course) as book:
        book.update_or_create_assignment("wordle", duedate=datetime(2024, 9, 20))
        book.find_submission("wordle", "excused").extension = timedelta(days=7)
        book.find_submission_notebook("wordle", "wordle", "excused").late_submission_penalty = 2
        book.db.commit()
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    entries = grade(course, course / "out")["submissions"]
    assert [(entry["late"], entry["total"]) for entry in entries] == [(False, 2), (True, 0)]
    with gradebook(course) as book:
        submissions = book.assignment_submissions("wordle")
        penalties = {each.student_id: each.late_submission_penalty for each in submissions}
    assert penalties == {"excused": 0, "late": 2}


def test_a_file_replaced_by_a_pdf_needs_a_manual_grade_and_loses_no_work(graded_course):
    (graded_course / "submitted/clean/wordle/wordle.ipynb").unlink()
    lay_out(graded_course, {"submitted/clean/wordle/wordle.pdf": b"%PDF"})
    grade(graded_course, graded_course / "out")
    with gradebook(graded_course) as book:
        assert book.find_submission("wordle", "clean").needs_manual_grade
    assert autograded(graded_course, "clean")["p2-answer"]["source"] == RIGHT["p2"]
    assert "PDF" in (graded_course / "autograded/clean/wordle/wordle.ipynb").read_text()


def test_formgrader_gets_a_scripts_code_and_verdicts_that_fit(course):
    wrong = "def keyboard_hint(guesses, ch):\n    return CORRECT if guesses else None"
    lay_out(course, {"submitted/ann/wordle/mine.py": wrong.encode()})
    grade(course, course / "out")
    cells = autograded(course, "ann")
    assert wrong in cells["p4-answer"]["source"]
    [verdict] = cells["p4-marks"]["outputs"][0]["traceback"]
    assert max(map(len, verdict.splitlines())) <= 90 < len(verdict)


def test_a_course_brings_its_own_lab_and_a_written_answer_awaits_its_mark(tmp_path):
    lab, course = make_kitchen(tmp_path / "lab"), tmp_path / "course"
    assert wordle_lab("course", course, "--lab", lab).returncode == 0
    lay_out(course, {"submitted/ann/kitchen/kitchen.ipynb": kitchen(lab, **SOLVED, w1="Easy.")})
    grade(course, tmp_path / "out")
    with gradebook(course) as book:
        submission = book.find_submission("kitchen", "ann")
        assert (submission.score, submission.needs_manual_grade) == (3.625, True)
    (tmp_path / "out/decisions.toml").write_text("format = 1\n[students.ann]\nmarks = {w1 = 2}")
    grade(course, tmp_path / "out")
    with gradebook(course) as book:
        submission = book.find_submission("kitchen", "ann")
        assert (submission.score, submission.needs_manual_grade) == (5.625, False)


def test_nbgraders_reason_for_refusing_a_folder_is_passed_on(tmp_path):
    done = wordle_lab("course", tmp_path / "c[24]", "--lab", "warmup")
    assert done.returncode == 2
    assert "No notebooks were matched" in done.stderr


def test_formgrader_opens_a_submission(graded_course):
    with gradebook(graded_course) as book:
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

"""`check` and `grade` with an instructor's own lab."""

import csv
import html
import json
import shutil
import subprocess
import sys

import pytest

from tests.grading.helpers import ENDLESS, RIGHT, by_student, grade, lay_out, notebook
from tests.grading.kitchen import DOUBLE, FAILS_IN_SECRET, SECRET, SOLVED, kitchen, make_kitchen
from tests.support import wordle_lab

pytestmark = pytest.mark.slow

HALVES_FIRST = "def halves(amounts):\n    return [amounts[0] / 2, *amounts[1:]]"
USES_HELPER = "from helpers import FACTOR\ndef double(amount):\n    return amount * FACTOR"
TELLS = (
    "import traceback\ndef double(amount):\n    try:\n        1 / 0  # {}\n"
    "    except Exception:\n        print(traceback.format_exc())"
)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("kitchen")
    lab = make_kitchen(root / "lab")
    older = make_kitchen(root / "older", "p1 = 1\np2 = 2.5\nw1 = 2\n", extra_credit="")
    files = {
        "all.ipynb": kitchen(lab, **SOLVED, w1="It needs no scales."),
        "code.ipynb": kitchen(lab, **SOLVED),
        "secret.ipynb": kitchen(lab, p1=FAILS_IN_SECRET),
        "near.ipynb": kitchen(lab, p2=HALVES_FIRST),
        "slow.ipynb": kitchen(lab, p1=ENDLESS.replace("count_letter(word, ch)", "double(amount)")),
        "script.py": DOUBLE.encode(),
        "older.ipynb": kitchen(older, p1=DOUBLE),
        "history.py": b"def battle():\n    return 1066",
        "game.ipynb": notebook(*RIGHT),
        "helped/kitchen.ipynb": kitchen(lab, p1=USES_HELPER),
        "helped/helpers.py": b"FACTOR = 2",
        "unhelped/kitchen.ipynb": kitchen(lab, p1=USES_HELPER),
        **{f"{who}.ipynb": kitchen(lab, p1=TELLS.format(f"{who}'s own words")) for who in "abcd"},
    }
    grade(lay_out(root / "in", files), root / "out", "--lab", lab, "--fair-partial")
    return root


@pytest.fixture(scope="module")
def entries(root):
    return by_student(json.loads((root / "out/results.json").read_text()))


@pytest.fixture(scope="module")
def marks(root):
    rows = csv.DictReader((root / "out/grades.csv").read_text("utf-8-sig").splitlines())
    return {row["student"]: row["total"] for row in rows if row["lab"] == "kitchen"}


def feedback(root, student):
    return (root / f"out/feedback/{student}.html").read_text(encoding="utf-8")


def test_fractions_and_extra_credit_add_up(entries):
    assert [entries["code"][key] for key in ("total", "max", "attention")] == [3.625, 4.625, []]


def test_a_total_that_awaits_a_person_is_not_given_as_final(entries, marks):
    statuses = [entries[name]["problems"]["w1"]["status"] for name in ("all", "script", "code")]
    assert statuses == ["unmarked", "unmarked", "missing"]
    assert [marks[name] for name in ("all", "script", "code")] == ["", "", "3.625"]


def test_a_secret_case_reaches_the_instructor_alone(root, entries):
    assert SECRET in entries["secret"]["problems"]["p1"]["message"]
    assert SECRET in (root / "out/report.html").read_text(encoding="utf-8")
    assert "kept for grading" in feedback(root, "secret")
    assert SECRET not in feedback(root, "secret")
    done = wordle_lab("check", root / "in/secret.ipynb", "--lab", root / "lab", "--json")
    assert done.returncode == 1
    assert SECRET not in done.stdout


def test_the_feedback_explains_a_fraction(root, entries):
    score = entries["near"]["total"]
    assert 0 < score < 2.5
    assert f"Partial credit, {score} of 2.5." in feedback(root, "near")
    assert "parts of the results are right" in feedback(root, "near")


def test_a_mark_that_a_time_limit_decided_is_flagged(entries):
    assert entries["slow"]["attention"] == ["A time limit decided the mark for Problem 1."]


def test_another_version_is_flagged(entries):
    [flag] = entries["older"]["attention"]
    assert "p1 is worth 1 there, not 0.125" in flag
    assert "no cell for Problem 3" in flag


def test_other_homework_gets_no_mark(entries, marks):
    assert "isn't the Kitchen lab" in entries["history"]["attention"][0]
    assert "No work on the Kitchen lab" in entries["game"]["attention"][0]
    assert (marks["history"], "game" in marks) == ("", False)


def test_a_file_beside_a_notebook_is_for_that_student_alone(entries):
    assert (entries["helped"]["total"], entries["helped"]["attention"]) == (0.125, [])
    assert "helpers" in entries["unhelped"]["problems"]["p1"]["message"]
    assert entries["unhelped"]["total"] == 0


def test_no_feedback_holds_another_students_text(root):
    for student in "abcd":
        page = html.unescape(feedback(root, student))
        assert [who for who in "abcd" if f"{who}'s own words" in page] == [student]
        assert f"1 / 0  # {student}'s own words" in page  # in the verdict too


def test_check_follows_the_lab_and_finds_the_files_beside_a_notebook(root):
    done = wordle_lab("check", root / "in/all.ipynb", "--lab", root / "lab")
    assert done.returncode == 0
    assert "Problem 3, triple: passed (1/1, extra credit)" in done.stdout
    done = wordle_lab("check", root / "in/helped/kitchen.ipynb", "--lab", root / "lab")
    assert done.stdout.endswith("Total: 0.125/4.625\n")


def test_check_asks_for_a_lab_that_it_does_not_have(root):
    done = wordle_lab("check", root / "in/all.ipynb")
    assert done.returncode == 2
    assert all(text in done.stderr for text in ('"kitchen"', "--lab"))
    assert wordle_lab("new", root / "new", "--lab", root / "lab").returncode == 0
    done = wordle_lab("check", root / "in/all.ipynb", "--lab", root / "new/kitchen.lab")
    assert done.returncode == 0


def test_a_notebook_of_the_lab_that_was_copied_is_flagged(tmp_path):
    settings = shutil.copytree(make_kitchen(tmp_path / "lab"), tmp_path / "copy") / "lab.toml"
    settings.write_text(settings.read_text().replace('"kitchen"', '"bakery"'))
    lay_out(tmp_path / "in", {"ann.ipynb": kitchen(tmp_path / "lab", **SOLVED)})
    [entry] = grade(tmp_path / "in", tmp_path / "out", "--lab", settings.parent)["submissions"]
    assert entry["attention"] == [
        'The notebook is from the lab "kitchen", but was graded as "bakery".'
    ]


@pytest.mark.parametrize(
    "arguments", ["check in/ann.py", "grade in --out out", "gradescope grader.zip"]
)
def test_a_typo_in_the_lab_is_named(tmp_path, arguments):
    lay_out(make_kitchen(tmp_path / "lab"), {"p1/checks.py": b"def cases():\n    retrun [(1,)]"})
    lay_out(tmp_path, {"in/ann.py": DOUBLE.encode()})
    done = wordle_lab(*arguments.split(), "--lab", "lab", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "p1/checks.py, line 2: NameError" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "lab"]


def test_a_fault_that_shows_only_while_grading_is_the_labs_too(tmp_path):
    judge = b"def judge(result, amount):\n    return result >= 0 or 1 / 0"
    lay_out(make_kitchen(tmp_path / "lab"), {"p3/judge.py": judge})
    lay_out(tmp_path, {"in/ann.py": b"def triple(amount):\n    return -1"})
    done = wordle_lab("grade", "in", "--out", "out", "--lab", "lab", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "p3/judge.py, line 2: ZeroDivisionError" in done.stderr
    assert not (tmp_path / "out").exists()


def test_check_imports_nothing_that_only_an_instructor_needs():
    script = "import sys, wordle_lab.commands.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"IPython", "nbformat", "nbgrader", "numpy", "openpyxl", "tomlkit", "tornado", "tqdm"}
    assert heavy.isdisjoint(loaded)

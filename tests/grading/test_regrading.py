"""A run's folder belongs to one lab and one class, and a regrade says what it changed."""

import os
import pty
import shutil
from contextlib import closing

import pytest

from autograder.review.review_state import ReviewState
from tests.grading.helpers import (
    RIGHT,
    by_student,
    call,
    decide,
    lay_out,
    notebook,
    results_in,
    snapshot,
)
from tests.grading.kitchen import make_kitchen
from tests.support import ROOT

NEARLY = "def double(amount):\n    return amount * 2 + (amount == 4)"
ROSTER = "ID,Name,Kitchen\ns1,Ann Lee,\ns2,Bo Ray,\ns3,Cy Fox,\n"


@pytest.fixture
def root(lab, tmp_path):
    files = {"s1.ipynb": lab.notebook("p2", p1=NEARLY), "s2.ipynb": lab.notebook("p1")}
    decisions = "[students.s2]\nmarks = { p2 = 1 }\ncomment = 'Get well.'"
    lab.grade(tmp_path, files, "--fair-partial", roster=ROSTER, decisions=decisions)
    return tmp_path


def assert_refused(root, cause, *flags):
    before = snapshot(root / "out")
    done = call("grade", root / "in", "--out", root / "out", *flags)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert snapshot(root / "out") == before


@pytest.mark.parametrize("flags", [[], ["--lab", "wordle"]], ids=["recalled", "named"])
def test_the_next_weeks_lab_is_refused(root, flags):
    lay_out(root / "in", {"s1.ipynb": notebook("p3"), "s2.ipynb": notebook("p3")})
    assert_refused(root, "another lab", *flags)


def test_another_lab_with_the_same_id_is_refused(root):
    other = make_kitchen(root / "week-2")
    for path in other.glob("p*/*.py"):
        path.write_text(
            path.read_text()
            .replace("def double", "def twice")
            .replace("def halves", "def half")
            .replace("def triple", "def thrice")
        )
    assert_refused(root, "another lab", "--lab", other)


def test_another_class_with_the_same_ids_is_refused(root):
    (root / "roster.csv").write_text(ROSTER.replace("Ann", "Di").replace("Bo", "Ed"))
    assert_refused(root, "another class")


def test_a_regrade_recalls_its_options_and_lists_each_change(lab, root):
    before = by_student(results_in(root / "out"))["s1"]["total"]
    (root / "roster.csv").unlink()
    printed, entries = lab.grade(root)
    assert 5 < before == entries["s1"]["total"] < 8
    assert "--fair-partial" in printed
    assert f"s1,Ann Lee,{before}" in (root / "out/filled-roster.csv").read_text()
    assert results_in(root / "out")["changed"] == []

    files = {"s2.ipynb": lab.notebook("p3"), "s3.ipynb": lab.notebook("p1")}
    printed, _ = lab.grade(root, files, "--all-or-nothing")
    decide(root / "out", "")  # `review` keeps the list
    changed = results_in(root / "out")["changed"]
    assert [(c["student"], c["from"], c["to"]) for c in changed] == [
        ("s1", before, 5),
        ("s2", 4, 2),
        ("s3", None, 3),
    ]
    for each, why in zip(
        changed, ["partial credit is off", "the answer changed", "new"], strict=True
    ):
        assert why in each["why"]
        assert each["why"] in printed


def test_a_hand_mark_below_an_automatic_one_that_has_risen_is_flagged(lab, root):
    decisions = "[students.s1]\nmarks = { p1 = 1 }\n"
    assert decide(root / "out", decisions)["s1"]["attention"] == []
    corrected = shutil.copytree(lab.folder, root / "corrected")
    lay_out(
        corrected, {"p1/checks.py": b"examples = [(3,)]\ndef cases():\n    return [(1,), (2,)]"}
    )
    for _ in range(2):
        entry = lab.grade(root, (), "--lab", corrected)[1]["s1"]
        assert (entry["total"], "has risen to 3" in entry["attention"][0]) == (6, True)
    assert decide(root / "out", decisions + "confirmed = { p1 = true }")["s1"]["attention"] == []


def test_review_names_a_student_by_their_id(root):
    with closing(ReviewState(root / "out")) as state:
        assert list(map(state.standing.name_for, state.standing.people.rows)) == ["s1", "s2", "s3"]


def test_a_run_with_the_wrong_lab_binds_nobody(lab, tmp_path):
    lay_out(tmp_path / "in", {"s1.ipynb": lab.notebook("p1")})
    assert call("grade", tmp_path / "in", "--out", tmp_path / "out").returncode == 0
    assert lab.grade(tmp_path, (), "--lab", lab.folder)[1]["s1"]["total"] == 3


@pytest.mark.parametrize("flags", ["--lab a --lab b", "--roster=a --ros b", "--out b"])
def test_an_option_given_twice_is_an_error(flags):
    done = call("grade", "in", "--out", "a", *flags.split())
    assert (done.returncode, "is given twice" in done.stderr) == (2, True)


def test_a_stored_run_that_used_the_old_partial_credit_opens_with_its_marks(tmp_path):
    out = shutil.copytree(ROOT / "tests/fixtures/run-format-1", tmp_path / "out")
    stored = by_student(results_in(out))
    with closing(ReviewState(out)) as state:
        assert state.standing.is_ready
    opened = by_student(results_in(out))
    for entry in opened.values():
        assert not any(each.pop("line") for each in entry["problems"].values())  # a later field
    for key in ("total", "problems", "steps", "comments", "attention"):
        assert [each[key] for each in opened.values()] == [each[key] for each in stored.values()]
    assert stored["s2"]["problems"]["p3"]["score"] == 0.6

    first_only = b"def is_win(scored):\n    return scored[0] == CORRECT"
    lay_out(tmp_path / "in", {"s1.py": RIGHT["p2"].encode(), "s2.py": first_only})
    assert "--fair-partial" in call("grade", tmp_path / "in", "--out", out).stdout
    assert [each["student"] for each in results_in(out)["changed"]] == ["s1", "s2"]


@pytest.mark.parametrize(
    ("typed", "flags", "status"),
    [(None, [], 2), (None, ["--unprotected"], 0), (b"\n", [], 2), (b"y\n", [], 0)],
)
def test_without_a_guard_nothing_runs_unasked(lab, tmp_path, monkeypatch, typed, flags, status):
    monkeypatch.setattr("wordle_lab.commands.grade.unprotected", lambda: ["Files are at risk."])
    lay_out(tmp_path / "in", {"s1.ipynb": lab.notebook("p1")})
    keyboard, terminal = pty.openpty() if typed else os.pipe()[::-1]
    with os.fdopen(terminal) as stdin, os.fdopen(keyboard, "wb", 0) as keys:
        keys.write(typed or b"y\n")
        monkeypatch.setattr("sys.stdin", stdin)
        done = call(
            "grade", tmp_path / "in", "--out", tmp_path / "out", "--lab", lab.folder, *flags
        )
    assert "Files are at risk." in done.stderr
    assert (done.returncode, (tmp_path / "out").exists()) == (status, not status)

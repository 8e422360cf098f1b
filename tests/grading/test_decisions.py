"""The decisions file, applied to one graded class."""

import json
import shutil

import pytest

from autograder.errors import InputError
from autograder.grading.decisions import Change, DecisionsFile
from tests.grading import helpers
from tests.grading.helpers import RETURN_IN_LOOP, RIGHT, by_student, grade, lay_out, notebook
from tests.support import wordle_lab

ROSTER = """Username,First Name,Last Name,Email,Wordle [Total Pts: 10] |5
ann,Ann,Lee,ann@example.org,
bo,Bo,Lee,bo@example.org,
cy,Cy,Ray,cy@example.org,
di,Di,Fox,di@example.org,
ed,Ed,Poe,ed@example.org,
"""
DUE = "due = 2026-10-05T23:59:00\nlate_penalty = 10\n"


def upload(student, day):
    return f"in/Lab_{student}_attempt_2026-10-{day:02}-12-00-00_wordle.ipynb"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {
        upload("ann", 5): notebook(*RIGHT),
        upload("cy", 8): notebook("p1", "p2", "p4", p3=RETURN_IN_LOOP["p3"]),
        upload("di", 5): notebook("p1", p3=RETURN_IN_LOOP["p3"]),
        upload("ed", 30): notebook("p1"),
        "roster.csv": ROSTER.encode(),
    }
    root = lay_out(tmp_path_factory.mktemp("class"), files)
    regrade(root)
    return root


@pytest.fixture
def root(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "class")


def regrade(root, *flags):
    return by_student(grade(root / "in", root / "out", "--roster", root / "roster.csv", *flags))


def decide(root, text):
    return helpers.decide(root / "out", text)


def totals(entries):
    return {student: entry["total"] for student, entry in entries.items()}


def test_each_day_begun_costs_and_no_total_falls_below_zero(root):
    entries = decide(root, DUE)
    assert totals(entries) == {"ann": 10, "cy": 2, "di": 1, "ed": 0}
    assert (entries["cy"]["automatic"], entries["cy"]["late"]) == (5, True)
    for page in ("feedback/cy.html", "report.html"):
        assert "3 days late: 3 taken off" in (root / "out" / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["cy", "CY", '"Cy Ray"', '"Ray, Cy"', '"cy@example.org"'])
def test_an_extension_by_any_name(root, name):
    assert decide(root, f"{DUE}[students.{name}]\nextension_days = 2")["cy"]["total"] == 4


def test_a_students_own_mark_beats_a_mistakes(root):
    entries = decide(
        root,
        '[mistakes.return-in-loop]\nmarks = { p3 = 0.5 }\ncomment = "See <Tuesday>."\n'
        "[students.di]\nmarks = { p3 = 0.25 }",
    )
    assert totals(entries) == {"ann": 10, "cy": 5.5, "di": 1.25, "ed": 1}
    assert "See &lt;Tuesday&gt;." in (root / "out/feedback/di.html").read_text(encoding="utf-8")


def test_a_mistake_that_nobody_made_is_noted(root):
    assert decide(root, "[mistakes.misspelt-function-name]\nmarks = { p3 = 1 }")["di"]["total"] == 1
    [note] = [n for n in json.loads((root / "out/results.json").read_text())["notes"] if "[" in n]
    assert "misspelt-function-name] fits nobody in this class" in note


def test_a_group_gets_its_best_mark(root):
    entries = decide(root, 'groups = [["ann", "bo", "di"]]')
    assert totals(entries) == {"ann": 10, "bo": 10, "cy": 5, "di": 10, "ed": 1}
    assert "bo@example.org,10\n" in (root / "out/filled-roster.csv").read_text()
    assert json.loads((root / "out/results.json").read_text())["absent"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[students.zed]\ncomment = 'Hi'", r"\[students.zed\].*fits nobody"),
        ("[students.Lee]\ncomment = 'Hi'", "fits Ann Lee .* and Bo Lee"),
        ("[students.cy]\ncomment = 'a'\n[students.'Cy Ray']\ncomment = 'b'", "both about Cy Ray"),
        (
            "[mistakes.retrun-in-loop]\ncomment = 'Hi'",
            "retrun-in-loop.*return-in-loop",
        ),
        ("groups = [['ann', 'zed']]", 'groups: "zed" fits nobody'),
        ("groups = [['ann', 'bo'], ['bo', 'cy']]", "bo is in two groups"),
        ("[students.cy]\nmarks = { p9 = 1 }", "no problem p9"),
        ("[students.cy]\nmarks = { p3 = 10 }", "worth only 1"),
        ("[students.cy]\nmarks = { p3 = nan }", "must be a number"),
        ("[students.cy]\nextention_days = 1", "extention_days"),
        ("[students.cy]\ncomment = 'Hi'\nlate_penalty = 5", "above every table"),
        ("due = '5/10/2026'", "not a date"),
        ("late_penalty = 1,5", "line 2"),
    ],
)
def test_a_faulty_line_is_named(root, text, cause):
    with pytest.raises(InputError, match=f"decisions.toml.*{cause}"):
        decide(root, text)


def test_a_fault_stops_grade_and_changes_nothing(root):
    before = (root / "out/results.json").read_bytes()
    (root / "mine.toml").write_text("format = 1\n[students.zed]\nextension_days = 1")
    done = wordle_lab("grade", "in", "--out", "out", "--decisions", "mine.toml", cwd=root)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "students.zed" in done.stderr
    assert (root / "out/results.json").read_bytes() == before


def test_a_mark_for_code_that_has_changed_is_kept_and_flagged(root):
    decide(root, "[students.di]\nmarks = { p3 = 0.5 }\n[students.cy]\nmarks = { p3 = 0.5 }")
    lay_out(root, {upload("di", 6): notebook("p1", "p3")})
    for entries in (regrade(root), regrade(root)):
        assert entries["di"]["total"] == 1.5
        assert "has changed since" in entries["di"]["attention"][0]
        assert entries["cy"]["attention"] == []


def test_a_mark_typed_in_the_gradebook_is_kept_but_our_own_is_updated(root):
    exported = (root / "out/filled-roster.csv").read_text().replace("org,5\n", "org,7\n")
    (root / "roster.csv").write_text(exported)
    decide(root, "[students.di]\nmarks = { p3 = 1 }")
    assert '"7", which we didn\'t give' in regrade(root)["cy"]["attention"][0]
    filled = (root / "out/filled-roster.csv").read_text()
    assert filled == exported.replace("di@example.org,1", "di@example.org,2")


def test_two_writers_lose_neither_a_decision_nor_a_remark(tmp_path):
    remarks = ["# Agreed on Monday", "# doctor's note", "# was harsh"]
    path = tmp_path / "decisions.toml"
    path.write_text("format = 1\n{}\n[students.cy]  {}\nextension_days = 2  {}\n".format(*remarks))
    one, other = DecisionsFile(path), DecisionsFile(path)
    assert one.read() == other.read()
    one.change([Change(("students", "di", "marks", "p3"), None, 1)], id)
    other.change([Change(("students", "cy", "extension_days"), 2, None)], id)
    other.change([Change(("late_penalty",), None, 5), Change(("groups",), None, ["a", "b"])], id)
    with pytest.raises(InputError, match="another tab"):
        other.change([Change(("students", "di", "marks", "p3"), None, 0)], id)
    saved = DecisionsFile(path).read()
    assert (saved.students["di"].marks, saved.students["cy"].extension_days) == ({"p3": 1}, None)
    assert (saved.late_penalty, saved.groups) == (5, [["a", "b"]])
    assert all(remark in path.read_text() for remark in remarks)

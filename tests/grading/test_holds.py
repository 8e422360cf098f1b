"""A mark is final or held, and only a final one is entered or sent."""

import csv
import json
from contextlib import closing

import pytest

from autograder.review.review_state import ReviewState
from tests.grading.helpers import by_student, decide, feedback_in, results_in, wait_until

ROSTER = "ID,Name,Kitchen\ns1,Ann Lee,\ns2,Bo Ray,\ns3,Cy Fox,\n"
NEARLY = "def double(amount):\n    return amount * 2 + (amount == 4)"
PAIR = "groups = [['s1', 's2']]\n"


def uploaded(out):
    """The marks in the gradebook, which must also be those of grades.csv and feedback.zip."""

    def rows(name):
        return csv.DictReader((out / name).read_text(encoding="utf-8-sig").splitlines())

    marks = {
        row["ID"]: float(row["Kitchen"]) for row in rows("filled-roster.csv") if row["Kitchen"]
    }
    assert marks == {
        row["student"]: float(row["total"]) for row in rows("grades.csv") if row["total"]
    }
    assert {name.removesuffix(".html") for name in feedback_in(out)} == marks.keys()
    entries = by_student(results_in(out))
    assert {name for name, entry in entries.items() if not entry["held"]} == marks.keys()
    is_ready = "Ready to upload" in (out / "report.html").read_text(encoding="utf-8")
    assert is_ready == (len(marks) == len(entries))
    return marks


@pytest.mark.parametrize(
    ("decision", "marks"),
    [
        ("", {}),
        ("marks = { p2 = 1 }", {}),
        ("confirmed = { p1 = 'another answer' }", {}),
        ("confirmed = { p1 = true }", {"s1": 5}),
        ("marks = { p1 = 3 }", {"s1": 8}),
    ],
)
def test_a_held_answer_waits_until_it_is_confirmed_or_replaced(lab, tmp_path, decision, marks):
    lab.grade(tmp_path, {"s1.ipynb": lab.notebook("p2", p1=NEARLY)}, roster=ROSTER)
    stored = json.loads((path := tmp_path / "out/.wordle-lab-run.json").read_bytes())
    stored["works"][0]["answers"]["p1"]["held"] = "It needs matplotlib."
    path.write_text(json.dumps(stored))
    entry = decide(tmp_path / "out", f"[students.s1]\n{decision}")["s1"]
    assert uploaded(tmp_path / "out") == marks
    assert entry["held"] == ([] if marks else ["Problem 1: It needs matplotlib."])


@pytest.mark.parametrize(
    ("decision", "marks"),
    [
        ("marks = { p1 = 1 }", {}),
        ("marks = { p1 = 1 }\nconfirmed = { file = true }", {"s1": 1}),
        ("marks = { p1 = 1, p2 = 5, w1 = 2, p3 = 0 }", {"s1": 8}),
        ("marks = { p2 = 1 }\n[files.'s1.pdf']\nset_aside = true", {}),
    ],
)
def test_an_unreadable_file_is_held_until_every_problem_is_marked(lab, tmp_path, decision, marks):
    files = {"s1.pdf": b"%PDF", "s2.ipynb": lab.notebook("p1")}
    printed, entries = lab.grade(
        tmp_path, files, roster=ROSTER, decisions=f"[students.s1]\n{decision}"
    )
    assert uploaded(tmp_path / "out") == marks | {"s2": 3}
    is_held = not marks and "s1" in entries
    assert (
        is_held
        == (decision == "marks = { p1 = 1 }")
        == ("PDF" in printed)
        != ("Ready to" in printed)
    )


def test_a_groups_file_is_chosen_once_its_written_answers_are_marked(lab, tmp_path):
    files = {"s1.ipynb": lab.notebook("p1", "p3"), "s2.ipynb": lab.notebook("p1", w1="Handy.")}
    lab.grade(tmp_path, files, roster=ROSTER, decisions=PAIR)
    out = tmp_path / "out"
    assert uploaded(out) == {}
    for mark, total in [(0.5, 4), (2, 5)]:
        decide(out, f"{PAIR}[students.s2]\nmarks = {{ w1 = {mark} }}")
        assert uploaded(out) == {"s1": total, "s2": total}


@pytest.mark.parametrize(
    ("second", "marked"), [(["p2"], "s1"), (["p1", "p2"], "s1"), (["p1", "p2"], "s2")]
)
def test_a_lower_mark_reaches_the_whole_group(lab, tmp_path, second, marked):
    files = {"s1.ipynb": lab.notebook("p1", "p2"), "s2.ipynb": lab.notebook(*second)}
    decisions = f"{PAIR}[students.{marked}]\nmarks = {{ p2 = 0 }}\ncomments = {{ p2 = 'Secret.' }}"
    lab.grade(tmp_path, files, roster=ROSTER, decisions=decisions)
    assert uploaded(tmp_path / "out") == {"s1": 3, "s2": 3}
    assert [name for name, page in feedback_in(tmp_path / "out").items() if "Secret." in page] == [
        f"{marked}.html"
    ]


def test_a_mark_for_a_mistake_lowers_nobody_and_no_old_figure_stays(lab, tmp_path):
    _, entries = lab.grade(tmp_path, {"s1.ipynb": lab.notebook(p1=NEARLY)}, "--fair-partial")
    credit, out = entries["s1"]["total"], tmp_path / "out"
    with closing(ReviewState(out)) as state:
        mistake = state.standing.results[0].work.answers["p1"].group
    for table, mark, total in [
        (f"mistakes.{mistake}", 0.01, credit),
        (f"mistakes.{mistake}", 3, 3),
        ("students.s1", 0.01, 0.01),
    ]:
        entry = decide(out, f"[{table}]\nmarks = {{ p1 = {mark} }}")["s1"]
        assert entry["total"] == total
        for text in (entry["problems"]["p1"]["message"], feedback_in(out)["s1.html"]):
            assert ("Partial credit" in text) == (total == credit)


def test_a_hand_edit_during_review_reaches_the_outputs_with_no_page_open(lab, tmp_path):
    lab.grade(tmp_path, {"s1.ipynb": lab.notebook("p1")}, roster=ROSTER)
    out = tmp_path / "out"
    with closing(ReviewState(out)) as state:
        assert state.standing.is_ready
        (out / "decisions.toml").write_text("format = 1\n[students.s1]\nmarks = { p2 = 1 }")
        wait_until(lambda: "Ann Lee,4" in (out / "filled-roster.csv").read_text())
        (out / "decisions.toml").write_text("format = 1\n[students.s1]\nmarks = { p2 = 2 }")
    assert uploaded(out) == {"s1": 5}


def test_a_files_name_cant_forge_a_line(lab, tmp_path):
    files = {"x\nReady to upload: \x1b[2Jmarks.pdf": b"%PDF", "s1.ipynb": lab.notebook("p1")}
    printed, _ = lab.grade(tmp_path, files, roster=ROSTER)
    assert "\x1b" not in printed
    assert not any(line.startswith("Ready") for line in printed.splitlines())
    assert r"x\nReady" in printed

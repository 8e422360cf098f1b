"""Groups, lateness and feedback, as each system hands them over and takes them back."""

import csv
import json
from contextlib import closing

import nbformat
import pytest
from openpyxl import Workbook, load_workbook

from autograder.grading.decisions import Change
from autograder.review.review_state import ReviewState
from tests.grading.helpers import (
    RIGHT,
    by_student,
    decide,
    feedback_in,
    grade,
    lay_out,
    notebook,
    results_in,
    zip_up,
)
from tests.grading.importers import moodle_import
from tests.support import wordle_lab

pytestmark = pytest.mark.slow

SOLVED = notebook(*RIGHT)
SCRIPT = "\n\n".join(RIGHT.values()).encode()
CANVAS = """LastName,FirstName,ID,Section,Wordle (7)
  Points Possible,,,,10
Lee,Ann,101,A,
Ray,Bo,102,A,
Fox,Cy,103,B,
Jones,Jo,104,B,
"""
MOODLE = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)


def run(root, files, roster, decisions="", *flags):
    """What `grade` printed, its entries, and the filled gradebook's rows."""
    zip_up(root / "in.zip", files)
    toml = f"format = 1\n{decisions}".encode()
    lay_out(root, {"roster.csv": roster.encode(), "out/decisions.toml": toml})
    done = wordle_lab("grade", "in.zip", "--out=out", "--roster=roster.csv", *flags, cwd=root)
    assert done.returncode == 0, done.stderr
    entries = by_student(json.loads((root / "out/results.json").read_text()))
    rows = list(csv.DictReader((root / "out/filled-roster.csv").read_text().splitlines()))
    return done.stdout, entries, rows


def canvas_marks(rows):
    return [row["Wordle (7)"] for row in rows[1:]]


def feedback(root):
    return feedback_in(root / "out")


def moodle_row(number, name, status="Submitted for grading", group=""):
    return f"Participant {number},{name},{status},{group},,10.00,-,-,\n"


def test_a_moodle_groups_number_is_no_participants(tmp_path):
    files = {
        "Team A_12_assignsubmission_file/wordle.ipynb": SOLVED,
        "Team B_13_assignsubmission_file/wordle.ipynb": notebook("p1"),
    }
    members = [(10, "Ann Lee", "Team A"), (11, "Bo Ray", "Team A"), (12, "Cy Fox", "Team B")]
    roster = MOODLE + "".join(moodle_row(n, name, group=team) for n, name, team in members)
    printed, entries, rows = run(tmp_path, files, roster)
    assert [row["Grade"] for row in rows] == ["10", "10", "1"]
    assert len(entries) == 3
    assert "Ready to upload" in printed
    assert list(feedback(tmp_path)) == [
        name.replace("wordle.ipynb", "feedback.html") for name in files
    ]


def test_moodle_drafts_lateness_and_comments(tmp_path):
    statuses = {
        "Ann Lee": "Submitted for grading",
        "Bo Ray": "Submitted for grading - 1 day 3 hours late",
        "Cy Fox": "Draft (not submitted)",
    }
    files = {
        f"{name}_{n}_assignsubmission_file_/w.ipynb": SOLVED for n, name in enumerate(statuses, 1)
    }
    roster = MOODLE + "".join(moodle_row(n, *each) for n, each in enumerate(statuses.items(), 1))
    decisions = "late_penalty = 10\n[students.'Ann Lee']\ncomment = 'n < 5, well done'"
    _, entries, rows = run(tmp_path, files, roster, decisions)
    assert [row["Grade"] for row in rows] == ["10", "8", "10"]
    assert rows[0]["Feedback comments"] == "n &lt; 5, well done"
    assert "Draft" in entries["Cy Fox"]["attention"][0]
    assert "well done" in feedback(tmp_path)["Ann Lee_1_assignsubmission_file/feedback.html"]


def test_a_moodle_scale_is_refused(tmp_path):
    roster = MOODLE.replace("Maximum Grade", "Scale") + moodle_row(1, "Ann Lee")
    lay_out(tmp_path, {"in/ann.py": SCRIPT, "roster.csv": roster.encode()})
    done = wordle_lab("grade", "in", "--out=out", "--roster=roster.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert "Scale" in done.stderr


def test_canvas_groups_are_noticed_and_then_taken_from_an_export(tmp_path):
    files = {"teama_101_9001_wordle.py": SCRIPT, "lab2_LATE_103_9002_wordle.py": SCRIPT}
    _, entries, _ = run(tmp_path, files, CANVAS)
    assert all("group work" in entry["attention"][0] for entry in entries.values())
    assert entries["lab2"]["late"]
    (tmp_path / "groups.csv").write_text(
        'name,canvas_user_id,group_name\n"Lee, Ann",101,Team A\n"Ray, Bo",102,Team A\n'
        '"Fox, Cy",103,Lab 2\n"Jones, Jo",104,Lab 2\n'
    )
    _, entries, rows = run(tmp_path, files, CANVAS, "late_penalty = 10", "--groups=groups.csv")
    assert canvas_marks(rows) == ["10", "10", "9", "9"]
    assert [entry["attention"] for entry in entries.values()] == [[]] * 4


def test_anonymous_work_is_not_ready_to_upload(tmp_path):
    printed, entries, rows = run(tmp_path, {"LATE_anon_Qw7z2_9002_wordle.py": SCRIPT}, CANVAS)
    [entry] = entries.values()
    assert entry["late"]
    assert "anonymous" in entry["attention"][0]
    assert "Ready" not in printed
    assert canvas_marks(rows) == [""] * 4


def test_canvas_second_uploads_added_files_and_feedback(tmp_path):
    files = {
        "leeann_101_9001_wordle-1.py": SCRIPT,
        "leeann_101_9002_wordle-2.py": RIGHT["p3"].encode(),
        "raybo_102_9003_wordle.v2.ipynb": SOLVED,
        "raybo_102_9004_wordle-1.v2.ipynb": notebook("p3"),
        "jonesjo_104_9005_wordle.pdf": b"%PDF",
        "jonesjo.ipynb": notebook("p1", "p2"),
    }
    printed, entries, rows = run(tmp_path, files, CANVAS)
    assert canvas_marks(rows) == ["10", "10", "", "3"]
    assert all("The best counts" in entries[name]["attention"][0] for name in ("leeann", "raybo"))
    sent = feedback(tmp_path)
    assert list(sent) == ["leeann_101_9001_wordle-1.py", "raybo_102_9003_wordle.v2.ipynb"]
    nbformat.validate(json.loads(sent["raybo_102_9003_wordle.v2.ipynb"]))
    assert "10 out of 10" in sent["leeann_101_9001_wordle-1.py"]
    assert "can't reach jonesjo" in printed


def test_a_workbook_is_filled_in_and_can_be_reviewed(tmp_path):
    workbook = Workbook()
    for row in [["Marks, autumn"], ["ID", "Name", "Wordle"], [17, "Ann Lee"], [18, "Bo Ray"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "marks.xlsx")
    lay_out(tmp_path, {"in/17.py": SCRIPT, "in/Bo Ray.ipynb": notebook("p1")})
    grade(tmp_path / "in", tmp_path / "out", "--roster", tmp_path / "marks.xlsx")
    with closing(ReviewState(tmp_path / "out")) as state:
        state.decide([Change(("students", "18", "marks", "p2"), None, 1.5)])
    filled = load_workbook(tmp_path / "out/filled-marks.xlsx").active
    assert [cell.value for cell in filled["C"]] == [None, "Wordle", 10, 2.5]


def test_brightspace_gets_feedback_in_the_students_folder(tmp_path):
    folder = "1-7 - Ann Lee - Sep 24, 2024 926 PM"
    grade(zip_up(tmp_path / "in.zip", {f"{folder}/w.py": SCRIPT}), tmp_path / "out")
    assert list(feedback(tmp_path)) == [f"{folder}/feedback.html"]


@pytest.mark.parametrize("name", ["Zoë", "Zo\udceb"], ids=["UTF-8", "Latin-1"])
def test_an_accented_name_in_a_plain_locale(tmp_path, monkeypatch, name):
    lay_out(tmp_path / "in", {f"{name}.py": SCRIPT})
    for variable, value in {"LC_ALL": "C", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(variable, value)
    assert by_student(grade(tmp_path / "in", tmp_path / "out"))["Zoë"]["total"] == 10


def marks_of(entries):
    return {name: entry["total"] for name, entry in entries.items()}


@pytest.mark.parametrize("team", ["Red", "-"])
def test_a_plain_rosters_team_column_makes_no_group(lab, tmp_path, team):
    roster = "Name,Team,Kitchen\n" + "".join(f"{name},{team},\n" for name in ("Ann", "Bo", "Cy"))
    files = {"Ann.ipynb": lab.notebook("p1", "p2"), "Bo.ipynb": lab.notebook("p3")}
    assert marks_of(lab.grade(tmp_path, files, roster=roster)[1]) == {"Ann": 8, "Bo": 1}
    assert results_in(tmp_path / "out")["absent"] == ["Cy"]


@pytest.mark.parametrize("teams", [("Team C++", "Team C#"), ("1.11", "11.1")])
def test_groups_whose_names_differ_in_their_signs_stay_apart(lab, tmp_path, teams):
    files = {
        f"{team}_{n}_assignsubmission_file/k.ipynb": lab.notebook(f"p{n}")
        for n, team in enumerate(teams, 1)
    }
    groups = [*teams, *['"Not a member of any group, so unable to make submissions."'] * 2]
    roster = MOODLE + "".join(moodle_row(n, f"No {n}", group=g) for n, g in enumerate(groups, 11))
    _, entries = lab.grade(
        tmp_path,
        files,
        roster=roster,
        decisions="[students.13]\nmarks = { p1 = 1 }\nconfirmed = { file = true }",
    )
    assert marks_of(entries) == {"No 11": 3, "No 12": 5, "13": 1}


def test_a_groups_file_never_takes_a_namesake_for_a_member(lab, tmp_path):
    (groups := tmp_path / "groups.csv").write_text(
        'name,canvas_user_id,group_name\n"Lee, Ann",101,A\n"Ray, Bo",777,A\n'
        '"Fox, Cy",103,-\n"Jones, Jo",104,-\n'
    )
    files = {"a_101_9001_k.ipynb": lab.notebook("p1"), "foxcy_103_9002_k.ipynb": lab.notebook("p2")}
    printed, entries = lab.grade(tmp_path, files, "--groups", groups, roster=CANVAS)
    assert marks_of(entries) == {"a": 3, "foxcy": 5}
    assert "Ray, Bo (777) of groups.csv fits nobody" in printed


def test_canvass_test_student_is_left_out_and_the_advice_is_canvass(lab, tmp_path):
    files = {
        "studenttest_199_9001_k.ipynb": lab.notebook("p1"),
        "leeann_LATE_101_9002_k.ipynb": lab.notebook("p1"),
    }
    decisions = "due = 2026-10-05\nlate_penalty = 10\n[students.102]\ncomment = 'Where is it?'"
    printed, entries = lab.grade(
        tmp_path, files, roster=f"{CANVAS}Student,Test,199,A,\n", decisions=decisions
    )
    assert marks_of(entries) == {"leeann": 2}
    for text in ("Ready to upload", "gives no times", "its own late penalty", "can't reach 102"):
        assert text in printed
    assert "Where is it?" in (tmp_path / "out/feedback/102.html").read_text(encoding="utf-8")


def test_canvas_hands_a_group_nothing_of_one_members(lab, tmp_path):
    """Its file goes to the group whether or not we were told the members."""
    decisions = "[students.101]\ncomment = 'Get well.'\ncomments = { p1 = 'Get well.' }"
    files = {"teama_101_9001_k.ipynb": lab.notebook("p1")}
    printed, _ = lab.grade(tmp_path, files, roster=CANVAS, decisions=decisions)
    [sent] = feedback(tmp_path).values()
    assert ("3 out of 10" in sent, "Get well" in sent) == (True, False)
    assert "lacks what you wrote for teama" in printed


def test_moodle_gives_each_student_their_own_deadline(lab, tmp_path):
    def at(day):
        return f"Monday, {day} October 2026, 11:30 PM"

    extended = f"Submitted for grading - Extension granted until: {at(9)}"
    rows = [
        ("Submitted", at(5)),
        ("Submitted", at(5)),
        ("Submitted", at(7)),
        (extended, at(5)),
        ("Submitted", at(4)),
        ("Submitted", "soon"),
    ]
    roster = "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)\n"
    for n, (status, due) in enumerate(rows, 1):
        roster += f'Participant {n},No {n},"{status}","{due}",,10,"{at(8)}"\n'
    files = {f"No {n}_{n}_assignsubmission_file/k.ipynb": lab.notebook("p2") for n in range(1, 7)}
    decisions = "due = 2026-10-05T23:30:00\nlate_penalty = 10"
    _, entries = lab.grade(tmp_path, files, roster=roster, decisions=decisions)
    assert list(marks_of(entries).values()) == [2, 2, 4, 5, 1, 2]
    assert [name for name, entry in entries.items() if entry["attention"]] == ["No 6"]
    assert "can't be read" in entries["No 6"]["held"][0]


def test_moodle_names_what_it_would_not_take(lab, tmp_path):
    roster = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    roster += "Participant 1,Ann,,100,Yes,-\nParticipant 2,Bo,,100,No,-\n"
    files = {
        f"{owner}_assignsubmission_file/k.ipynb": lab.notebook("p1", "p2", "p3", w1="Handy.")
        for owner in ("Ann_1", "Bo_2")
    }
    decisions = "".join(
        f"[students.{n}]\nmarks = {{ w1 = 2 }}\ncomment = 'Good.'\n" for n in (1, 2)
    )
    printed, _ = lab.grade(tmp_path, files, roster=roster, decisions=decisions)
    filled = (tmp_path / "out/filled-roster.csv").read_bytes()
    assert moodle_import("filled.csv", filled, 100) == {"1": (100, ""), "2": (None, "")}
    for text in ("capped at 100 for Ann", "Bo: Moodle has locked", "No column for feedback"):
        assert text in printed
    assert "Ready to upload" not in printed


def test_an_uploads_time_is_in_the_zone_of_the_deadline(lab, tmp_path):
    files = {
        f"Lab_{s}_attempt_2026-10-{time}-00_k.ipynb": lab.notebook("p2")
        for s, time in [("a", "05-23-30"), ("b", "06-00-30")]
    }
    for zone in ("+02:00", "-08:00"):
        decisions = f"due = 2026-10-05T23:59:00{zone}\nlate_penalty = 10"
        assert marks_of(lab.grade(tmp_path, files, decisions=decisions)[1]) == {"a": 5, "b": 4}


def test_an_attempt_that_was_on_time_is_flagged_and_can_be_made_to_count(lab, tmp_path):
    first, late = (f"Lab_a_attempt_2026-10-0{day}-12-00-00_k.ipynb" for day in (5, 8))
    decisions = "due = 2026-10-05\nlate_penalty = 10\n"
    files = dict.fromkeys([first, late], lab.notebook("p1", "p2"))
    [entry] = lab.grade(tmp_path, files, decisions=decisions)[1].values()
    assert (entry["total"], f"{first}, would earn 8" in entry["attention"][0]) == (5, True)
    [entry] = decide(tmp_path / "out", f"{decisions}[files.'{late}']\nset_aside = true").values()
    assert (entry["file"], entry["total"], entry["attention"]) == (first, 8, [])

"""Random classes, graded and regraded, against a model that shares no code with the grader."""

import csv
import math
import random
import shutil
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from tests.grading.helpers import call, feedback_in, lay_out, results_in, snapshot
from tests.grading.importers import canvas_import, moodle_import
from tests.grading.small_lab import POINTS

SYSTEMS = ("canvas", "moodle", "blackboard", "plain")
NAMES = ("Ann Lee", "Bo Ray", "Cy Fox")  # so few that every class has namesakes
TEAMS = ["Team C++", "Team C#", "1.11", "11.1"]
DUE = datetime(2026, 10, 5, 23, 59)
AS_MOODLE = "%A, %d %B %Y, %I:%M %p"


@dataclass
class Upload:
    solved: tuple
    written: str
    hours_late: int


@dataclass(eq=False)
class Pupil:
    number: int
    name: str
    team: str = ""
    upload: Upload | None = None
    allowed: int = 0  # days, by Moodle's own record
    extension: int = 0
    marks: dict = field(default_factory=dict)

    @property
    def secret(self):
        return f"private{self.number}text"


def expected(pupil, pupils, system, penalty):
    """The mark to enter, None if there is none, or "held"."""
    team = [each for each in pupils if each is pupil or (pupil.team and each.team == pupil.team)]
    senders = [each for each in team if each.upload]
    if not senders:
        return None

    def total(sender, marks):
        upload = sender.upload
        scores = {key: POINTS[key] * (key in upload.solved) for key in POINTS} | marks
        days = math.ceil(upload.hours_late / 24) - max(each.allowed for each in team)
        days = {"canvas": min(days, 1), "plain": 0}.get(system, days)
        days -= max(each.extension for each in team)
        return max(0, sum(scores.values()) - max(0, days) * penalty / 10)

    def as_sent(sender, unmarked=0):
        return total(sender, {"w1": sender.marks.get("w1", unmarked) * bool(sender.upload.written)})

    best = max(senders, key=as_sent)
    waiting = [each for each in senders if each.upload.written and "w1" not in each.marks]
    if best in waiting or any(as_sent(each) + POINTS["w1"] > as_sent(best) for each in waiting):
        return "held"
    own = {key: mark for key, mark in pupil.marks.items() if key != "w1"}
    mark = total(best, best.marks | own)
    return min(mark, 10) if system == "moodle" else mark


def random_class(chance, system, numbers):
    pupils = [Pupil(n, chance.choice(NAMES), chance.choice(["", "", *TEAMS[:3]])) for n in numbers]
    for pupil in pupils:
        pupil.allowed = chance.choice([0, 0, 2]) if system == "moodle" else 0
        earlier = [
            each for each in pupils if pupil.team and each.team == pupil.team and each.upload
        ]
        if chance.random() < 0.8 and not (earlier and system in ("canvas", "moodle")):
            pupil.upload = random_upload(chance, [each.upload.solved for each in earlier])
    pupils[0].upload = pupils[0].upload or Upload(("p3",), "", -3)
    return pupils


def random_upload(chance, taken):
    choices = [("p1",), ("p2",), ("p1", "p2"), ("p1", "p2", "p3"), ("p2", "p3"), ("p1", "p3")]
    solved = chance.choice([each for each in choices if each not in taken] or choices)
    return Upload(solved, chance.choice(["", "Cups."]), chance.choice([-3, -3, 1, 30, 80]))


def decide_at_random(chance, pupils, system):
    for pupil in pupils:
        pupil.extension = chance.choice([0, 0, 0, 1])
        has_work = any(
            each.upload for each in pupils if each is pupil or each.team == pupil.team != ""
        )
        is_for_team = system == "moodle" and pupil.team  # its marks go under the group's name
        if has_work and chance.random() < 0.4 and not (is_for_team and pupil.upload):
            pupil.marks[chance.choice(["p1", "p2"])] = chance.choice([0, 1.5])
        if pupil.upload and pupil.upload.written and chance.random() < 0.8:
            pupil.marks["w1"] = chance.choice([0.5, 2])


def decisions(pupils, system, penalty):
    lines = [f"due = {DUE.isoformat()}+02:00", f"late_penalty = {penalty}"]
    if system in ("blackboard", "plain"):
        groups = [[f"u{each.number}" for each in pupils if each.team == team] for team in TEAMS]
        lines.append(f"groups = {groups}")
    for each in pupils:
        marks = ", ".join(f"{key} = {mark}" for key, mark in each.marks.items())
        if system == "moodle" and each.team and each.upload:
            lines.append(f"[students.{900 + TEAMS.index(each.team)}]\nmarks = {{ {marks} }}")
            marks = ""
        lines += [f"[students.u{each.number}]", f"marks = {{ {marks} }}"]
        lines += [f"comment = '{each.secret}'", f"comments = {{ p1 = '{each.secret}' }}"]
        lines.append(f"extension_days = {each.extension}")
    return "\n".join(lines)


def file_name(pupil, system):
    time, number = DUE + timedelta(hours=pupil.upload.hours_late), pupil.number
    if system == "canvas":
        name = f"team{TEAMS.index(pupil.team)}" if pupil.team else pupil.name.replace(" ", "")
        return f"{name.lower()}{'_LATE' * (time > DUE)}_{number}_9{number}_kitchen.ipynb"
    if system == "moodle":
        owner = (pupil.team, 900 + TEAMS.index(pupil.team)) if pupil.team else (pupil.name, number)
        return "{}_{}_assignsubmission_file/kitchen.ipynb".format(*owner)
    if system == "blackboard":
        return f"Lab_u{number}_attempt_{time:%Y-%m-%d-%H-%M-%S}_kitchen.ipynb"
    return f"{pupil.name} u{number}.ipynb"


def gradebook(pupils, system):
    def moodle(each):
        team = [other for other in pupils if other is each or other.team == each.team != ""]
        hours = next((other.upload.hours_late for other in team if other.upload), None)
        sent = "-" if hours is None else f"{DUE + timedelta(hours=hours):{AS_MOODLE}}"
        group = each.team or '"Not a member of any group, so unable to make submissions."'
        due = f"{DUE + timedelta(days=each.allowed):{AS_MOODLE}}"
        status, column = "Submitted for grading", due
        if each.allowed and each.number % 2:
            status, column = f"{status} - Extension granted until: {due}", f"{DUE:{AS_MOODLE}}"
        start = f"Participant {each.number},{each.name},u{each.number}"
        return f'{start},"{status}","{column}",{group},,10.00,"{sent}",-,'

    header, row = {
        "canvas": (
            "Student,ID,SIS Login ID,Section,Quiz (1),Kitchen (7)\nPoints Possible,,,,5,10",
            lambda each: f"{each.name},{each.number},u{each.number},A,3,",
        ),
        "moodle": (
            "Identifier,Full name,Username,Status,Due date,Group,Grade,Maximum Grade,"
            "Last modified (submission),Last modified (grade),Feedback comments",
            moodle,
        ),
        "blackboard": (
            "Username,Name,Kitchen [Total Pts: 10] |5",
            lambda each: f"u{each.number},{each.name},",
        ),
        "plain": ("Username,Name,Team,Kitchen", lambda each: f"u{each.number},{each.name},Red,"),
    }[system]
    return "\n".join([header, *map(row, pupils), ""])


def download(lab, root, pupils, system):
    shutil.rmtree(root / "in", ignore_errors=True)
    files = {"roster.csv": gradebook(pupils, system).encode()}
    for each in filter(lambda each: each.upload, pupils):
        written = {"w1": each.upload.written} if each.upload.written else {}
        files[f"in/{file_name(each, system)}"] = lab.notebook(*each.upload.solved, **written)
    members = [f"{each.name},{each.number},{each.team}" for each in pupils]
    files["groups.csv"] = "\n".join(["name,canvas_user_id,group_name", *members]).encode()
    lay_out(root, files)


def entered(out, pupils, system):
    """Each pupil's mark, and the text that the gradebook takes to them."""
    name, content = "filled-roster.csv", (out / "filled-roster.csv").read_bytes()
    if system == "canvas":
        changes = canvas_import(name, content, {str(each.number) for each in pupils})
        assert {column for _, column in changes} <= {"Kitchen (7)"}
        return {int(number): (float(mark), "") for (number, _), mark in changes.items()}
    if system == "moodle":
        return {int(number): each for number, each in moodle_import(name, content, 10).items()}
    rows = list(csv.reader(content.decode().splitlines()))[1:]
    return {int(row[0][1:]): (float(row[-1]), "") for row in rows if row[-1]}


def readers(name, pupils):
    """Who gets this member of feedback.zip. A group's file goes to the whole group."""
    if team := next(
        (t for n, t in enumerate(TEAMS) if name.startswith((f"{t}_9", f"team{n}_"))), ""
    ):
        return [each for each in pupils if each.team == team]
    return [each for each in pupils if str(each.number) in name]


def check(out, printed, pupils, system, penalty):
    model = {each.number: expected(each, pupils, system, penalty) for each in pupils}
    found, sent = entered(out, pupils, system), feedback_in(out)
    marks = {number: mark for number, (mark, _) in found.items() if mark is not None}
    assert marks == {n: mark for n, mark in model.items() if mark not in (None, "held")}
    assert ("Ready to upload" in printed) == ("held" not in model.values())
    texts = [([each], found.get(each.number, (0, ""))[1]) for each in pupils]
    texts += [(readers(name, pupils), text) for name, text in sent.items()]
    for audience, text in texts:
        assert audience
        assert [each for each in pupils if each.secret in text] in (
            [],
            audience[:1] * (len(audience) == 1),
        )
        assert not text or all(model[each.number] != "held" for each in audience)
    if system == "moodle":  # whose worksheet takes comments, even to those who sent nothing
        assert all(e.secret in found[e.number][1] for e in pupils if model[e.number] != "held")
    pages = [path.read_text(encoding="utf-8") for path in out.glob("feedback/*")]
    owners = [[each.number for each in pupils if each.secret in page] for page in pages]
    assert sorted(filter(None, owners)) == [[each.number] for each in pupils]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_mark_reaches_its_own_student_and_no_private_text_another(
    lab, tmp_path, system, seed
):
    chance, out = random.Random(f"{system} {seed}"), tmp_path / "out"
    pupils, penalty = random_class(chance, system, range(101, 109)), chance.choice([0, 10, 25])
    pupils[0].team = ""
    pupils[1].team = pupils[1].team if any(each.team for each in pupils) else TEAMS[3]
    decide_at_random(chance, pupils, system)
    download(lab, tmp_path, pupils, system)
    flags = ["--roster", tmp_path / "roster.csv"]
    flags += ["--groups", tmp_path / "groups.csv"] * (system == "canvas")
    printed, before = lab.grade(tmp_path, (), *flags, decisions=decisions(pupils, system, penalty))
    check(out, printed, pupils, system, penalty)

    # A namesake joins, someone hands in again, and the options are left out.
    pupils.append(Pupil(109, pupils[0].name, upload=Upload(("p2",), "", 30)))
    pupils[0].upload.solved = random_upload(chance, [pupils[0].upload.solved]).solved
    decide_at_random(chance, pupils, system)
    download(lab, tmp_path, pupils, system)
    printed, after = lab.grade(tmp_path, decisions=decisions(pupils, system, penalty))
    check(out, printed, pupils, system, penalty)
    moved = {
        name
        for name in before.keys() & after.keys()
        if before[name]["total"] != after[name]["total"]
    }
    changed = {each["student"]: each for each in results_in(out)["changed"]}
    assert changed.keys() & before.keys() & after.keys() == moved
    assert all(each["why"] and each["to"] == after[name]["total"] for name, each in changed.items())

    # Another class has the same names.
    kept = snapshot(out)
    others = [Pupil(each.number + 100, each.name, each.team, each.upload) for each in pupils]
    download(lab, tmp_path, others, system)
    done = call("grade", tmp_path / "in", "--out", out)
    assert (done.returncode, "another class" in done.stderr, snapshot(out)) == (2, True, kept)

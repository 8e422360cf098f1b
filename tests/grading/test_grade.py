"""The `grade` command, from a download to the files that the instructor opens."""

import csv
import fcntl
import json
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import termios

import psutil
import pytest

from autograder.errors import InputError
from autograder.grading.marker import Marker, Rules, UngradableError
from autograder.notebook.cells import Cell
from autograder.reports.folder import OutputFolder
from tests.grading.helpers import (
    ENDLESS,
    RETURN_IN_LOOP,
    RIGHT,
    by_file,
    grade,
    lay_out,
    notebook,
    wait_until,
    zip_up,
)
from tests.support import ROOT, WORDLE_LAB, notebook_with, solutions, wordle_lab
from wordle_lab.labs import open_lab

pytestmark = pytest.mark.slow

MARKUP = "<script>document.title='ran'</script><img src=x>"
FIRST_ONLY = "def is_win(scored):\n    return scored[0] == CORRECT"
ODD = "def count_letter(word, ch):\n    return word.count(ch) + 7 * (ch == 'a')"
SOLVED = notebook(*RIGHT)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    files = {
        "right.ipynb": SOLVED,
        "script.py": "\n\n".join(RIGHT.values()).encode(),
        "blank.ipynb": notebook(),
        "empty.ipynb": b"",
        "printed.pdf": b"%PDF-1.7",
        "short.ipynb": SOLVED[: SOLVED.index(b"p4-text")],
        "huge.py": b"x = 1\n" * 200_000,
        "=1+1.ipynb": notebook("p1", p3=FIRST_ONLY, p6=ODD),
        "<img src=x>.ipynb": notebook(p3=FIRST_ONLY, p6=f"{ODD}\n    # {MARKUP}"),
        "markup.ipynb": notebook(p5=f"def is_valid_guess(g):\n    raise ValueError({MARKUP!r})"),
    }
    folder = tmp_path_factory.mktemp("class")
    grade(lay_out(folder / "in", files), folder / "out")
    return folder / "out"


def test_every_file_has_an_entry_and_no_zero_is_silent(out):
    results = json.loads((out / "results.json").read_text())
    found = {
        e["student"]: (e["total"], e["state"], bool(e["attention"])) for e in results["submissions"]
    }
    assert found == {
        "right": (10, "graded", False),
        "script": (10, "graded", False),
        "blank": (0, "graded", True),
        "empty": (0, "unreadable", True),
        "printed": (0, "unreadable", True),
        "short": (4, "graded", True),
        "huge": (0, "unreadable", True),
        "=1+1": (1, "graded", False),
        "<img src=x>": (0, "graded", False),
        "markup": (0, "graded", False),
    }
    passed = {
        "status": "passed",
        "score": 2,
        "max": 2,
        "message": "",
        "mistake": None,
        "line": None,
    }
    assert by_file(results)["right.ipynb"]["problems"]["p2"] == passed
    assert "PDF" in by_file(results)["printed.pdf"]["problems"]["p1"]["message"]


def test_the_spreadsheet_has_no_formula_and_no_false_zero(out):
    rows = csv.DictReader((out / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    totals = {row["student"]: row["total"] for row in rows}
    assert (totals["'=1+1"], totals["empty"], totals["right"]) == ("1", "", "10")


def test_the_report_groups_failures_and_leads_to_feedback(out, page):
    page.goto((out / "report.html").as_uri())
    assert "PDF" in page.locator("section").first.inner_text()
    for problem in ("Problem 3", "Problem 6"):
        assert page.locator("summary", has_text=problem).locator(".count").inner_text() == "2"
    page.get_by_role("link", name="right", exact=True).click()
    assert page.locator("[data-verdict=passed]").count() == 7


def test_students_text_stays_text(out, page):
    for path in [out / "report.html", *out.glob("feedback/*.html")]:
        page.goto(path.as_uri())
        assert page.locator("script, img, link").count() == 0
    page.goto((out / "feedback/markup.html").as_uri())
    assert MARKUP in page.inner_text("main")


DOWNLOADS = {
    "canvas": (
        ["onestudent_11_501_wordle.ipynb", "twostudent_LATE_12_502_wordle.ipynb"],
        "Student,ID,Section,Wordle (7)\n  Points Possible,,,20\n"
        '"One, Student",11,A,{}\n"Two, Student",12,A,{}\n"Three, Student",13,A,\n',
        ("20", "2"),
    ),
    "moodle": (
        [f"Student {who}_assignsubmission_file_/wordle.ipynb" for who in ("One_11", "Two_12")],
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 11,Student One,{},10,-\nParticipant 12,Student Two,{},10,-\n"
        "Participant 13,Student Three,,10,-\n",
        ("10", "1"),
    ),
    "blackboard": (
        [f"Lab_{who}_attempt_2024-09-24-21-26-00_wordle.ipynb" for who in ("s11", "s12")],
        "Username,Wordle [Total Pts: 10] |5\ns11,{}\ns12,{}\ns13,\n",
        ("10", "1"),
    ),
    "brightspace": (
        [
            f"1-{n} - Student {who} - Sep 24, 2024 926 PM/w.ipynb"
            for n, who in ((7, "One"), (8, "Two"))
        ],
        "Username,First Name,Last Name,Wordle Points Grade,End-of-Line Indicator\n"
        "#s11,Student,One,{},#\n#s12,Student,Two,{},#\n#s13,Student,Three,,#\n",
        ("10", "1"),
    ),
}


@pytest.mark.parametrize("system", DOWNLOADS)
def test_a_download_goes_in_and_the_gradebook_comes_out(tmp_path, system):
    names, gradebook, marks = DOWNLOADS[system]
    download = zip_up(tmp_path / "all.zip", dict(zip(names, [SOLVED, notebook("p3")], strict=True)))
    (roster := tmp_path / "roster.csv").write_text(gradebook.format("", ""))
    results = grade(download, tmp_path / "out", "--roster", roster)
    assert (tmp_path / "out/filled-roster.csv").read_text() == gradebook.format(*marks)
    assert len(results["absent"]) == 1
    assert "Three" in results["absent"][0] or results["absent"] == ["s13"]


def test_a_roster_is_never_filled_in_by_guessing(tmp_path):
    files = {"Student One.ipynb": SOLVED, "stranger.ipynb": SOLVED, "s3.ipynb": b""}
    text = "ID,Name,Quiz,Lab\ns1,Student One,,\ns2,Student One,,\ns3,Student Three,,\n"
    (roster := lay_out(tmp_path / "in", files) / "roster.csv").write_text(text)
    results = grade(tmp_path / "in", tmp_path / "out", "--roster", roster, "--column", "Lab")
    assert (tmp_path / "out/filled-roster.csv").read_text() == text
    assert [bool(entry["attention"]) for entry in results["submissions"]] == [True] * 3


def test_which_of_several_files_counts(tmp_path):
    def attempt(student, day, name="wordle.ipynb"):
        return f"Lab_{student}_attempt_2024-09-0{day}-10-00-00_{name}"

    solver = json.dumps(notebook_with(solutions("solver"), "solver")).encode()
    untouched_solver = json.dumps(notebook_with({}, "solver")).encode()
    expected = {
        attempt("worse", 1): (SOLVED, "superseded"),
        attempt("worse", 2): (notebook("p3"), "graded"),
        attempt("lost", 1): (SOLVED, "superseded"),
        attempt("lost", 2): (b"", "unreadable"),
        attempt("copy", 1): (notebook(), "unused"),
        attempt("copy", 1, "Untitled.ipynb"): (SOLVED, "graded"),
        attempt("copy", 1, "solver.ipynb"): (untouched_solver, "unused"),
        attempt("both", 1): (SOLVED, "graded"),
        attempt("both", 2, "renamed.ipynb"): (solver, "graded"),
    }
    files = {name: content for name, (content, _) in expected.items()}
    entries = by_file(grade(lay_out(tmp_path / "in", files), tmp_path / "out"))
    assert {name: entries[name]["state"] for name in files} == {
        name: state for name, (_, state) in expected.items()
    }
    assert "would earn 10" in entries[attempt("worse", 2)]["attention"][0]
    second_lab = entries[attempt("both", 2, "renamed.ipynb")]
    assert (second_lab["lab"], second_lab["total"]) == ("solver", open_lab("solver").points)


def test_partial_credit_gives_a_constant_nothing(tmp_path):
    constants = {
        "p1": "def random_target(words): return words[0]",
        "p2": "def score_guess(a, b): return [ABSENT] * 5",
        "p3": "def is_win(scored): return False",
        "p4": "def keyboard_hint(a, b): return ABSENT",
        "p5": "def is_valid_guess(guess): return True",
        "p6": "def count_letter(a, b): return 0",
    }
    files = {"constant.ipynb": notebook(**constants), "near.ipynb": notebook(p6=ODD)}
    entries = by_file(grade(lay_out(tmp_path / "in", files), tmp_path / "out", "--fair-partial"))
    assert entries["constant.ipynb"]["total"] == 0
    assert 0 < entries["near.ipynb"]["total"] < 1


@pytest.mark.parametrize(("seconds", "status"), [(0.5, "timeout"), (30, "passed")])
def test_the_timeout_is_for_each_problem(tmp_path, seconds, status):
    slow = (
        "import time\ndef is_win(scored, pauses=[2]):\n"
        "    if pauses: time.sleep(pauses.pop())\n    return set(scored) == {CORRECT}"
    )
    lay_out(tmp_path / "in", {"slow.ipynb": notebook("p6", p3=slow)})
    [entry] = grade(tmp_path / "in", tmp_path / "out", "--timeout", seconds)["submissions"]
    assert [entry["problems"][key]["status"] for key in ("p3", "p6")] == [status, "passed"]


@pytest.mark.parametrize("out_name", [".", "out"])
def test_a_second_run_replaces_only_our_own_files(tmp_path, out_name):
    lay_out(tmp_path, {"s1.ipynb": notebook("p3"), "s2.ipynb": notebook("p3")})
    out = tmp_path / out_name
    grade(tmp_path, out)
    (tmp_path / "s2.ipynb").unlink()
    lay_out(out, {"grades.csv": b"edited by hand", "feedback/mine.html": b"mine"})
    assert list(by_file(grade(tmp_path, out))) == ["s1.ipynb"]
    assert list(by_file(grade(tmp_path, out))) == ["s1.ipynb"]
    assert (out / "grades.kept-1.csv").read_bytes() == b"edited by hand"
    assert {path.name for path in (out / "feedback").iterdir()} == {"s1.html", "mine.html"}


def test_results_of_the_first_release_are_replaced_as_our_own(tmp_path):
    out = shutil.copytree(ROOT / "tests/fixtures/marks-format-1", tmp_path / "out")
    grade(lay_out(tmp_path / "in", {"s2.ipynb": SOLVED}), out)
    assert not list(out.rglob("*kept*"))
    assert "s2.ipynb" in (out / "grades.csv").read_text()


def test_earlier_results_are_not_students_and_hide_none(tmp_path):
    lay_out(tmp_path, {"s1/wordle.ipynb": SOLVED, "s2/wordle.ipynb": SOLVED})
    grade(tmp_path / "s1", tmp_path / "s1")
    grade(tmp_path, tmp_path / "first")
    entries = by_file(grade(tmp_path, tmp_path / "second"))
    assert list(entries) == ["s1/wordle.ipynb", "s2/wordle.ipynb"]


def test_progress_shows_only_on_a_terminal(tmp_path):
    arguments = ["grade", lay_out(tmp_path, {"s1.ipynb": SOLVED}), "--out", tmp_path / "out"]
    assert wordle_lab(*arguments).stderr == ""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    subprocess.run([*WORDLE_LAB, *arguments], stderr=terminal, check=True)
    assert b"/1 [" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_a_students_module_is_not_imported_from_the_current_folder(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    folder = lay_out(tmp_path / "in", {"s1.ipynb": SOLVED, "random.py": trap, "pickle.py": trap})
    script = "from wordle_lab.cli import main; main()"
    command = [WORDLE_LAB[0], "-I", "-c", script, "grade", ".", "--out", "out"]
    subprocess.run(command, cwd=folder, check=True)
    assert (folder / "out/results.json").exists()
    assert not (tmp_path / "ran").exists()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_the_last_results_and_nothing_else(tmp_path, stop, either_runner):
    folder, out = lay_out(tmp_path / "in", {"s1.ipynb": notebook("p3")}), tmp_path / "out"
    before = grade(folder, out)
    lay_out(
        folder, {"s1.ipynb": notebook(p6=ENDLESS.replace("while", "open('begun', 'w')\n    while"))}
    )
    (scratch := tmp_path / "scratch").mkdir()
    command = [*WORDLE_LAB, "grade", folder, "--out", out, "--timeout", "600"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        command,
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    ) as run:
        wait_until(lambda: list(scratch.rglob("begun")))
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
        assert "Traceback" not in run.communicate()[1]
    wait_until(lambda: all(map(is_gone, family)))
    assert not list(scratch.iterdir())
    assert json.loads((out / "results.json").read_text()) == before
    grade(lay_out(folder, {"s1.ipynb": SOLVED}), out)
    assert not list(out.glob(".*draft*"))


def test_a_file_that_cant_be_replaced_leaves_the_old_set_whole(tmp_path):
    """As when Excel has a file open on Windows. Here, its folder has gone."""
    folder = OutputFolder(tmp_path)
    with folder.drafting() as draft:
        draft.write("grades.csv", "old")
        draft.publish({})
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    with folder.drafting() as draft:
        for name in ("grades.csv", "report.html", "gone/results.json"):
            draft.write(name, "new")
        with pytest.raises(InputError, match=r"results\.json.*Excel"):
            draft.publish({})
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


def test_a_kill_during_the_final_move_leaves_the_new_set_whole(tmp_path):
    script = (
        "import pathlib, sys; from autograder.reports.folder import OutputFolder\n"
        "with OutputFolder(pathlib.Path()).drafting() as draft:\n"
        "    for number in range(2000): draft.write(f'feedback/{number}.html', 'new')\n"
        "    draft.publish({})"
    )
    with subprocess.Popen(
        [WORDLE_LAB[0], "-c", script], cwd=tmp_path, start_new_session=True
    ) as run:
        wait_until((tmp_path / "feedback/0.html").exists)
        os.killpg(run.pid, signal.SIGKILL)
    wait_until(lambda: not list(tmp_path.glob(".*draft*")))
    assert len(list(tmp_path.glob("feedback/*"))) == 2000


def test_mistakes_are_ranked_by_students_and_strugglers_are_listed(tmp_path):
    forgets = "def random_target(words):\n    return random.choice(words)"
    files = {f"import{n}.py": forgets.encode() for n in range(3)}
    files |= {f"{key}-{n}.py": code.encode() for key, code in RETURN_IN_LOOP.items() for n in "ab"}
    files["lost.ipynb"] = notebook(p3=FIRST_ONLY, p6=ODD, p5="def is_valid_guess(g): return 7")
    results = grade(lay_out(tmp_path / "in", files), tmp_path / "out")
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert re.search(r'<details id="([\w-]+)"', report)[1] == "return-in-loop"
    assert "Struggling: tried 3" in by_file(results)["lost.ipynb"]["attention"][0]


def test_a_grader_that_dies_costs_one_file():
    cells = [Cell("", RIGHT["p3"], "code")]

    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    with Marker(Rules({"wordle": open_lab("wordle")})) as marker:
        with pytest.raises(UngradableError):
            marker.mark("wordle", [Fatal()], {})
        assert marker.mark("wordle", cells, {}).answers["p3"].status == "passed"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere --out out", "nowhere"),
        ("in --out in/s1.ipynb", "is a file"),
        ("in --out out --jobs 0", "--jobs"),
        ("in --out out --timeout nan", "--timeout"),
        ("in --out out --column Lab", "--roster"),
        ("in --out out --roster none.csv", "none.csv"),
        ("in --out . --roster grades.csv", "replace the roster"),
    ],
)
def test_unusable_input_is_refused_before_anything_is_written(tmp_path, arguments, cause):
    lay_out(tmp_path, {"in/s1.ipynb": SOLVED})
    done = wordle_lab("grade", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in"]

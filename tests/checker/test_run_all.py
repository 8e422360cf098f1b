"""An answer that is right after Restart and Run All passes."""

import random

import pytest
from jupyter_client.manager import run_kernel

from autograder.feedback.wording import verdict_text
from autograder.notebook import loaded
from autograder.notebook.cells import Cell
from autograder.notebook.checking import REPAIRED, Notebook, record_steps
from autograder.notebook.loaded import Setting
from tests.checker import habits
from tests.checker.answers import WORDLE, marking_of, start
from tests.support import solutions

NOTEBOOKS = 200
RESTART = """\
%reset -f
import importlib, os, sys, tempfile
os.chdir(tempfile.mkdtemp(dir={folder!r}))
sys.modules.pop("mine", None)
importlib.invalidate_caches()
get_ipython().compile.reset_compiler_flags()
word_list = tuple({words!r}.split())
"""
ORACLE = "[is_valid_guess(w) for w in {!r}] == {!r}"
PROBES = {"plant": True, "zebra": True, "abbey": True, "qqqqq": False, "plan": False, "": False}
LOOKUP = "def is_valid_guess(guess):\n    return guess in VALID"


def is_right_in(kernel, cells, folder):
    def run(code, **options):
        quiet = {"output_hook": lambda message: None, "stop_on_error": False, "timeout": 60}
        quiet["allow_stdin"] = False
        return kernel.execute_interactive(code, **quiet, **options)["content"]

    restart = RESTART.format(folder=str(folder), words=" ".join(WORDLE.words))
    assert run(restart)["status"] == "ok"
    for cell in cells:
        run(cell)
    oracle = ORACLE.format(list(PROBES), list(PROBES.values()))
    answer = run("", user_expressions={"is_right": oracle})["user_expressions"]["is_right"]
    return answer.get("data") == {"text/plain": "True"}


@pytest.mark.slow
def test_verdicts_agree_with_a_real_kernel(tmp_path):
    rng, right, disagreements = random.Random(10), 0, []
    with run_kernel(cwd=tmp_path) as kernel:
        kernel.execute_interactive("import gc; gc.freeze()")  # or each %reset takes a second
        for _ in range(NOTEBOOKS):
            cells = habits.notebook(rng)
            is_right = is_right_in(kernel, cells, tmp_path)
            verdict = marking_of(*cells, problem_id="p5").verdicts["p5"]
            right += is_right
            if verdict.passed != is_right and (is_right or REPAIRED not in verdict.notes):
                disagreements.append((is_right, cells, verdict.summary))
    assert disagreements == []
    assert 0.4 * NOTEBOOKS < right < 0.9 * NOTEBOOKS


@pytest.mark.slow
@pytest.mark.parametrize("style", habits.STYLES)
def test_each_habit_alone_earns_its_mark(style):
    cells = [*style.set_up, f"def is_valid_guess(guess):\n    return {style.test}"]
    cells = [cell.format(a="list", b="words") for cell in cells]
    verdict = marking_of(*cells, problem_id="p5").verdicts["p5"]
    assert verdict.passed, verdict_text(verdict)


@pytest.mark.slow
def test_slow_set_up_gets_a_generous_limit():
    slow = "from time import process_time as now\nend = now() + 1.5\nwhile now() < end:\n"
    verdict = marking_of(slow + "    VALID = word_list", LOOKUP).verdicts["p5"]
    assert (verdict.passed, verdict.timed) == (True, False)


@pytest.mark.slow
def test_slow_set_up_that_looks_like_scratch_code_is_waited_for():
    slow = "vars()['VALID'] = [w for w in word_list if sum(x == w for x in word_list)]"
    assert marking_of(slow, LOOKUP).verdicts["p5"].passed


def test_a_database_in_the_scratch_folder_works():
    fill = "db.execute('create table t(w)').executemany('insert into t values(?)', zip(word_list))"
    read = "db.commit()\nVALID = {w for [w] in db.execute('select w from t')}"
    cells = ["import sqlite3\ndb = sqlite3.connect('words.db')", fill, read, LOOKUP]
    assert marking_of(*cells).verdicts["p5"].passed


def test_endless_set_up_is_blamed_and_flagged(monkeypatch):
    monkeypatch.setattr(loaded, "SET_UP_SECONDS", 0.3)
    monkeypatch.setattr(loaded, "REPAIRED_SECONDS", 0.3)
    verdict = marking_of("n = 0\nwhile n < 1:\n    VALID = []", LOOKUP).verdicts["p5"]
    assert (verdict.status, verdict.timed) == ("timeout", True)
    assert (verdict.fault.line, verdict.fault.code) == (2, "while n < 1:")


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("!cp ../words.txt mine.txt", "VALID = open('mine.txt').read().split()"),
        ("VALID = !cat words.txt", ""),
        ("%store -r VALID", ""),
        ("%%capture shown", "print(*word_list)"),
        ("VALID = __import__('subprocess').getoutput('cat words.txt').split()", ""),
    ],
)
def test_what_the_sandbox_cannot_run_is_admitted(line, rest):
    after = ["VALID = shown.stdout.split()"] * ("capture" in line)
    verdict = marking_of(f"{line}\n{rest}", *after, LOOKUP).verdicts["p5"]
    assert (verdict.passed, bool(verdict.held)) == (False, True)
    assert f"may depend on the line `{line}`" in verdict_text(verdict)


def test_a_shell_command_is_no_excuse_for_an_unrelated_slip():
    verdict = marking_of("!ls", "%timeit is_valid_guess('x')", LOOKUP).verdicts["p5"]
    assert (verdict.status, bool(verdict.held)) == ("error", False)


def test_changing_to_the_notebooks_own_folder_keeps_its_files(either_runner, tmp_path):
    cells = [f"%cd {tmp_path}", "VALID = open('words.txt').read().split()", LOOKUP]
    files = {"words.txt": " ".join(WORDLE.words).encode()}
    assert marking_of(*cells, files=files).verdicts["p5"].passed


def test_an_endless_scratch_cell_is_waited_for_once():
    started = []
    setting = Setting(lambda given: started.append(given) or start(given))
    cells, problem = (
        [Cell("a", "while True: pass"), Cell("b", solutions()["p5"])],
        (lab := WORDLE.without_secrets()).problem("p5"),
    )
    for _ in range(3):
        notebook = Notebook(lab, cells, setting, [problem])
        assert notebook.check(problem).verdict.passed
        notebook.close()
    assert len(started) == 3 + 1


def test_files_are_there_for_their_own_student_alone(either_runner):
    cells = ["from helpers import VALID", LOOKUP]
    files = {"helpers.py": b"VALID = open('words.txt').read().split()"}
    files["words.txt"] = " ".join(WORDLE.words).encode()
    assert marking_of(*cells, files=files).verdicts["p5"].passed
    assert not marking_of(*cells).verdicts["p5"].passed


def test_the_students_own_files_are_left_alone(either_runner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    cells = ["open('notes.txt', 'w').close()\nopen('new.txt', 'w').close()", solutions()["p5"]]
    assert marking_of(*cells, files={"notes.txt": b"mine"}).verdicts["p5"].passed
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "mine"}


def test_stepping_replays_what_the_verdict_saw():
    source = "out = []\n" + solutions()["p2"].replace("scored = []", "scored = out")
    problem = WORDLE.problem("p2")
    notebook = Notebook(WORDLE, [Cell("p2-answer", source)], Setting(start), [problem])
    finding = notebook.check(problem)
    last_step = record_steps(problem, finding)["steps"][-1]
    assert finding.verdict.diagnosis.id == "keeps-state"
    assert last_step["outcome"].count(",") > 4  # a first call would give five statuses

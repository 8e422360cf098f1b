"""A live notebook, driven through a real IPython shell and the messages that the page sends."""

import json
import subprocess
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from autograder.lab.stored import store_lab
from autograder.running.local import LocalRunner
from autograder.sandbox import Sandbox
from tests.support import solutions
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text
from wordle_lab.session import Session

SOLUTIONS = solutions()
ALL_GREEN = "def score_guess(target, guess):\n    return [CORRECT] * 5"


class Notebook:
    """It plays the part of a page with our extension."""

    def __init__(self, start, folder):
        self.start, self.folder = start, folder
        self.shell = InteractiveShell.instance()
        self.lab = open_lab("wordle").without_secrets()
        self.screen = {each.answer_id: each.stub for each in self.lab.problems}
        self.session = None

    def run(self, cell_id, source=None):
        self.screen[cell_id] = source or self.screen[cell_id]
        ran = self.shell.run_cell(self.screen[cell_id], store_history=True, cell_id=cell_id)
        if self.session:
            self.send_with_cells("cells")
        return ran.result

    def send(self, kind, **fields):
        self.session = self.session or Session(self.lab, self.shell, self.start, self.folder)
        answers = []
        self.session.handle({"id": 1, "type": kind, **fields}, answers.append)
        return answers[0]

    def send_with_cells(self, kind, **fields):
        cells = [{"id": key, "source": source} for key, source in self.screen.items()]
        return self.send(kind, cells=cells, **fields)

    def check(self, problem):
        return self.send_with_cells("check", problem=problem)["verdicts"][problem]

    def restart(self):
        game = self.send("hello")["game"]
        InteractiveShell.clear_instance()
        self.shell, self.session = InteractiveShell.instance(), None
        self.send_with_cells("restore", game=game)

    @property
    def panel(self):
        return self.send("hello")["panel"]

    @property
    def chips(self):
        return {chip["problem"]: chip["progress"] for chip in self.panel["strip"]}

    @property
    def row(self):
        return "".join(
            {"correct": "g", "present": "y"}.get(s, "-") for s in self.panel["rows"][0]["states"]
        )


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(params=["on a server", pytest.param("in a browser", marks=pytest.mark.slow)])
def unstarted(request, sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    monkeypatch.chdir(tmp_path)
    runners = []

    def start(given):
        runners.append((sandbox.start if request.param == "on a server" else LocalRunner)(given))
        return runners[-1]

    notebook = Notebook(start, tmp_path)
    notebook.runners = runners
    yield notebook
    for runner in runners:
        runner.close()
    InteractiveShell.clear_instance()


@pytest.fixture
def notebook(unstarted):
    unstarted.send_with_cells("restore")
    unstarted.send("guess", word="table")  # the first target is "plant"
    return unstarted


def test_cells_run_before_set_up_count(unstarted):
    unstarted.run("p2-answer", SOLUTIONS["p2"])
    unstarted.run("p3-answer")
    unstarted.send("restore")  # as a widget does, which can't see the page
    unstarted.send("guess", word="table")
    assert unstarted.row == "yy-y-"
    assert unstarted.panel["complaints"] == []


def test_the_last_definition_on_the_page_is_in_use(notebook):
    notebook.run("p2-answer", SOLUTIONS["p2"])
    notebook.run("scratch", "score_guess = lambda a, b: (CORRECT,) * 5")
    for _ in range(2):
        assert notebook.row == "ggggg"
        verdict = notebook.check("p2")
        assert "A later <code>score_guess</code> doesn&#39;t pass" in verdict["html"]
        notebook.run("p2-answer")  # running it again doesn't make it the last
    notebook.run("scratch", "pass")
    assert notebook.row == "yy-y-"
    assert notebook.check("p2")["status"] == "passed"


def test_rebinding_to_a_value_leaves_the_function_and_the_variable(notebook):
    notebook.run("p2-answer", "def score_guess(t, g):\n    return list([PRESENT] * len(g))")
    notebook.run("scratch", "score_guess = 5\nlist = [1]\nPRESENT = 'yellow'")
    notebook.send("guess", word="crane")
    assert notebook.row == "yyyyy"
    assert notebook.panel["complaints"] == []
    assert notebook.run("look", "score_guess, list, PRESENT") == (5, [1], "yellow")


def test_a_stub_takes_back_only_its_own_cells_function(notebook):
    stub = notebook.screen["stretch-answer"]
    notebook.run("p2-answer", SOLUTIONS["p2"])
    notebook.run("stretch-answer", ALL_GREEN)
    assert notebook.row == "ggggg"
    notebook.run("stretch-answer", stub)
    assert notebook.row == "yy-y-"
    assert len(notebook.run("try", "score_guess('plant', 'table')")) == 5
    notebook.run("p2-answer", stub)
    assert notebook.row == "-----"


def test_an_emptied_cell_takes_back_its_function_and_its_tick(notebook):
    notebook.run("p2-answer", SOLUTIONS["p2"])
    notebook.run("p6-answer", SOLUTIONS["p6"])
    notebook.run("stretch-answer", SOLUTIONS["stretch"])
    assert notebook.check("stretch")["status"] == "passed"
    notebook.screen["stretch-answer"] = ""
    notebook.send_with_cells("cells")
    assert (notebook.chips["p2"], notebook.chips["stretch"]) == ("yours", "todo")
    assert notebook.run("try", "score_guess('batch', 'abbey').count(PRESENT)") == 3


def test_the_verdicts_own_function_plays_until_the_next_game(notebook):
    notebook.run("p2-answer", SOLUTIONS["p2"].replace("PRESENT", "ABSENT"))
    notebook.run("stretch-answer", ALL_GREEN.replace("CORRECT", "PRESENT"))
    for problem, row, in_use in [("p2", "-----", "replaced"), ("stretch", "yyyyy", "yours")] * 2:
        assert notebook.check(problem)["status"] == "failed"
        notebook.send("play", problem=problem)
        assert (notebook.row, notebook.chips["stretch"]) == (row, in_use)
    notebook.send("play", problem="p2")
    notebook.send("new")
    notebook.send("guess", word="crane")
    assert notebook.row == "yyyyy"


def test_no_check_and_no_restart_changes_the_function_in_use(notebook):
    notebook.run("p2-answer", SOLUTIONS["p2"])
    notebook.run("stretch-answer", ALL_GREEN)
    for _ in range(2):
        assert (notebook.chips["p2"], notebook.chips["stretch"]) == ("replaced", "yours")
        for problem, status in [("p2", "passed"), ("stretch", "failed"), ("p2", "passed")]:
            assert notebook.check(problem)["status"] == status
            assert notebook.row == "ggggg"
        notebook.restart()


def test_checking_from_top_to_bottom_leaves_nothing_stale(notebook):
    for problem, source in SOLUTIONS.items():
        notebook.screen[f"{problem}-answer"] = source
        assert notebook.check(problem)["status"] == "passed"
    assert notebook.send("hello")["stale"] == []
    assert set(notebook.chips.values()) == {"passed"}


@pytest.mark.parametrize(
    "cells",
    [
        {"stretch-answer": ALL_GREEN, "scratch": SOLUTIONS["p2"]},
        {"p2-answer": SOLUTIONS["p2"], "stretch-answer": "def score_guess(target, guess)"},
    ],
)
def test_a_written_stretch_that_is_not_in_use_is_labelled_so(notebook, cells):
    for cell_id, source in cells.items():
        notebook.run(cell_id, source)
    assert notebook.row == "yy-y-"
    assert (notebook.chips["p2"], notebook.chips["stretch"]) == ("yours", "replaced")


def test_a_hint_does_not_count_as_coming_back(unstarted):
    """Or the page would draw a gray game, and save it over the one in play."""
    assert not unstarted.send("hints", problem="p1")["resumed"]
    assert unstarted.send_with_cells("restore")["resumed"]


def test_functions_can_be_tried_in_a_new_cell_after_a_restart(notebook):
    notebook.run("scratch", "GREEN = CORRECT")
    notebook.run("p3-answer", "def is_win(scored):\n    return set(scored) == {GREEN}")
    notebook.run("p2-answer", SOLUTIONS["p2"])
    notebook.restart()
    notebook.run("stretch-answer")  # untouched
    assert notebook.run("try", "is_win(score_guess('plant', 'plant'))") is True


@pytest.mark.parametrize(
    "spoiler",
    [
        "open('notes.txt', 'w').close()",
        "def clear():\n    return open('notes.txt', 'w').close()\nnothing = clear()",
        "def clear():\n    open('notes.txt', 'w').close()\ndef nothing(x=clear()):\n    pass",
        "import os\nnothing = os.remove('notes.txt')",
        "import spoil as nothing",
    ],
)
def test_a_check_leaves_the_students_files_alone(unstarted, tmp_path, spoiler, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "spoil.py").write_text("open('notes.txt', 'w').close()")
    (tmp_path / "notes.txt").write_text("mine")
    answer = "def count_letter(word, ch):\n    return word.count(ch) if ch else nothing"
    unstarted.screen["p6-answer"] = f"{spoiler}\n{answer}"
    unstarted.send_with_cells("restore")
    assert unstarted.check("p6")["status"] == "passed"
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_an_endless_scratch_cell_is_waited_for_once(notebook):
    notebook.screen |= {"p6-answer": SOLUTIONS["p6"], "scratch": "while True:\n    pass"}
    started = []
    for _ in range(3):
        before = len(notebook.runners)
        assert notebook.check("p6")["status"] == "passed"
        started.append(len(notebook.runners) - before)
    assert started == [2, 1, 1]  # a runner is lost each time that it has to be stopped


def test_a_scratch_loop_that_catches_everything_costs_no_other_line(unstarted):
    scratch = "try:\n    while True:\n        pass\nexcept:\n    pass"
    unstarted.screen = {"scratch": scratch, "p6-answer": SOLUTIONS["p6"]}
    assert unstarted.check("p6")["status"] == "passed"


@pytest.mark.parametrize("edition", ["practice", "graded"])
def test_another_way_is_offered_after_a_pass_in_the_practice_edition(notebook, edition):
    cells = json.loads(notebook_text(notebook.lab, edition))["cells"]
    notebook.screen = {c["id"]: "".join(c["source"]) for c in cells if c["cell_type"] == "code"}
    assert "Another way" not in notebook.check("p6")["html"]
    notebook.screen["p6-answer"] = SOLUTIONS["p6"]
    assert ("Another way" in notebook.check("p6")["html"]) == (edition == "practice")


def test_a_session_imports_nothing_that_a_browser_lacks(tmp_path):
    (tmp_path / "wordle.lab").write_bytes(store_lab(open_lab("wordle")))
    program = f"""
import sys
sys.modules.update(dict.fromkeys("psutil platformdirs tomlkit filelock nbformat numpy".split()))
from IPython.core.interactiveshell import InteractiveShell
from wordle_lab import kernel
InteractiveShell.instance()
sys.platform = "emscripten"
kernel.start("wordle")
cells = [dict(id="", source=source) for source in {list(SOLUTIONS.values())!r}]
for asked in (dict(type="restore"), dict(type="check", problem="p1")):
    request = dict(asked, id=1, cells=cells)
    kernel.connect("wordle").handle(request, lambda answer: print(answer["reply"], file=sys.stderr))
"""
    command = [sys.executable, "-W", "ignore", "-c", program]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.stderr.split() == [b"{}", b"{}"]


def test_a_syntax_error_is_not_hidden_by_an_older_definition(notebook):
    notebook.run("p2-answer", "def count_letter(w, c): return w.count(c)\n" + SOLUTIONS["stretch"])
    notebook.run("stretch-answer", "def score_guess(target, guess)")
    assert notebook.check("stretch")["status"] == "error"


def test_a_deleted_helper_is_missed_although_the_kernel_remembers_it(notebook):
    notebook.run("scratch", "GREEN = CORRECT")
    notebook.run("p3-answer", "def is_win(scored):\n    return set(scored) == {GREEN}")
    assert notebook.check("p3")["status"] == "passed"
    del notebook.screen["scratch"]
    assert notebook.check("p3")["status"] == "error"


def test_a_new_helper_outdates_a_verdict_and_an_unrelated_cell_does_not(notebook):
    notebook.run("p6-answer", SOLUTIONS["p6"])
    notebook.run("stretch-answer", SOLUTIONS["stretch"])
    assert notebook.check("stretch")["status"] == "passed"
    notebook.run("scratch", "guess = 'crane'")
    notebook.run("stretch-answer")
    assert notebook.send("hello")["stale"] == []
    notebook.run("p6-answer", "def count_letter(word, ch):\n    return 0")
    assert notebook.send("hello")["stale"] == ["stretch"]


def test_a_hung_function_rests_until_the_code_changes(notebook):
    notebook.run("p3-answer", "def is_win(scored):\n    print('in')\n    while True: pass")
    assert "Line 3, in is_win" in notebook.panel["complaints"][0]["place"]
    panel = notebook.send("guess", word="crane")["panel"]
    assert (len(panel["rows"]), len(panel["complaints"]), panel["printed"]) == (2, 1, "")
    notebook.run("p3-answer", SOLUTIONS["p3"])
    assert notebook.panel["complaints"] == []


def test_a_function_cannot_spoil_the_games_rows(notebook):
    notebook.run("p4-answer", "def keyboard_hint(guesses, ch):\n    guesses.pop()[1].clear()")
    assert notebook.row == "-----"


def test_a_generator_of_ones_own_gives_new_words_after_each_cell(notebook):
    notebook.run("p1-answer", "import random\nrng = random.Random()\nrandom_target = rng.choice")
    targets = set()
    for _ in range(4):
        notebook.run("scratch", "x = 1")
        targets.add(notebook.send("new")["panel"]["secret"])
    assert len(targets) > 1


def test_our_own_fault_is_not_blamed_on_the_student(notebook, monkeypatch):
    monkeypatch.setattr("autograder.notebook.checking.check_answer", lambda *arguments: 1 / 0)
    answer = notebook.send("check", problem="p1", cells=[])
    assert "not about your code" in answer["reply"]["error"]
    assert answer["verdicts"] == {}


def test_an_edited_copy_further_down_is_checked_as_grading_would(notebook):
    notebook.run("p6-answer", SOLUTIONS["p6"])
    notebook.screen["copy"] = "def count_letter(word, ch):\n    return 1"
    assert notebook.check("p6")["status"] == "failed"
    notebook.run("p6-answer", notebook.screen["copy"])
    notebook.screen["copy"] = SOLUTIONS["p6"]
    assert notebook.check("p6")["status"] == "passed"

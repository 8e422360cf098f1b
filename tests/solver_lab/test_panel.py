import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from autograder.labs import LABS
from tests.support import ROOT, solutions
from wordle_lab.panels import PANELS
from wordle_panel.runtime.requests import Snippet
from wordle_panel.runtime.workspace import Workspace
from wordle_panel.student_calls import StudentCalls
from wordle_panel.workbench import comparison, student_solver

LAB = LABS["solver"]
SOLUTIONS = solutions("solver")


class Bench:
    """The panel, driven as a session drives it."""

    def __init__(self):
        self.workspace = Workspace.fresh(LAB.preamble, LAB.function_names)
        self.calls = StudentCalls(self.workspace)
        self.panel = PANELS["solver"](self.calls)

    def run(self, *sources):
        for source in sources:
            source = SOLUTIONS.get(source, source)
            self.workspace.execute(Snippet(source, 1, source))
        self.calls.close()
        self.calls.start_turn()
        self.panel.code_changed(self.workspace.register())
        return self.view()

    def send(self, kind, **fields):
        self.calls.start_turn()
        self.panel.handle({"type": kind, **fields})
        return self.view()

    def view(self):
        return json.loads(json.dumps(self.panel.view() | self.calls.notices(), allow_nan=False))

    def compare(self):
        view = self.send("compare-start")
        while view["comparison"]["running"]:
            view = self.send("compare-step")
        return view


@pytest.fixture(params=["", "1"], ids=["fork", "no fork"])
def bench(request, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_NO_FORK", request.param)
    monkeypatch.setattr(comparison, "GAMES", 20)
    with ExitStack() as stack:
        bench = Bench()
        stack.callback(bench.calls.close)
        yield bench


def test_the_clue_filter_loses_the_answer_and_the_exact_one_brings_it_back(bench):
    bench.run("s4")
    assert bench.send("trap")["advice"]["left"] == {
        "count": 0,
        "words": [],
        "lost_by": "filter_by_clues",
    }
    view = bench.run("s5")
    assert [row["word"] for row in view["rows"]] == ["speed"]
    assert view["advice"]["left"]["words"][0] == "abide"
    assert view["advice"]["left"]["lost_by"] is None


def test_wrong_answers_are_used_as_they_are(bench):
    advice = bench.run("s2", "s3", "load_words = lambda text: ['Plant\\r']")["advice"]
    assert advice["left"] == {"count": 1, "words": ["Plant\\r"], "lost_by": "load_words"}
    assert advice["suggestions"] == [{"word": "Plant\\r", "playable": False, "bits": None}]
    assert bench.compare()["comparison"]["players"][0]["games"] == [0, 0, 0, 0, 0, 0, 20]


@pytest.mark.parametrize("name", LAB.function_names)
@pytest.mark.parametrize("body", ["return 1 / 0", "return float('nan')", "return [None]"])
def test_a_faulty_function_is_named(bench, name, body):
    others = {"rank_by_frequency": ["s5"], "filter_by_clues": []}.get(name, ["s2", "s3"])
    ranked = ["rank_by_frequency = sorted"] if name == "letter_counts" else []
    bench.run(*others, *ranked, f"def {name}(*arguments):\n    {body}")
    view = bench.send("trap")
    assert [name in each["headline"] for each in view["complaints"]] == [True]
    assert len(view["rows"]) == 1


def test_a_hang_stops_the_comparison_and_is_named(bench, monkeypatch):
    monkeypatch.setattr(student_solver, "SECONDS_PER_CALL", 0.3)
    bench.run("rank_by_frequency = sorted", "def filter_by_clues(*a):\n    while True: pass")
    view = bench.compare()
    assert "`filter_by_clues` went wrong" in view["comparison"]["remark"]
    assert "didn't finish" in view["complaints"][0]["headline"]
    assert bench.send("guess", word="crane")["rows"]


def test_a_solved_lab_matches_frequency_and_beats_it_with_information(bench):
    bench.run(*SOLUTIONS)
    results = bench.compare()["comparison"]
    players = {player["name"]: player for player in results["players"]}
    assert [sum(player["games"]) for player in players.values()] == [20] * 5
    assert players["rank_by_frequency"]["games"] == players["frequency"]["games"]
    assert players["rank_by_information"]["mean"] < players["frequency"]["mean"]


def test_a_comparison_stops_when_asked_and_when_code_is_run(bench, monkeypatch):
    monkeypatch.setattr(comparison, "SECONDS_PER_STEP", 0)
    for stop in (lambda: bench.send("compare-stop"), lambda: bench.run("s2")):
        bench.send("compare-start")
        assert bench.send("compare-step")["comparison"]["running"]
        stopped = stop()["comparison"]
        assert stopped["remark"]
        assert {sum(player["games"]) for player in stopped["players"]} == {stopped["played"]}
        assert bench.send("compare-step")["comparison"] == stopped


def test_numpy_waits_for_the_plot():
    program = (
        "import sys\nfrom tests.solver_lab.test_panel import SOLUTIONS, Bench\n"
        "bench = Bench()\nbench.run(*SOLUTIONS)\nbench.send('trap')\n"
        "print('numpy' in sys.modules)\nbench.send('compare-start')\n"
        "print('numpy' in sys.modules)\nbench.calls.close()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.split() == ["False", "True"], done.stderr

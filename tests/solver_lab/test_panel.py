import subprocess
import sys

import pytest

from autograder.notebook.cells import Cell
from autograder.notebook.loaded import Setting
from autograder.sandbox import Sandbox
from tests.game.players import RUSSIAN, SPANISH
from tests.game.students import Student
from tests.support import ROOT, solutions
from wordle_lab.labs import open_lab
from wordle_lab.student_functions import StudentFunctions
from wordle_panel.panels import PANELS
from wordle_panel.words import word_list
from wordle_panel.workbench import comparison, student_solver

SOLUTIONS = solutions("solver")


class Bench(Student):
    def __init__(self, words=word_list):
        super().__init__("solver", words, word_text="\n".join(words))
        self.namespace["score_guess"] = self.namespace["finished"].score_guess

    def run(self, *sources):
        return super().run(*(SOLUTIONS.get(source, source) for source in sources))

    def compare(self):
        view = self.send("compare-start")
        while view["comparison"]["running"]:
            view = self.send("compare-step")
        return view


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr(comparison, "GAMES", 20)
    return Bench()


def test_the_clue_filter_loses_the_answer_and_the_exact_one_brings_it_back(bench):
    bench.run("s4")
    assert bench.send("trap")["advice"]["left"] == {
        "count": 0,
        "words": [],
        "sampled": 0,
        "lost_by": "filter_by_clues",
    }
    view = bench.run("s5")
    assert [row["word"] for row in view["rows"]] == ["speed"]
    assert view["advice"]["left"]["words"][0] == "abide"
    assert view["advice"]["left"]["lost_by"] is None


def test_wrong_answers_are_used_as_they_are(bench):
    advice = bench.run("s2", "s3", "load_words = lambda text: ['Plant\\r']")["advice"]
    assert advice["left"] == {
        "count": 1,
        "words": ["Plant\\r"],
        "sampled": 1,
        "lost_by": "load_words",
    }
    assert advice["suggestions"] == [{"word": "Plant\\r", "playable": False, "bits": None}]
    assert bench.compare()["comparison"]["players"][0]["games"] == [0, 0, 0, 0, 0, 0, 20]


@pytest.mark.parametrize("name", student_solver.FUNCTIONS)
@pytest.mark.parametrize("body", ["return 1 / 0", "return float('nan')", "return [None]"])
def test_a_faulty_function_is_named(bench, name, body):
    others = {"rank_by_frequency": ["s5"], "filter_by_clues": []}.get(name, ["s2", "s3"])
    ranked = ["rank_by_frequency = sorted"] if name == "letter_counts" else []
    bench.run(*others, *ranked, f"def {name}(*arguments):\n    {body}")
    view = bench.send("trap")
    assert [name in each["headline"] for each in view["complaints"]] == [True]
    assert len(view["rows"]) == 1


def test_a_fault_stops_the_comparison_and_is_named(bench):
    bench.run("rank_by_frequency = sorted", "def filter_by_clues(*a):\n    return 1 / 0")
    view = bench.compare()
    assert "`filter_by_clues` went wrong" in view["comparison"]["remark"]
    assert "filter_by_clues" in view["complaints"][0]["headline"]
    assert bench.send("guess", word="crane")["rows"]


@pytest.mark.slow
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


@pytest.mark.slow
def test_numpy_waits_for_the_plot():
    program = (
        "import sys\nfrom tests.solver_lab.test_panel import SOLUTIONS, Bench\n"
        "bench = Bench()\nbench.run(*SOLUTIONS)\nbench.send('trap')\n"
        "print('numpy' in sys.modules)\nbench.send('compare-start')\n"
        "print('numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.split() == ["False", "True"], done.stderr


def test_a_comparison_goes_on_if_no_function_has_changed(bench, monkeypatch):
    monkeypatch.setattr(comparison, "SECONDS_PER_STEP", 0)
    bench.send("compare-start")
    assert bench.run("scratch = 1")["comparison"]["running"]


def test_the_bits_are_the_students_own_for_all_the_words(bench):
    [first, *_] = bench.run("s2", "s3", "s6")["advice"]["suggestions"]
    assert first["bits"] == bench.namespace["expected_information"](word_list, "arose")


def test_the_trap_and_the_comparison_follow_the_list():
    assert Bench().view()["advice"]["trap"] == "SPEED"
    assert Bench(["wave", "wine"]).view()["advice"]["trap"] is None
    bench = Bench([*SPANISH, "árabes"])
    [row] = bench.send("trap")["rows"]
    tiles = set(zip(row["word"], row["states"], strict=True))
    assert any({(ch, "present"), (ch, "absent")} <= tiles for ch in row["word"])
    assert Bench(RUSSIAN).compare()["comparison"]["played"] == len(RUSSIAN)


COUNTS_FOR_EACH_WORD = """
def rank_by_frequency(words):
    def score(word):
        return sum(letter_counts(words)[ch] for ch in set(word))

    return sorted(words, key=score, reverse=True)
"""


@pytest.mark.parametrize(
    ("answer", "headline", "advice"),
    [
        (COUNTS_FOR_EACH_WORD, "is right, but too slow.", "count them once"),
        ("def rank_by_frequency(words):\n    while True: pass", "didn't finish", "never ends"),
    ],
    ids=["slow", "endless"],
)
def test_a_slow_ranking_is_told_from_an_endless_one(monkeypatch, answer, headline, advice):
    monkeypatch.setattr(student_solver, "SECONDS_PER_CALL", 0.5)
    lab = open_lab("solver")
    cells = [Cell("s2-answer", SOLUTIONS["s2"]), Cell("s3-answer", answer)]
    with Sandbox() as sandbox:
        code = StudentFunctions(lab, student_solver.FUNCTIONS, Setting(sandbox.start))
        PANELS["solver"](code, lab.words, lab.provided).code_changed(code.follow(cells))
    [complaint] = code.notices()["complaints"]
    assert headline in complaint["headline"]
    assert advice in complaint["advice"]

"""The extras in the first lab's panel, where the rules are the student's."""

import pytest

from autograder.labs import LABS
from tests.game.players import DAY, WORD, play
from tests.support import solutions
from wordle_panel.panel import GamePanel
from wordle_panel.runtime.workspace import Workspace
from wordle_panel.student_calls import StudentCalls

LAB = LABS["wordle"]
FIVE = [solutions()[problem] for problem in ("p1", "p2", "p3", "p4", "p5")]
SCORER = solutions()["p2"].replace("def score_guess", "def plain_score")


class Student:
    def __init__(self):
        self.workspace = Workspace.fresh(LAB.preamble, LAB.function_names)
        self.calls = StudentCalls(self.workspace)
        self.panel = GamePanel(self.calls)

    def run(self, *sources):
        exec("\n".join(sources), self.workspace.namespace)
        self.calls.close()
        self.panel.code_changed(self.workspace.register())

    def handle(self, message):
        self.calls.start_turn()
        return self.panel.handle(message)

    def open_daily(self):
        self.handle({"type": "today", "date": DAY})
        self.handle({"type": "mode", "daily": True})

    @property
    def view(self):
        return {**self.panel.view(), **self.calls.notices()}


@pytest.fixture
def student():
    student = Student()
    yield student
    student.calls.close()


def scorer_that(statement):
    ending = "return plain_score(target, guess)"
    return f"{SCORER}\ndef score_guess(target, guess):\n    {statement}\n    {ending}"


def test_the_extras_wait_for_all_five_functions(student, saved_path, either_runner):
    for source in FIVE:
        student.open_daily()
        assert "extras" not in student.view
        assert student.view["secret"]
        student.run(source)
    assert not saved_path.parent.exists()
    play(student, student.view["secret"])
    assert student.view["extras"]["statistics"]["played"] == 1


@pytest.mark.parametrize(
    "source",
    [
        "def random_target(words): return words[0]",
        "def score_guess(target, guess): return [CORRECT] * 5",
        "def is_win(scored): return scored[0] == CORRECT",
        "def keyboard_hint(guesses, ch): return None",
        "def is_valid_guess(guess): return True",
        "def is_valid_guess(guess): return 1 / 0",
    ],
)
def test_a_broken_function_takes_the_extras_away_until_it_is_mended(student, source):
    student.run(*FIVE)
    student.open_daily()
    play(student, "crane")
    student.run(source)
    assert "extras" not in student.view
    assert student.view["rows"] == student.view["complaints"] == []
    student.run(*FIVE)
    student.open_daily()
    assert [row["word"] for row in student.view["rows"]] == ["crane"]


SPOILERS = {
    "peeked": lambda student: student.handle({"type": "peek"}),
    "replay": lambda student: student.handle({"type": "replay", "arguments": ["batch", "abbey"]}),
    "code changed": lambda student: (play(student, "crane"), student.run(FIVE[1])),
    "printed": lambda student: (student.run(scorer_that("print(target)")), play(student, "crane")),
    "went wrong": lambda student: (
        student.run(scorer_that("assert guess != 'crane'")),
        play(student, "crane"),
    ),
}


@pytest.mark.parametrize("reason", SPOILERS)
def test_a_spoiled_game_is_not_counted_but_the_next_one_is(student, reason):
    student.run(*FIVE)
    student.panel.board.game.target = "batch"
    SPOILERS[reason](student)
    play(student, "batch")
    assert student.view["won"]
    assert reason in student.view["extras"]["uncounted"]
    assert student.view["extras"]["statistics"]["played"] == 0
    student.run(*FIVE)
    student.handle({"type": "new"})
    play(student, student.view["secret"])
    assert student.view["extras"]["statistics"]["played"] == 1


@pytest.mark.parametrize("statement", ["print(target)", "assert guess != 'crane', target"])
def test_nothing_gives_the_daily_word_away(student, statement):
    student.run(*FIVE, scorer_that(statement))
    student.open_daily()
    play(student, "crane")
    assert len(student.view["rows"]) == 1
    assert WORD not in str(student.view)
    student.run(scorer_that(statement))
    assert WORD not in str(student.view)


def test_hard_mode_and_the_review_work_before_the_stretch(student):
    student.run(*FIVE)
    student.handle({"type": "hard", "on": True})
    student.panel.board.game.target = "batch"
    play(student, "abbey", "plant")  # Problem 2's rule marks both b's
    assert student.view["message"] == "Guess must contain B"
    play(student, "batch")
    student.handle({"type": "review"})
    review = student.view["extras"]["review"]
    assert review["turns"][0]["states"] == ["present"] * 2 + ["absent"] * 3
    assert "real game's colours" in review["note"]

import pytest

from autograder.feedback.mistakes import GENERAL
from autograder.feedback.wording import verdict_text
from autograder.pages import verdict_html
from tests.checker.answers import marking_of, verdict_on
from tests.support import ROOT, solutions
from wordle_lab.labs import BUILT_IN, open_lab

PROBLEMS = [problem for lab in BUILT_IN for problem in open_lab(lab).problems]
MISTAKES = {*GENERAL.values(), *(m for each in PROBLEMS for m in each.mistakes.values())}


def test_an_id_stands_for_one_mistake():
    assert len({mistake.id for mistake in MISTAKES}) == len(MISTAKES)


def test_no_released_id_is_removed():
    released = (ROOT / "tests/checker/mistake_ids.txt").read_text().split()
    assert set(released) == {mistake.id for mistake in MISTAKES}  # add a new id to that file


def test_a_named_mistake_is_shown():
    verdict = verdict_on("p3", "def is_win(scored):\n    return CORRECT in scored")
    assert verdict.diagnosis.id == "any-green-wins"
    assert "wordle-diagnosis" in verdict_html(verdict)


def test_the_call_shows_the_mistake_that_is_named():
    source = """
def score_guess(target, guess):
    return [
        CORRECT if target.find(ch) == i else PRESENT if ch in target and guess.find(ch) == i
        else ABSENT
        for i, ch in enumerate(guess)
    ]"""
    verdict = verdict_on("stretch", source)
    got, expected = (row.text.count("CORRECT") for row in verdict.call.rows)
    assert verdict.diagnosis.id == "first-place-only"
    assert got < expected


def test_a_variable_from_another_cell_is_pointed_out():
    answer = "def is_win(score):\n    return scored == [CORRECT] * 5"
    verdict = marking_of("scored = [ABSENT] * 5", ("p3", answer)).verdicts["p3"]
    assert verdict.diagnosis.id == "uses-outside-variable"
    assert "a variable from another cell" in verdict_text(verdict)


def test_an_unknown_mistake_shows_the_call_and_no_guess():
    verdict = verdict_on(
        "p6", "def count_letter(w, c):\n    return w.count(c) * (7 if 'v' in w else 1)"
    )
    assert verdict.call.text == 'count_letter("level", "e")'
    assert verdict.diagnosis is None


@pytest.mark.parametrize("name", ["iswin", "Is_Win", "is_won", "check_win"])
def test_a_misspelt_function_name(name):
    verdict = verdict_on("p3", solutions()["p3"].replace("is_win", name))
    assert (verdict.status, verdict.diagnosis.id) == ("error", "misspelt-function-name")
    assert name in verdict.summary


@pytest.mark.parametrize(
    "helper",
    [
        "def count_letter(word, ch):\n    return 1",
        "def count_letter(word, ch):\n    pass",
        "def count_letter(",
    ],
)
def test_the_stretch_says_when_only_count_letter_is_wrong(helper):
    verdict = verdict_on("stretch", solutions()["stretch"], p6=helper)
    assert not verdict.passed
    assert verdict.diagnosis.id == "faulty-helper"
    assert "Problem 6" in verdict.summary
    assert (verdict.call, verdict.fault) == (None, None)


def test_the_stretch_takes_the_blame_when_it_is_wrong_as_well():
    broken = solutions()["stretch"].replace(" < ", " <= ")
    verdict = verdict_on("stretch", broken, p6="def count_letter(word, ch):\n    return 1")
    assert "Problem 6" not in verdict.summary

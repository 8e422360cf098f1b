"""The examples of partial credit that docs/checker.md gives."""

import pytest

from autograder.feedback.credit import credit_for
from tests.checker.answers import marking_of, verdict_on
from tests.support import solutions

SIMPLE_RULE = solutions()["p2"]
FOUR_TILES = SIMPLE_RULE.replace("range(len(guess))", "range(4)")


@pytest.mark.parametrize(
    ("problem", "source", "expected"),
    [
        ("p3", "is_win = lambda scored: scored[0] == CORRECT", "0%"),
        ("p3", "is_win = lambda scored: scored[:4] == [CORRECT] * 4", "32%"),
        ("p3", "is_win = lambda scored: False", "0%"),
        ("p2", FOUR_TILES, "77%"),
        ("stretch", SIMPLE_RULE, "0%"),
    ],
)
def test_the_rule_gives_its_share_and_explains_it(problem, source, expected):
    share, reason = credit_for(verdict_on(problem, source))
    assert f"{share:.0%}" == expected
    assert f" {expected}" in reason


@pytest.mark.parametrize(
    "stretch",
    [
        "def score_guess(target, guess):\n    return [ABSENT] * 5",
        SIMPLE_RULE.replace("elif ", "elif i > 0 and "),
    ],
)
def test_a_failed_stretch_leaves_the_credit_for_problem_2_as_it_is(stretch):
    beside = marking_of(("p2", FOUR_TILES), ("stretch", stretch)).verdicts
    assert not beside["stretch"].passed
    assert credit_for(beside["p2"]) == credit_for(verdict_on("p2", FOUR_TILES))

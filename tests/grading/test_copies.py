"""Which groups are listed as alike, and why."""

import pytest

from autograder.grading.copies import find_copies
from autograder.grading.likeness import shared_lines
from autograder.grading.records import Answer, Work
from tests.grading.copied_class import copied_class, pairs_in
from tests.grading.helpers import RIGHT
from wordle_lab.labs import open_lab

COMMENTS = "# walk along the word like a tiny train\n# and toot whenever our letter goes by\n"
ODD = """def count_letter(word, ch):
    {0}, {1} = [], list(word)[::-1]
    while len({1}) != 0 and True:
        {0}.insert(0, 1 if ord({1}.pop()) - ord(ch) == 0 else -1)
    return ({0}.count(1) * 2 + 0) // 2 if {0} else int("0")"""


def groups(answers):
    """The reasons by group, given each student's answers."""
    works = [
        Work(name, name, "wordle", {key: _answer(own.get(key, "")) for key in RIGHT})
        for name, own in answers.items()
    ]
    return {frozenset(slugs): why for slugs, why in find_copies(works, open_lab("wordle"))}


def _answer(code):
    is_blank = not code or "# Replace the next line" in code
    return Answer("missing" if is_blank else "passed", 0, "", "", code=code)


def usual_class():
    return {f"s{number}": RIGHT for number in range(20)}


def test_planted_copies_are_found():
    notebooks, planted = copied_class(300, 20, seed=100)
    answers = {
        name: {cell["id"].removesuffix("-answer"): "".join(cell["source"]) for cell in own["cells"]}
        for name, own in notebooks.items()
    }
    listed = pairs_in(groups(answers))
    assert len(listed & planted.keys()) >= 18
    assert len(listed - planted.keys()) <= 3


def test_the_usual_answers_are_no_evidence_and_nor_is_giving_up():
    given_up = dict.fromkeys(RIGHT, "def f(x):\n    pass")
    assert groups(usual_class() | {"a": given_up, "b": given_up, "c": {}, "d": {}}) == {}


def test_one_odd_answer_is_enough_whatever_was_renamed():
    odd = {"a": RIGHT | {"p6": ODD.format("x", "y")}, "b": RIGHT | {"p6": ODD.format("u", "v")}}
    why = "Their answers to Problem 6 are the same but for names."
    assert groups(usual_class() | odd) == {frozenset("ab"): why}


def test_rare_comments_are_quoted():
    own = RIGHT | {"p3": f"# all green = hooray\n# don't touch this\n{RIGHT['p3']}"}
    assert "don't touch this" in groups(usual_class() | {"a": own, "b": own})[frozenset("ab")]


@pytest.mark.parametrize("size", [2, 3, 4, 12, 60])
def test_a_pasted_answer_is_one_group_of_any_size(size):
    pasted = {f"c{n}": RIGHT | {"p6": COMMENTS + RIGHT["p6"]} for n in range(size)}
    assert groups(usual_class() | pasted) == {
        frozenset(pasted): "Their answers to Problem 6 are identical. They share the words "
        '"walk along the word like a tiny train" and "and toot whenever our letter goes by".'
    }


def test_an_odd_answer_spreads_under_new_names():
    odd = {f"c{n}": RIGHT | {"p6": ODD.format(f"x{n}", f"y{n}")} for n in range(5)}
    why = "Their answers to Problem 6 are the same but for names."
    assert groups(usual_class() | odd) == {frozenset(odd): why}


def test_the_labs_own_comments_are_no_evidence():
    stubs = {each.id: each.stub.rsplit("\n", 2)[0] for each in open_lab("wordle").problems}
    kept = {key: f"{stubs[key]}\n    return 1" for key in RIGHT}
    bare = {key: f"{stubs[key].splitlines()[0]}\n    return 1" for key in RIGHT}
    assert groups({f"s{n}": kept if n % 2 else bare for n in range(20)}) == {}


def test_the_list_has_no_end():
    def answers(number):
        return {"p3": f"# pair {number} wrote this very long remark about winning a game\nx = 1"}

    assert len(groups({f"s{n}": answers(n // 2) for n in range(620)})) == 310


def test_shared_lines_are_found_whatever_the_names():
    one = COMMENTS + ODD.format("x", "y")
    other = f"import this\n# mine alone\n{ODD.format('u', 'v')}\n{COMMENTS}"
    assert shared_lines([one, other, "print(1)"]) == [{*range(1, 8)}, {*range(3, 10)}, set()]

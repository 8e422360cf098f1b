"""Each kind of exercise, on the warm-up lab."""

import re

import pytest

from autograder.feedback.wording import verdict_text
from autograder.pages import verdict_html
from tests.checker.answers import verdict_on
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

WARMUP = open_lab("warmup")
GAME_TALK = re.compile(r"\b(game|tiles?|guess|board|panel|green|yellow)\b", re.IGNORECASE)
RIGHT = [
    ("p1", "count = sum(ch in 'aeiou' for ch in word)\n    return count"),
    ("p2", "return sum(n / len(numbers) for n in numbers)"),
    ("p3", "return {item: items.count(item) for item in reversed(items)}"),
    ("p3", "import collections\n    return collections.Counter(items)"),
    ("p4", "for n in range(height):\n        print('*' * (n + 1), ' ')"),
    ("p5", "shopping += [item] * (item not in shopping)"),
    ("p7", "print('working')\n    return set(first) & set(second)"),
]
WRONG = [
    ("p1", "return sum(map(word.count, 'aeiou'))", "banned-call", "`count`"),
    ("p1", "print(sum(ch in 'aeiou' for ch in word))", "print-for-return", "printed"),
    ("p2", "numbers.sort()\n    return sum(numbers) / len(numbers) + 0.01", None, "should give"),
    (
        "p2",
        "n = len(numbers)\n    numbers.append(0)\n    return sum(numbers) / n",
        "changes-arguments",
        "left numbers as",
    ),
    ("p3", "return {item: 1 for item in items}", "counts-stay-at-one", "should give"),
    (
        "p4",
        "return '\\n'.join('*' * (n + 1) for n in range(height))",
        "return-for-print",
        "should print",
    ),
    ("p5", "return", "argument-left-unchanged", "should leave shopping as"),
    ("p5", "shopping = shopping + [item]", "argument-left-unchanged", "should leave shopping as"),
    ("p6", "return hours * 60 + minutes", "nothing-raised", "ValueError"),
    ("p7", "return list(set(first) & set(second))", None, "a set"),
]


def verdict_on_body(problem_id, body, lab=WARMUP):
    heading = WARMUP.problem(problem_id).stub.partition("\n")[0]
    return verdict_on(problem_id, f"{heading}\n    {body}", lab)


@pytest.mark.parametrize(("problem_id", "body"), RIGHT)
def test_a_right_answer_passes(problem_id, body):
    verdict = verdict_on_body(problem_id, body)
    assert verdict.passed, verdict_text(verdict)


@pytest.mark.parametrize(("problem_id", "body", "mistake", "words"), WRONG)
def test_a_wrong_answer_is_explained_with_no_talk_of_a_game(problem_id, body, mistake, words):
    verdict = verdict_on_body(problem_id, body)
    assert verdict.status == "failed"
    assert mistake is None or verdict.diagnosis.id == mistake
    assert words in verdict_text(verdict)
    assert not GAME_TALK.search(verdict_text(verdict) + verdict_html(verdict))


def test_the_notebook_has_no_talk_of_a_game():
    assert GAME_TALK.findall(notebook_text(WARMUP)) == []


def test_another_type_of_exception_is_wrong():
    source = WARMUP.problem("p6").solution.replace("ValueError", "TypeError")
    verdict = verdict_on("p6", source, WARMUP)
    assert not verdict.passed
    assert "ValueError" in verdict_text(verdict)


def test_secret_cases_count_only_when_grading_and_stay_secret():
    body = "return sum(ch in 'aeiouy' for ch in word)"
    assert verdict_on_body("p1", body, WARMUP.public()).passed
    verdict = verdict_on_body("p1", body)
    assert "rhythm" in verdict_text(verdict)
    assert "rhythm" not in repr(verdict.concealed())
    assert "rhythm" not in repr(WARMUP.public())

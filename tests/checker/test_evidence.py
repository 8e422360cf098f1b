"""A mistake is named only when the evidence shows it, with the student's own values, and once."""

import pytest

from autograder.feedback.explain import explain
from autograder.feedback.wording import verdict_text
from autograder.pages import verdict_html
from tests.checker.answers import verdict_on
from tests.checker.small_labs import judge, small_lab
from tests.lab.test_exercises import verdict_on_body

COUNTS = "counts = []\n    for item in items:\n        {}\n    return counts"


@pytest.mark.parametrize(
    ("problem_id", "body", "mistake", "words"),
    [
        (
            "p6",
            "if hours < 0 or not 0 <= minutes < 60:\n        print('That is not a time')\n"
            "    else:\n        return hours * 60 + minutes",
            "nothing-raised",
            "should raise ValueError",
        ),
        ("p3", COUNTS.format("counts[item] += 1"), "list-for-dictionary", "`counts` is `[]`"),
        ("p3", COUNTS.format("counts[item] = 1"), "list-for-dictionary", "for `'tea'` in it"),
        ("p3", COUNTS.format("counts[items[item]] = 1"), "item-as-position", "`items` is"),
        ("p2", "sum = sum(numbers)\n    return sum / len(numbers)", "hides-a-function", ""),
        ("p2", "len = 0\n    return sum(numbers) / len(numbers)", "hides-a-function", "`len` is"),
        ("p2", "for n in numbers:\n        sum += n", "unset-variable", ""),
        ("p5", "if item not in shopping:\n        shopping.append", "uncalled-method", ""),
        ("p5", "shopping = shopping + [item]", "argument-left-unchanged", "`=` only points"),
        ("p5", "if item in shopping:\n        return", "argument-left-unchanged", "Which line"),
        ("p2", "if numbers:\n        pass\n    else if 1:\n        pass", None, "`elif`"),
        ("p2", "if numbers:\n        pass\n    else 1 > 2:\n        pass", None, "takes no test"),
        ("p2", "if numbers\n        pass", None, "must end with a colon"),
        (
            "p2",
            "out = []\n    for n in numbers:\n        out += n",
            "adds-an-item-with-plus",
            "`out` is `[]` and `n` is `5`",
        ),
        ("p2", "for n in len(numbers):\n        pass", "range-mix-up", ""),
        ("p2", "return sum(len(numbers))", None, "as if it were a list"),
        ("p2", "return numbers[len(numbers) / 2]", None, "`//`"),
        (
            "p2",
            "lst = []\n    return lst[0]",
            "index-past-the-end",
            "`lst` is `[]`, and you asked for position 0.",
        ),
        ("p1", "return true", "lower-case-constant", "start with a capital"),
    ],
)
def test_the_verdict_names_the_real_fault(problem_id, body, mistake, words):
    verdict = verdict_on_body(problem_id, body)
    assert (verdict.diagnosis and verdict.diagnosis.id) == mistake, verdict_text(verdict)
    assert words in verdict_text(verdict)
    if verdict.fault and mistake:
        assert explain(verdict.fault) not in verdict_text(verdict)
        assert verdict_html(verdict).count("<p") <= 5


@pytest.mark.parametrize(
    ("position", "mistake"),
    [
        ("randrange(3)", "fixed-length"),
        ("randint(0, 4)", "fixed-length"),
        ("randint(0, 4614)", "fixed-length"),
        ("randint(0, len(words))", "random-past-the-end"),
        ("randint(1, len(words))", "random-past-the-end"),
    ],
)
def test_a_fixed_number_is_told_from_one_too_many(position, mistake):
    source = f"import random\nrandom_target = lambda words: words[random.{position}]"
    assert verdict_on("p1", source).diagnosis.id == mistake


def test_a_list_that_holds_itself_is_a_wrong_value_and_no_endless_loop(either_runner):
    body = "out = []\n    for _ in range(9):\n        out.append(out)\n    return out"
    verdict = verdict_on("p2", f"def score_guess(guess, target):\n    {body}")
    assert verdict.status == "failed"
    assert "[...]" in verdict_text(verdict)


def test_an_endless_loop_shows_the_first_lines_that_it_printed(either_runner):
    verdict = verdict_on_body("p4", "while height:\n        print('*')")
    printed = verdict.call.rows[0]
    assert (verdict.status, printed.label, printed.text) == ("timeout", "printed", "*\n" * 8 + "…")


@pytest.mark.parametrize(
    ("right", "wrong", "difference"),
    [
        ("[[0, 0], [0, 0], [0, x]]", "[[0, 0], [0, 0], [0, 0.5]]", "At `[2][1]` it has `0.5`, not"),
        ("{'a': [x]}", "{'a': [x, x]}", 'At `["a"]` it has 2 items instead of 1.'),
        ("round(x, 2)", "round(x)", ""),
        ("(x, 1)", "[x, 1]", "It gave a list, where a tuple is needed."),
    ],
)
def test_the_difference_is_placed_exactly(right, wrong, difference, tmp_path):
    lab = small_lab(tmp_path, f"def f(x):\n    return {right}", "[(3.14159,)]")
    found = judge(lab, f"f = lambda x: {wrong}").call.difference
    assert found.startswith(difference)
    assert bool(found) == bool(difference)

"""Finding the line at fault, and naming causes from the run."""

from contextlib import closing

import pytest

from autograder.feedback.wording import verdict_text
from autograder.lines.search import can_look, find_mend
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.running.local import LocalRunner
from autograder.running.requests import Call, Snippet
from tests.checker.answers import start
from tests.checker.small_labs import judge, small_lab, write_lab
from wordle_lab.labs import open_lab

POSITION = """\
def position(x, numbers):
    for i in range(len(numbers)):
        if x <= numbers[i]:
            return i
    return len(numbers)"""
CASES = "[(4, [1, 5, 9]), (5, [1, 5, 9]), (20, [1, 5]), (0, [1, 5]), (9, [1, 5, 7, 9]), (3, [])]"
STRICT = POSITION.replace("<=", "<")
TOUR, WARM_UP = open_lab("tour"), open_lab("warmup")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    secret = "secret_cases = lambda: [(777, [1, 777, 777])]"
    return small_lab(tmp_path_factory.mktemp("lab"), POSITION, CASES, secret)


def mend_of(lab, source, problem_id="p1", start=start, above=()):
    problem = lab.problem(problem_id)
    cells = [*above, Cell(problem.answer_id, source)]
    checked = check_notebook(lab, cells, start, problems=[problem])
    assert not checked.verdicts[problem_id].passed
    return find_mend(problem, checked.verdicts[problem_id], checked.readings[problem_id])


@pytest.mark.parametrize("runner", [start, LocalRunner])
@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("<=", "<", 3, "when the two are equal"),
        ("range(", "range(1, ", 2, "the first and the last"),
        ("return i", "return x", 4, "each name"),
        ("return i", "print(i)", 4, "get back"),
        ("    return len", "        return len", 5, "indentation"),
        ("\n    return len(numbers)", "", 2, "get back"),
        ("    for", "    if x < numbers[0]:\n        return 0\n    for", 2, "empty"),
    ],
)
def test_a_slip_is_found_on_its_line(lab, runner, old, new, line, words):
    source = POSITION.replace(old, new)
    mend = mend_of(lab, source, start=runner)
    assert (mend.number, mend.text) == (line, source.split("\n")[line - 1])
    assert words in mend.question


def test_two_slips_and_a_helper_in_another_cell(lab):
    helper = Cell("mine", "# größer\n\ndef fits(x, y):\n    return x < y")
    source = POSITION.replace("x <= numbers[i]", "fits(x, numbers[i])")
    mend = mend_of(lab, source, above=[helper])
    assert (mend.cell, mend.number) == ("mine", 4)
    mend = mend_of(lab, STRICT.replace("return len(numbers)", "return 0"))
    assert "more to mend" in mend.question
    assert "+        if x <= numbers[i]:" in mend.diff
    assert "+    return len(numbers)" in mend.diff


@pytest.mark.parametrize("lab", [TOUR, TOUR.public()], ids=["whole", "handout"])
@pytest.mark.parametrize(
    ("problem", "old", "new", "line"),
    [
        ("p1", "- loaves", "+ loaves", 3),
        ("p2", "total +=", "total =", 5),
        ("p3", "n > self", "n >= self", 11),
        ("p4", "> 0", ">= 0", 3),
        ("p6", "[1]", "[0]", 7),
        ("p7", "total += item", "total = item", 8),
    ],
)
def test_every_kind_of_exercise(lab, problem, old, new, line):
    assert mend_of(lab, TOUR.problem(problem).solution.replace(old, new), problem).number == line


def test_code_that_passes_when_it_is_run_again_gets_no_line(lab):
    problem = lab.problem("p1")
    wrong, right = (check_notebook(lab, [Cell("", each)], start) for each in (STRICT, POSITION))
    assert find_mend(problem, wrong.verdicts["p1"], right.readings["p1"]) is None


def test_a_syntax_error_offers_no_search(lab):
    assert not can_look(judge(lab, POSITION.replace(":", "", 1)))


def test_too_few_cases_give_no_line(tmp_path):
    assert mend_of(small_lab(tmp_path, POSITION, "[(5, [1, 5]), (0, [1])]"), STRICT) is None


def test_an_edit_that_leaves_a_gap_between_the_cases_gives_no_line(lab):
    source = """\
def position(x, numbers):
    if not numbers or x < numbers[0]:
        return 0
    for i in range(1, len(numbers)):
        if numbers[i - 1] < x <= numbers[i]:
            return i
    if x > numbers[-1]:
        return 0"""  # it gives None when x is the first number, which no case tries
    assert mend_of(lab, source.replace("x < numbers[0]", "x <= numbers[0]")).number == 8
    assert mend_of(lab, source) is None


def test_the_search_meets_no_secret_case_and_sends_no_expected_value(tmp_path):
    secret = "secret_cases = lambda: [(777,)]"
    lab = small_lab(tmp_path, "def f(n):\n    return n * n", "[(351,), (2,), (3,), (4,)]", secret)
    sent = []

    class Spy(LocalRunner):
        def run(self, request):
            sent.append(request)
            return super().run(request)

    assert mend_of(lab, "def f(n):\n    return n + n", start=Spy).number == 2
    assert not any(each.secret for each in sent if isinstance(each, Call))
    assert str(351 * 351) not in repr(sent)
    assert mend_of(lab, "def f(n):\n    return n * n - (n == 777)") is None


def test_a_banned_word_is_its_own_line_and_no_edit_brings_one_in(tmp_path):
    cases = "[([3, 1],), ([2, 9, 4],), ([5],), ([7, 8],)]"
    lab = small_lab(tmp_path, "def top(a):\n    return sorted(a)[-1]", cases, 'banned = ["max"]')
    assert mend_of(lab, "def top(a):\n    # no max\n    return max(a)").number == 3
    assert mend_of(lab, "def top(a):\n    return min(a)") is None


def test_a_variant_whose_value_is_too_large_to_send_is_stopped(lab):
    source = "def position(x, a):\n    for i in range(12):\n        a = [a] * 9\n    return a"
    with closing(LocalRunner(lab.given)) as runner:
        variant = (Snippet(source, 1, source),)
        request = Call("position", lab.cases(lab.problem("p1").rounds[0]), variants=(variant,))
        assert "Timeout" in runner.run(request).texts[0]


def test_the_same_edit_is_alike_whatever_the_names(lab):
    renamed = STRICT.replace("numbers", "seq").replace("x < ", "x<")
    assert mend_of(lab, STRICT).likeness == mend_of(lab, renamed).likeness
    assert mend_of(lab, STRICT).likeness != mend_of(lab, POSITION.replace("<=", ">=")).likeness


VOWELS = "def count_vowels(word):\n    total = 0\n    for ch in word:\n"
COUNT = "        if ch in 'aeiou':\n            total += 1\n"


@pytest.mark.parametrize(
    ("body", "mistake", "words"),
    [
        (f"{COUNT}        return total", "return-in-loop", "line 6, `return total`"),
        (f"        total = 0\n{COUNT}    return total", "reset-in-loop", "had got to `1`"),
        (f"{COUNT.replace('+=', '+')}    return total", "result-thrown-away", "`total + 1`"),
        (f"{COUNT}    if total > 1:\n        return total", "missing-return", "ran out of code"),
        (f"{COUNT}    return total + 0 * len(ch)", "only-empty-fails", "`word` is empty"),
    ],
)
def test_the_run_names_a_cause(body, mistake, words):
    verdict = judge(WARM_UP, VOWELS + body)
    assert verdict.diagnosis.id == mistake
    assert words in verdict_text(verdict)


ODD = "def odd(a):\n    return [n for n in a if n % 2]"
SKIPS = (
    "def odd(a):\n    b = a[:]\n    for n in b:\n        if n % 2 < 1:\n            b.remove(n)\n"
)


def test_a_list_that_changes_under_its_loop(tmp_path):
    verdict = judge(small_lab(tmp_path, ODD, "[([1],), ([2, 4, 5],)]"), f"{SKIPS}    return b")
    assert "line 5, `b.remove(n)`, turned `b` from `[2, 4, 5]` into" in verdict.diagnosis.question
    assert verdict.also_fits == ""


def test_no_cause_quotes_a_secret_run_or_a_line_that_the_lab_withholds(tmp_path):
    secret = small_lab(tmp_path / "a", ODD, "[([1],)]", "secret_cases = lambda: [([2, 4, 5],)]")
    assert judge(secret, f"{SKIPS}    return b").diagnosis is None
    problem = ODD, "cases = lambda: [([2, 4, 5],)]"
    withheld = open_lab(write_lab(tmp_path / "b", "find_lines = false", p1=problem))
    diagnosis = judge(withheld, f"{SKIPS}    return b").diagnosis
    assert diagnosis.id == "list-changed-in-loop"
    assert "remove" not in diagnosis.question


def test_an_error_on_every_call_is_not_taken_for_swapped_arguments(lab):
    source = POSITION.replace("range(len(numbers))", "len(numbers)")
    assert judge(lab, source).diagnosis.id == "range-mix-up"

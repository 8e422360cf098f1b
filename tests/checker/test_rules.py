"""What an answer must do beyond giving the right value, and what counts as the right value."""

import pytest

from autograder.feedback.wording import verdict_text
from tests.checker.answers import marking_of
from tests.checker.small_labs import judge, small_lab, write_lab
from wordle_lab.cli import main
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

LISTS = "[([3, 1, 2],), ([5],), ([2, 9],)]"
EMPTIES = "def top(lst):\n    best = max(lst)\n    lst.clear()\n    return best"
LEAVES = "def top(lst):\n    return max(lst)"
TALKS = "def top(lst):\n    print('looking')\n    return max(lst)"
WRONG = "def top(lst):\n    return min(lst)"
BY_HAND = (
    "def top(lst):\n    return lst[0] if len(lst) == 1 else max(lst[0], top(lst[1:]))  # for all"
)


def verify(folder, capsys):
    return main(["verify", str(folder)]), capsys.readouterr().out


@pytest.mark.parametrize(("solution", "rule"), [(EMPTIES, "changes"), (TALKS, "prints")])
def test_an_effect_that_may_be_an_accident_is_asked_about(solution, rule, tmp_path, capsys):
    lab = small_lab(tmp_path, solution, LISTS)
    status, said = verify(tmp_path, capsys)
    assert (status, f'`{rule} = "any"`' in said) == (1, True)
    verdicts = [judge(lab, each) for each in (solution, LEAVES, WRONG)]
    assert [each.passed for each in verdicts] == [True, True, False]
    assert [rule in each.held for each in verdicts] == [False, True, False]
    assert "is checked" not in notebook_text(lab)


@pytest.mark.parametrize(
    ("solution", "checks", "passing", "stated"),
    [
        (LEAVES, "", [LEAVES, TALKS], "Don't change `lst`."),
        (LEAVES, "changes = 'any'", [EMPTIES, LEAVES, TALKS], ""),
        (EMPTIES, "changes = 'any'", [EMPTIES, LEAVES, TALKS], ""),
        (EMPTIES, "changes = 'same'", [EMPTIES], "What your function does to `lst` is checked."),
        (TALKS, "prints = 'any'\nchanges = 'any'", [EMPTIES, LEAVES, TALKS], ""),
        (TALKS, "prints = 'same'", [TALKS], "What your function prints is checked."),
        (LEAVES, "prints = 'same'", [LEAVES], "Don't print anything."),
    ],
)
def test_only_what_is_stated_is_enforced(solution, checks, passing, stated, tmp_path):
    lab = small_lab(tmp_path, solution, LISTS, f"examples = [([1, 4],)]\n{checks}")
    verdicts = {each: judge(lab, each) for each in (EMPTIES, LEAVES, TALKS)}
    assert [each for each, verdict in verdicts.items() if verdict.passed] == passing
    assert not any(each.held for each in verdicts.values())
    text = notebook_text(lab)
    assert stated in text
    assert stated or not any(
        word in text for word in ("Don't", "is checked", "# changes", "# prints")
    )


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    checks = "banned = ['for', 'while', 'in', 'math', 'sorted', 'heapq.nlargest']"
    return small_lab(tmp_path_factory.mktemp("lab"), LEAVES, LISTS, checks)


@pytest.mark.parametrize(
    ("cells", "word"),
    [
        (["def top(lst):\n    for n in [0]:\n        return max(lst)"], "`for`"),
        (["def top(lst):\n    return max(n for n in lst)"], "`for`"),
        (["def top(lst):\n    return int(f'{max(n for n in lst)}')"], "`for`"),
        (["def go(x):\n    while x:\n        return max(x)", "top = lambda x: go(x)"], "`while`"),
        (["def top(lst):\n    return max(lst) + (0 in lst)"], "`in`"),
        (["import math as m", "top = lambda lst: m.floor(max(lst))"], "`math`"),
        (["from math import *", "top = lambda lst: floor(max(lst))"], "`math`"),
        (["def top(lst):\n    from math import floor\n    return floor(max(lst))"], "`math`"),
        (["import heapq", "top = lambda lst: heapq.nlargest(1, lst)[0]"], "`heapq.nlargest`"),
        (["import math, operator", "top = lambda lst: operator.pos(max(lst))"], ""),
        (["from math import *", LEAVES], ""),
        (["def sorted(x):\n    return max(x) if x else sorted([0])", "top = sorted"], ""),
        ([f"{LEAVES}\nfor case in [[1], [2]]:\n    print(top(sorted(case)))"], ""),
        (["def top(math):\n    'for a while'\n    return max(math)"], ""),
    ],
)
def test_keywords_and_modules_can_be_banned(strict, cells, word):
    verdict = judge(strict, *cells)
    assert verdict.passed != bool(word), verdict_text(verdict)
    assert word in verdict.summary


def test_the_notebook_lists_what_is_banned(strict):
    assert (
        "Return a whole number. Don't use `for`, `while`, `in`, `math`, `sorted` or `heapq"
        in notebook_text(strict)
    )


def test_an_answer_can_be_made_to_use_recursion_or_an_earlier_answer(tmp_path):
    twice = "def twice(lst):\n    return 2 * top(lst)"
    cases = f"def cases():\n    return {LISTS}"
    problems = {
        "p1": (BY_HAND, f"required = ['recursion']\n{cases}"),
        "p2": (twice, f"required = ['top']\nbanned = ['if']\n{cases}"),
    }
    lab = open_lab(write_lab(tmp_path, **problems))
    right = marking_of(BY_HAND, twice, lab=lab).verdicts
    wrong = marking_of(LEAVES, twice.replace("top", "max"), lab=lab).verdicts
    assert [each.passed for each in right.values()] == [True, True]
    assert [each.diagnosis.id for each in wrong.values()] == ["lacks-what-is-required"] * 2


def test_verify_refuses_a_ban_that_matches_nothing_or_that_the_solution_breaks(tmp_path, capsys):
    fine = ["while", "sqrt", "Counter", "math", "list.sort()", "most_common", "recursion"]
    small_lab(tmp_path, LEAVES, LISTS, f"banned = {[*fine, 'sortd', 'for loops', '+', 'max']}")
    status, said = verify(tmp_path, capsys)
    assert (status, said.count("can match nothing")) == (1, 3)
    assert "checks.py, line 1: 'sortd'" in said
    assert "uses `max`" in said


@pytest.mark.parametrize(
    ("right", "others"),
    [
        (
            "{frozenset({n, 1}), frozenset({2})}",
            ["{frozenset({n})}", "{frozenset({n, 1}), frozenset({3})}", "{(n, 1), (2,)}"],
        ),
        ("{frozenset({n}): 1}", ["{frozenset({0}): 1}", "object()"]),
        ("(n, 1)", ["[n, 1]"]),
        ("[(n, 1)]", ["[[n, 1]]"]),
    ],
)
def test_values_are_compared_in_full(right, others, tmp_path):
    lab = small_lab(tmp_path, f"def f(n):\n    return {right}", "[(7,), (8,)]")
    passed = [judge(lab, f"f = lambda n: {each}").passed for each in [right, *others]]
    assert passed == [True] + [False] * len(others)


@pytest.mark.parametrize(
    ("wanted", "raised", "passes"),
    [
        ("ValueError", "type('NoGood', (ValueError,), {})", True),
        ("LookupError", "KeyError", True),
        ("KeyError", "LookupError", False),
        ("Exception", "ValueError", True),
        ("Exception", "Exeption", False),
        ("RuntimeError", "NotImplementedError", False),
    ],
)
def test_a_subclass_of_the_exception_passes_but_no_slip_does(wanted, raised, passes, tmp_path):
    source = "def f(n):\n    if n < 0:\n        raise {}\n    return n"
    lab = small_lab(tmp_path, source.format(wanted), "[(1,), (-1,)]")
    assert judge(lab, source.format(raised)).passed == passes
    assert f"Some calls must raise `{wanted}`." in notebook_text(lab)

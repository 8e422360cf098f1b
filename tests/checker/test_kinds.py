"""Each kind of exercise, on the tour and on small labs: its verdicts, and its accidents."""

import json
from dataclasses import replace

import pytest

from autograder.documents import read_document
from autograder.errors import InputError
from autograder.feedback.credit import credit_for
from autograder.feedback.wording import verdict_text
from autograder.lab.stored import restore_lab, store_lab
from autograder.notebook.cells import Cell
from autograder.notebook.checking import Notebook, check_notebook, record_steps
from autograder.notebook.loaded import Setting
from autograder.pages import verdict_html
from tests.checker.answers import marking_of, start
from tests.checker.small_labs import judge, small_lab, write_lab
from tests.support import notebook_with, solutions
from wordle_lab.cli import main
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

TOUR = open_lab("tour")
SOLVED = solutions("tour")
TILL = """\
def main():
    prices = []
    while True:
        print("Next?", end=" ")
        typed = input()
        if typed == "done":
            print(f"Total: {sum(prices)}")
            exit()
        try:
            prices.append(int(typed.replace("-", "x")))
        except:
            print("Not a price")
main()
raise NotImplementedError"""
OTHER_RIGHT = {
    "p1": "loaves, price = 1, 9\nbill = price * loaves - loaves // 5 * price\nprint(bill)",
    "p2": TILL,
    "p3": SOLVED["p3"].replace("ValueError(", "Empty(") + "\nclass Empty(ValueError): pass",
    "p4": "def batches(r, n):\n    yield from [n] * (r // n) + [r % n] * bool(r % n)",
    "p5": "def shares(t):\n    return np.array([[x / sum(row) for x in row] for row in t])",
    "p6": "def loaves_ordered(p):\n    return sum(map(int, open(p).read().split()[1::2]))\n"
    "print(loaves_ordered('mine.txt'))",
    "p7": "def unpack(b):\n    return b if type(b) is int else sum(unpack(each) for each in b)",
}
WRONG = [
    ("p1", "bill = 35.0", None, "With price = 3.0\n"),
    ("p1", "price = 2\nloaves = 3\nbill = price * loaves", "nothing-is-free", "something else"),
    ("p1", "price = 2\nloaves = 3\nbill = prise * loaves", "unknown-name", "Line 3"),
    ("p2", ("total +=", "total ="), "keeps-only-the-last-price", "first differ on line 6"),
    ("p2", ("Total:", "total:"), None, "only in capitals or in spaces"),
    ("p2", ('!= "done"', '!= "Done"'), "asks-too-often", "Price: done\nNot a price"),
    ("p2", ('    answer = input("Price: ")\n', ""), "endless-loop", "didn't finish"),
    ("p2", "print('Total:', 0)", None, "On line 1, it should ask for input."),
    ("p3", ("count += n", "count = n"), None, ">>> shelf.bake(3)\n>>> shelf.count\n"),
    ("p3", ("bake(self, n)", "bake(n)"), "method-without-self", ">>> shelf.bake(2)\n"),
    ("p3", ("raise ValueError", "print"), "nothing-raised", "should raise ValueError"),
    ("p3", ("class Shelf", "class shelf"), None, "Your class is called `shelf`"),
    ("p4", ("yield", "return"), None, "'int' object is not iterable"),
    ("p5", (", keepdims=True", ""), None, "could not be broadcast"),
    ("p5", ("axis=1", "axis=0"), None, "At `[0, 0]` it has"),
    ("p5", "def shares(t):\n    t[0] = 1\n    return t", "changes-arguments", "left table as"),
    ("p6", ("if line.strip()", "if line"), "index-past-the-end", "The file book.txt:\ninn 14"),
    ("p7", "unpack = lambda box: 0", "lacks-what-is-required", "doesn't use recursion"),
]


def cells_of(answers, lab="tour"):
    return list(read_document("a.ipynb", json.dumps(notebook_with(answers, lab)).encode()).cells)


def verdict_in(cells, key, lab=TOUR):
    return check_notebook(lab, cells, start, problems=[lab.problem(key)]).verdicts[key]


def statuses(cells):
    return {key: each.status for key, each in check_notebook(TOUR, cells, start).verdicts.items()}


ALL_PASS = dict.fromkeys(SOLVED, "passed") | {"p8": "missing"}


@pytest.mark.parametrize("answers", [SOLVED, OTHER_RIGHT], ids=["solution", "another"])
def test_right_answers_pass(answers, either_runner):
    assert statuses(cells_of(answers)) == ALL_PASS


def test_a_blank_notebook_has_nothing_written():
    assert set(statuses(cells_of({})).values()) == {"missing"}


@pytest.mark.parametrize(("key", "answer", "mistake", "words"), WRONG)
def test_a_wrong_answer_is_explained(key, answer, mistake, words):
    source = answer if isinstance(answer, str) else SOLVED[key].replace(*answer)
    verdict = verdict_in(cells_of({key: source}), key)
    assert (verdict.passed, verdict.held) == (False, "")
    assert (verdict.diagnosis and verdict.diagnosis.id) == mistake, verdict_text(verdict)
    assert words in verdict_text(verdict)


def test_the_first_difference_of_two_dialogues_is_marked():
    source = SOLVED["p2"].replace("total = 0", "total = 1").replace("Price: ", "<b>? ")
    html = verdict_html(verdict_in(cells_of({"p2": source}), "p2"))
    assert "&lt;b&gt;? <kbd>done</kbd>\n<mark>Total: 1</mark>" in html
    assert "Price: <kbd>done</kbd>\n<mark>Total: 0</mark>" in html


def without_ids(cells):
    return [replace(cell, id="") for cell in cells]


def moved(cells):
    """Each answer is in a new cell at the top or below its Check, and its own is untouched."""
    blank = {cell.id: cell for cell in cells_of({})}
    for cell in cells:
        yield blank[cell.id]
        if (key := cell.id.removesuffix("-check")) in SOLVED:
            yield Cell(f"new-{key}", SOLVED[key])


def split(cells):
    for cell in cells:
        if cell.id in ("p1-answer", "p2-answer"):
            first, rest = cell.source.split("\n", 1)
            yield from (replace(cell, source=first), Cell("new", rest))
        else:
            yield cell


def with_scratch(cells):
    scratch = ["bill = total = answer = 0", "name = input()", "sales[:] = 1", "print(1 / 0)"]
    return [*cells, *(Cell(f"new-{i}", each) for i, each in enumerate(scratch))]


def as_markdown(cells):
    return [replace(c, kind="markdown") if c.id in ("p1-answer", "p2-answer") else c for c in cells]


def as_a_script(cells):
    return [
        Cell("", cell.source)
        for cell in cells
        if "wordle_lab" not in cell.source and cell.kind == "code"
    ]


@pytest.mark.parametrize(
    "accident", [without_ids, moved, split, with_scratch, as_markdown, as_a_script]
)
def test_accidents_cost_nothing(accident):
    found = statuses(list(accident(cells_of(SOLVED))))
    assert {**found, "p8": "missing"} == ALL_PASS


def test_a_program_that_cannot_be_found_is_held_and_not_zero():
    cells = as_a_script(cells_of(SOLVED | {"p2": "print('Total:', input())"}))
    assert verdict_in(cells, "p2").held


@pytest.mark.parametrize("key", ["p2", "p3"])
def test_any_kind_can_be_stepped_through(key):
    source = SOLVED[key].replace("+=", "=")
    problem = TOUR.public().problem(key)
    notebook = Notebook(TOUR.public(), [Cell(problem.answer_id, source)], Setting(start), [problem])
    steps = record_steps(problem, notebook.check(problem))["steps"]
    assert any(each["variables"].get("total") == "7" or "count=2" in str(each) for each in steps)


def test_partial_credit_counts_the_steps_that_show_something():
    source = SOLVED["p3"].replace("n > self", "n > 1 + self")
    assert 0 < credit_for(verdict_in(cells_of({"p3": source}), "p3"))[0] < 1


def test_open_ended_code_is_left_to_a_person():
    checked = check_notebook(TOUR, cells_of({"p8": "print('#' * 3)"}), start)
    assert (checked.verdicts["p8"].status, checked.code["p8"]) == ("unmarked", "print('#' * 3)")


@pytest.mark.parametrize(
    ("right", "near", "far"),
    [
        ("1234.56789", "1234.56789 + 1e-9", "1234.58"),
        ("[0.1 + 0.2, 12.5, 'sesame']", "(0.3, 12.5, 'sesame')", "[0.3, 12.5, 'rye']"),
        ("987654", "987654", "987654.0"),
    ],
)
def test_a_hidden_value_is_not_in_the_handout_and_not_in_a_verdict(right, near, far, tmp_path):
    full = small_lab(tmp_path, f"x = {right}", "['x']", "hide_expected = True")
    public = restore_lab(store_lab(full.public()))
    secret = right.strip("[]'").split("'")[-1]
    assert secret not in repr(public.problems)
    for lab in full, public:
        assert judge(lab, f"x = {near}").passed
        verdict = judge(lab, f"x = {far}")
        assert not verdict.passed
        assert "should give something else" in verdict_text(verdict)


def test_a_name_that_a_later_problem_uses_again_is_judged_where_it_stands(tmp_path):
    checks = "cases = lambda: ['x']"
    problems = {
        "p1": ("x = [1]", checks),
        "p2": ("x = x + [2]", checks),
        "p3": ("y = len(x)", checks.replace("x", "y")),
    }
    lab = open_lab(write_lab(tmp_path, **problems))

    def told(*answers):
        answers = zip(problems, answers, strict=True)
        return list(marking_of(*answers, lab=lab).verdicts.values())

    assert all(each.passed for each in told("x = [1]", "x.append(2)", "y = len(x)"))
    assert [each.status for each in told("x = [1]", "x = ...", "y = 2")] == [
        "passed",
        "missing",
        "passed",
    ]
    assert "uses `x` from Problem" in told("x = [1, 1]", "x = x + [2]", "y = len(x)")[2].summary


def test_parts_earn_their_own_points(tmp_path):
    parts = "[{'points': 1, 'cases': ['low(1)']}, {'points': 3, 'secret_cases': ['high(1)']}]"
    solution = "def low(n):\n    return n - 1\ndef high(n):\n    return n + 1"
    lab = open_lab(write_lab(tmp_path, p1=(solution, f"parts = {parts}")))
    low, high = "low = lambda n: n - 1", "high = lambda n: n + 1"
    assert [judge(lab, each).share for each in (low, high)] == [0.25, 0.75]
    assert judge(lab, f"{low}\n{high}").passed
    assert judge(lab.public(), low).passed


def test_check_claims_nothing_of_a_problem_with_only_secret_cases(tmp_path):
    lab = open_lab(write_lab(tmp_path, p1=("x = 1", "secret_cases = lambda: ['x']")))
    assert [judge(each, "x = 2").status for each in (lab, lab.public())] == ["failed", "unmarked"]
    assert judge(lab.public(), "x = ...").status == "missing"


@pytest.mark.parametrize(
    ("right", "same", "other"),
    [
        ("b'a', range(3), 1j", "bytes([97]), range(0, 3), 1j + 1e-12", "b'a', [0, 1, 2], 1j"),
        ("date(2020, 1, 2)", "date(2020, 1, 1) + timedelta(1)", "'2020-01-02'"),
        ("Fraction(1, 3), Decimal('1.0')", "Fraction(2, 6), Decimal('1.00')", "1 / 3, 1"),
        ("np.arange(3)", "np.array([0.0, 1.0, 2.0])", "np.arange(3).reshape(3, 1)"),
        ("np.array(['a', 'b'])", "np.array(['a', 'b'], object)", "['a', 'b']"),
        ("np.array([np.nan, 0.3])", "np.array([np.nan, 0.1 + 0.2])", "np.array([0, 0.3])"),
        (
            "pd.Series([1, 2], ['a', 'b'])",
            "pd.Series({'a': 1, 'b': 2}, name='n')",
            "pd.Series([1, 2])",
        ),
        (
            "pd.DataFrame({'a': ['x', None], 'b': [0.3, 2]})",
            "pd.DataFrame({'a': pd.Categorical(['x', None]), 'b': [0.1 + 0.2, 2]})",
            "pd.DataFrame({'a': ['x', 'y'], 'b': [0.3, 2]})",
        ),
        ("type('Pet', (), {})()", "type('Pet', (), {'legs': 4})()", "type('Cat', (), {})()"),
        ("int", "type(1)", "float"),
    ],
)
def test_each_kind_of_value_is_compared(right, same, other, values_lab):
    lab, key = values_lab(right)
    found = [
        marking_of(IMPORTS, (key, f"x = {each}"), lab=lab).verdicts[key] for each in (same, other)
    ]
    assert [each.passed for each in found] == [True, False]
    assert verdict_html(found[1])


IMPORTS = (
    "import numpy as np, pandas as pd\nfrom datetime import date, timedelta\n"
    "from decimal import Decimal\nfrom fractions import Fraction"
)


@pytest.fixture(scope="module")
def values_lab(tmp_path_factory, request):
    """One lab holds them all, as pandas is slow to load."""
    [mark] = test_each_kind_of_value_is_compared.pytestmark
    keys = {right: f"p{n}" for n, (right, _, _) in enumerate(mark.args[1])}
    problems = {
        key: (f"{IMPORTS}\nx = {right}", "cases = lambda: ['x']") for right, key in keys.items()
    }
    lab = open_lab(write_lab(tmp_path_factory.mktemp("lab"), "requires = ['pandas']", **problems))
    return lambda right: (replace(lab, problems=[lab.problem(keys[right])]), keys[right])


def test_a_table_goes_in_whole_and_its_wrong_cells_are_marked(tmp_path):
    table = (
        "pd.DataFrame({'n': range(100), 'when': pd.Timestamp(2020, 1, 2)}, "
        "index=pd.Index(map(str, range(100)), name='id'))"
    )
    solution = (
        "def doubled(t):\n"
        "    return t.assign(n=t.n * 2, day=t.when.dt.day).reset_index()[['id', 'n', 'day']]"
    )
    checks = f"import pandas as pd\ncases = lambda: [({table},)]"
    lab = open_lab(write_lab(tmp_path, "requires = ['pandas']", p1=(solution, checks)))
    verdict = judge(lab, solution.replace("t.n * 2", "t.n * 2 + (t.n == 70)"))
    assert "At `.loc[70, 'n']` it has `141`, not `140`." in verdict_text(verdict)
    assert verdict_html(verdict).count("<mark>") == 2
    assert "<mark>141</mark>" in verdict_html(verdict)


def test_a_lab_is_refused_without_its_packages(tmp_path):
    write_lab(tmp_path, "requires = ['not-a-real-package']", p1=("x = 1", "cases = lambda: ['x']"))
    with pytest.raises(InputError, match="pip install not-a-real-package"):
        open_lab(tmp_path)


@pytest.mark.parametrize(
    ("solution", "cases", "words"),
    [
        ("print(input())", "[{}]", "solution.py, line 1: in `The program`, it calls `input()`"),
        ("x = 1", "['y']", "checks.py, line 2: in `y`, NameError"),
        ("x = 1", "['assert x == 2']", "in `assert x == 2`, AssertionError"),
        ("x = 1", "['x +']", "the step `x +` isn't Python"),
        ("x = 1", "[{'inputs': []}]", "slip for `input`"),
        ("x = 1", "[(1,)]", "solution.py has no function"),
        ("y = 2\nx = z", "['x']", "solution.py, line 2: NameError: name 'z'"),
        ("def f(g):\n    return 1", "[(len,)]", "a case holds `<built-in function len>`"),
    ],
)
def test_an_authors_error_names_the_step_or_value(solution, cases, words, tmp_path):
    with pytest.raises(InputError) as raised:
        small_lab(tmp_path, solution, cases)
    assert words in str(raised.value)


def test_verify_finds_what_is_never_tested(tmp_path, capsys):
    solution = (
        "class Pet:\n    def name(self):\n        return 'Rex'\n"
        "    def legs(self):\n        return 4"
    )
    small_lab(tmp_path, solution, "['Pet().name()', 'Pet()']")
    assert main(["verify", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert said.count("Warning:") == 2
    assert "solution.py, line 5: no case ever reaches this line" in said
    assert "`Pet()` gives an object of the class `Pet`" in said


def test_a_message_counts_only_if_the_lab_says_so(tmp_path):
    source = "def f(n):\n    if n:\n        raise ValueError('too big')\n    return n"
    other = source.replace("big", "large")
    assert judge(small_lab(tmp_path, source, "[(0,), (1,)]"), other).passed
    verdict = judge(small_lab(tmp_path, source, "[(0,), (1,)]", "same_message = True"), other)
    assert "raised ValueError: too large, but should raise ValueError: too big" in verdict_text(
        verdict
    )


@pytest.mark.parametrize(
    "slow",
    [
        "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)",
        "def fib(n):\n    i = 0\n    while i < 900_000_000:\n        i += 1",
    ],
)
def test_a_slow_answer_is_not_called_endless(slow, tmp_path):
    solution = "def fib(n):\n    return round(((1 + 5**0.5) / 2) ** n / 5**0.5)"
    verdict = judge(small_lab(tmp_path, solution, "[(5,), (60,)]", "seconds = 0.2"), slow)
    assert (verdict.status, verdict.diagnosis) == ("timeout", None)
    assert "never ends" not in verdict_text(verdict)


def test_the_notebook_shows_each_kind_of_example_and_stub():
    text = "".join(
        line for cell in json.loads(notebook_text(TOUR))["cells"] for line in cell["source"]
    )
    for words in (
        "# with price = 2.0\n# with loaves = 6\nbill\n# gives 10.0",
        "price = 3.5\nloaves = 12\nbill = ...",
        "#   Price: bun\n#   Not a price",
        "    def sell(self, n):\n        # Replace the next line",
        "shares(np.array([[1, 3], [2, 2]]))\n# gives np.array([[0.25, 0.75], [0.5, 0.5]])",
        "Use recursion.",
    ):
        assert words in text

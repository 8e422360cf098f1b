import json
import pickle
import threading
from dataclasses import replace
from enum import Enum, IntEnum
from itertools import product

import pytest

from autograder.exercises.given import QuickTuple
from autograder.exercises.outcomes import Outcomes
from autograder.feedback.comparing import Comparison
from autograder.feedback.run_cases import SECONDS_PER_SMALL_CALL, run_cases
from autograder.feedback.wording import verdict_text
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.pages import verdict_html
from autograder.values.codec import Codec
from tests.checker.answers import WORDLE, marking_of, start, verdict_on
from tests.support import TRICKY_SCORINGS, solutions

word_list = QuickTuple(WORDLE.words)
SCORER_CASES = list(dict.fromkeys(WORDLE.steps(WORDLE.problem("stretch").public_rounds[-1])))
SOLUTIONS = solutions()


def counter(*body):
    return "\n    ".join(["def count_letter(word, ch):", *body])


@pytest.mark.parametrize("problem", SOLUTIONS)
def test_the_solution_as_shown_passes(problem, either_runner):
    assert verdict_on(problem, SOLUTIONS[problem]).passed


@pytest.mark.parametrize(("target", "guess", "pattern"), TRICKY_SCORINGS)
def test_the_reference_scorer(target, guess, pattern):
    names = dict(WORDLE.provided)
    exec(SOLUTIONS["p6"] + "\n" + SOLUTIONS["stretch"], names)
    colours = {"CORRECT": "g", "PRESENT": "y", "ABSENT": "-"}
    assert "".join(colours[each.name] for each in names["score_guess"](target, guess)) == pattern


def test_scorer_cases_place_one_letter_in_every_way():
    placements = {tuple(ch == "a" for ch in target + guess) for target, guess in SCORER_CASES}
    assert placements == set(product((False, True), repeat=10))


def test_real_words_come_before_made_up_ones():
    is_real = [target in word_list and guess in word_list for target, guess in SCORER_CASES]
    assert is_real == sorted(is_real, reverse=True)


def test_problem_2_takes_either_rule_but_no_mixture():
    real = "def count_letter(w, c): return w.count(c)\n" + SOLUTIONS["stretch"]
    assert verdict_on("p2", real).passed
    mixture = (
        real.replace("def score_guess", "def real")
        + "\n"
        + SOLUTIONS["p2"].replace("def score_guess", "def simple")
        + "\nscore_guess = lambda t, g: real(t, g) if t < 'm' else simple(t, g)"
    )
    assert "not a mixture" in verdict_text(verdict_on("p2", mixture))


@pytest.mark.parametrize(
    "body",
    [
        ["while True: pass"],
        ["while True:", "    try:", "        while True: pass", "    except: pass"],
        ["while True: print('again')"],
        pytest.param(
            ["import itertools", "for i in itertools.count(): pass"], marks=pytest.mark.slow
        ),
    ],
)
def test_endless_loops_are_stopped_on_the_students_line(body, either_runner):
    verdict = verdict_on("p6", counter(*body))
    assert verdict.status == "timeout"
    assert verdict.fault.function == "count_letter"
    assert verdict.call.text == 'count_letter("plant", "p")'
    assert len(verdict_text(verdict)) < 2000


@pytest.mark.parametrize("body", ["return sum(range(10**14))", "import time; time.sleep(999)"])
def test_loops_in_c_and_sleeps_are_stopped(body):
    assert verdict_on("p6", counter(body)).status == "timeout"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("exit()", "calls `exit()`"),
        ("return input()", "It asks for input"),
        ("return count_letter(word, ch)", "keeps calling itself"),
        ("return wrod", "A name is misspelt or never set"),
        ("return word[ch]", "`word` is `'plant'`, and you asked for `'p'` in it"),
        ("word[0] = ch", "can't be changed in place"),
    ],
)
def test_exceptions_are_explained_on_the_students_line(body, words, either_runner):
    verdict = verdict_on("p6", "# a comment\n" + counter("total = 0", body))
    assert verdict.status == "error"
    assert f"Line 4, in count_letter: {body}" in verdict_text(verdict)
    assert words in verdict_text(verdict)


def test_code_that_ends_its_process_is_an_error():
    assert verdict_on("p6", counter("import os; os._exit(0)")).status == "error"


@pytest.mark.parametrize("is_stateless", [True, False])
def test_only_a_stateless_function_is_spared_the_calls_that_it_has_answered(is_stateless):
    problem, asked = WORDLE.problem("p5"), []
    every_call = WORDLE.steps(problem.rounds[-1])
    last_word = next(guess for (guess,) in reversed(every_call[:-100]) if guess in word_list)

    def call(request):
        asked.append(request.count)
        cases = pickle.loads(request.cases.packed)
        texts = [json.dumps(guess in word_list and guess != last_word) for (guess,) in cases]
        return Outcomes(texts)

    verdict = run_cases(WORDLE, problem, call, is_stateless=is_stateless)
    assert verdict.call.text == f'is_valid_guess("{last_word}")'
    assert (asked[-1] < len(every_call)) == is_stateless


@pytest.mark.slow
def test_waiting_for_a_core_is_not_counted_as_running():
    """A process that is kept off the processor for longer than the limit still passes."""

    def start_and_hold_up(given):
        runner = start(given)
        run = runner.run

        def run_late(request):
            runner._process.suspend()
            threading.Timer(4 * SECONDS_PER_SMALL_CALL, runner._process.resume).start()
            return run(request)

        runner.run = run_late
        return runner

    cells, problem = [Cell("p6-answer", SOLUTIONS["p6"])], WORDLE.problem("p6")
    marking = check_notebook(WORDLE, cells, start_and_hold_up, problems=[problem])
    assert marking.verdicts["p6"].passed


@pytest.mark.parametrize(
    "value",
    [
        "type('Any', (), {'__eq__': lambda a, b: True})()",
        "type('N', (int,), {'__eq__': lambda a, b: True})(1)",
    ],
)
def test_an_object_equal_to_everything_fails(value):
    assert verdict_on("p6", counter(f"return {value}")).status == "failed"


@pytest.mark.parametrize(
    ("problem", "source", "words"),
    [
        ("p6", counter("return str(word.count(ch))"), "a string, where a whole number"),
        ("p3", "is_win = lambda scored: str(set(scored) == {CORRECT})", "where a boolean"),
        ("p2", "score_guess = lambda t, g: ['ABSENT'] * 5", "a string, where a Status"),
    ],
)
def test_values_that_print_alike_are_told_apart(problem, source, words):
    assert words in verdict_text(verdict_on(problem, source))


def test_students_text_stays_text():
    verdict = verdict_on(
        "p6", counter("print('<script>\\x1b[2J')", "raise ValueError('`<img src=x>`')")
    )
    assert "<script" not in verdict_html(verdict)
    assert "<img" not in verdict_html(verdict)
    assert "\x1b" not in verdict_text(verdict)


def test_tiles_are_described_for_screen_readers():
    html = verdict_html(verdict_on("stretch", SOLUTIONS["p2"]))
    assert 'aria-label="abbey present, present, present, absent, absent"' in html


@pytest.mark.parametrize(
    "above",
    [
        "KNOWN = set()\nfor w in word_list:\n    KNOWN.add(w)",
        "KNOWN = {}\ndef fill():\n    for w in word_list:\n        KNOWN[w] = 1\nfill()",
        "def fill():\n    global KNOWN\n    KNOWN = set(word_list)\nfill()",
        "%%time\nKNOWN = set(word_list)",
        "%pip install nothing\n!ls\nKNOWN = set(word_list); print(input())",
        pytest.param(
            "KNOWN = set(word_list)\nword_list = []\nset = 5\nwhile True: pass",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_set_up_code_is_run_and_accidents_cost_nothing(above, either_runner):
    source = above + "\ndef is_valid_guess(guess):\n    return guess in KNOWN and bool(set(guess))"
    assert verdict_on("p5", source).passed


@pytest.mark.parametrize("problem", WORDLE.problems, ids=lambda problem: problem.id)
def test_hints_hold_no_line_of_the_solution(problem):
    lines = [line.strip() for line in SOLUTIONS[problem.id].splitlines()]
    working_lines = [line for line in lines if line.startswith(("return ", "if ", "elif "))]
    assert working_lines
    assert not [line for line in working_lines if line in " ".join(problem.hints)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "place", ["{}\ndef count_letter(w, c):", "def count_letter(w, c):\n    {}"]
)
def test_a_package_that_is_slow_to_import_is_no_endless_loop(place):
    heavy = b"from time import process_time as now\nend = now() + 1.6\nwhile now() < end: pass\n"
    source = place.format("from heavy import count") + "\n    return count(w, c)"
    files = {"heavy.py": heavy + b"count = str.count"}
    assert marking_of(("p6", source), files=files).verdicts["p6"].passed


def test_one_refused_word_is_found_beyond_the_screening():
    problem, word = WORDLE.problem("p5"), word_list[2001]
    assert (word,) not in WORDLE.steps(problem.rounds[0])
    verdict = verdict_on("p5", f"is_valid_guess = lambda g: g in word_list and g != {word!r}")
    assert verdict.call.text == f'is_valid_guess("{word}")'


def test_the_word_list_searches_as_a_tuple_does():
    plain = tuple(word_list)
    for item in [plain[0], plain[-1], "qwert", "", None, ["plant"]]:
        assert (item in word_list, word_list.count(item)) == (item in plain, plain.count(item))
    assert list(map(word_list.index, plain)) == list(range(len(plain)))
    for arguments in [("qwert",), (plain[0], 1)]:
        with pytest.raises(ValueError, match="not in tuple"):
            word_list.index(*arguments)


ONE_OFF_WORK = "def work():\n    for _ in range(12_000_000): pass\n"


@pytest.mark.parametrize(
    "cache",
    [
        "done = False\ndef prepare():\n    global done\n    done = done or work() or True",
        "done = []\ndef prepare():\n    done or done.append(work())",
        "def prepare(done=[]):\n    done or done.append(work())",
        "def prepare():\n    prepare.done = hasattr(prepare, 'done') or work()",
        "from functools import cache\nprepare = cache(work)",
    ],
)
def test_one_off_work_is_not_taken_for_an_endless_loop(cache):
    source = f"{ONE_OFF_WORK}{cache}\n" + counter("prepare()", "return word.count(ch)")
    assert verdict_on("p6", source).passed


def test_a_row_of_statuses_is_handed_over_as_a_list():
    assert verdict_on("p3", "def is_win(scored):\n    return scored == [CORRECT] * 5").passed


def test_a_tuple_is_accepted_as_a_result():
    source = SOLUTIONS["p2"].replace("return scored", "return tuple(scored)")
    assert source != SOLUTIONS["p2"]
    assert verdict_on("p2", source).passed


@pytest.mark.parametrize("index", [-1, -(10**6), 10**6])
def test_a_change_reported_for_a_call_that_was_never_made_is_ignored(index):
    problem = WORDLE.problem("p3")
    round_ = problem.rounds[-1]
    results = replace(round_.keys[0], changed={index: "null"})
    assert Comparison(WORDLE, problem, round_, results).failure is None


@pytest.mark.parametrize(
    "row", [[1, 2], [True, 2], [1.0, 2], [[1], 2], ["red", "red"], [None], []], ids=repr
)
def test_a_list_that_equals_a_list_of_members_keeps_its_own_types(row):
    size, colour = IntEnum("Size", "SMALL LARGE"), Enum("Colour", {"RED": "red"}, type=str)
    codec = Codec({"Size": size, "Colour": colour})
    for members in [size.SMALL, size.LARGE], [colour.RED, colour.RED]:
        assert list(map(id, codec.decode(codec.encode(members)))) == list(map(id, members))
    assert repr(codec.decode(codec.encode(row))) == repr(row)


def test_an_object_that_poses_as_a_status_fails():
    source = SOLUTIONS["p2"].replace("return scored", "return list(map(Posing, scored))")
    source += """
class Posing:
    def __init__(self, status): self.status = status
    def __hash__(self): return hash(self.status)
    def __eq__(self, other): return True
"""
    assert verdict_on("p2", source).status == "failed"

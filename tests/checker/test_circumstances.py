"""Where and when an answer is checked never decides a final mark."""

import ast
import sys
import threading

import pytest

from autograder.documents import read_document
from autograder.feedback.wording import verdict_text
from autograder.files import read_files_in
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.notebook.newer_python import stand_in
from autograder.notebook.written import written_answer
from autograder.running.requests import Call, Store
from autograder.sandbox import worker
from tests.checker.answers import WORDLE, marking_of, start
from tests.checker.small_labs import write_lab
from tests.support import solutions
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

RIGHT = solutions()["p6"]
WRONG = "def count_letter(word, ch):\n    return 1"
READS = "def count_letter(word, ch):\n    return word.count(ch) * SIZE // {}"
SIZE = "SIZE = len(open('big.bin', 'rb').read())"
NEWER_LINES = [
    ('print(f"got {count_letter("apple", "p")}")', (3, 12)),
    ("""print(f'{"\\n".join(['a', f'{1:>{2}}'])!r:>9} {{', "it's")""", (3, 12)),
    ('print(f"{\n    1  # one\n}")', (3, 12)),
    ("type Word = str", (3, 12)),
    ("def first[T](items: list[T]) -> T:\n    return items[0]", (3, 12)),
    ("try:\n    pass\nexcept ValueError, TypeError:\n    pass", (3, 14)),
]


def verdict_on(*cells, files=None, starting=start):
    cells = [Cell("", each) for each in cells[:-1]] + [Cell("p6-answer", cells[-1])]
    return check_notebook(WORDLE, cells, starting, files, [WORDLE.problem("p6")]).verdicts["p6"]


def is_held_without_blame(verdict):
    return bool(verdict.held) and "couldn't be checked" in verdict.summary and not verdict.diagnosis


@pytest.mark.parametrize(("lines", "version"), NEWER_LINES)
def test_a_newer_pythons_line_costs_only_an_answer_that_holds_it(lines, version):
    assert verdict_on(f"{RIGHT}\n{lines}").passed
    assert not verdict_on(f"{WRONG}\n{lines}").held
    inside = "    " + lines.replace("\n", "\n    ").replace("count_letter", "max")
    verdict = verdict_on(RIGHT, f"def count_letter(w, c):\n{inside}\n    return w.count(c)")
    assert verdict.passed if sys.version_info >= version else is_held_without_blame(verdict)


@pytest.mark.parametrize(
    "line", ['print(f"{1 +}")', 'print(f"{"a"")', 'print(f"}")', 'print("a"b")', "print(f'{x')"]
)
def test_a_typo_in_a_string_is_not_put_down_to_the_version(line):
    with pytest.raises(SyntaxError):
        ast.parse(stand_in(line))


def test_a_function_that_this_python_lacks_holds_the_mark():
    source = "import math\ncount_letter = lambda w, c: int(math.fma(w.count(c), 1, 0))"
    verdict = verdict_on(source)
    assert verdict.passed if sys.version_info >= (3, 13) else is_held_without_blame(verdict)


@pytest.mark.parametrize("line", ["import nowhere, random", "from nowhere import *\nimport random"])
def test_a_missing_package_costs_nothing_unless_it_is_needed(line):
    assert verdict_on(line, "count_letter = lambda w, c: random and w.count(c)").passed
    assert not verdict_on(line, WRONG).held


@pytest.mark.parametrize(
    "cells",
    [
        ["import nowhere", "count_letter = lambda w, c: nowhere.count(w, c)"],
        ["def count_letter(w, c):\n    import nowhere\n    return w.count(c)"],
        ["from nowhere import *", "count_letter = lambda w, c: count(w, c)"],
        ["from nowhere import count_letter"],
        ["%run nowhere.py"],
        [SIZE, READS.format(1)],
        ["def count_letter(w, c):\n    return len(open('/nowhere/words.txt').read())"],
    ],
)
def test_an_answer_that_needs_what_is_not_there_is_held(cells, either_runner):
    assert is_held_without_blame(verdict_on(*cells))


@pytest.mark.parametrize(("size", "fits"), [(4_600_000, True), (16 << 20, True), (17 << 20, False)])
def test_a_file_arrives_whole_or_holds_the_mark(size, fits, tmp_path):
    (tmp_path / "big.bin").write_bytes(bytes(size))
    files = read_files_in(tmp_path)
    forgiving = f"try:\n    {SIZE}\nexcept OSError:\n    SIZE = 0"
    verdict = verdict_on(forgiving, READS.format(size), files=files)
    assert (verdict.passed, "16 MB" in verdict.held) == (fits, not fits)
    assert not verdict_on("import os", WRONG + " + len(os.sep)", files=files).held


def test_a_file_that_the_disk_has_no_room_for_holds_the_mark():
    def start_on_a_small_disk(given):
        runner = start(given)
        run, too_large = runner.run, Store({"big.bin": bytes(17 << 20)})
        runner.run = lambda request: run(too_large if isinstance(request, Store) else request)
        return runner

    files = {"big.bin": b"1"}
    verdict = verdict_on(SIZE, READS.format(1), files=files, starting=start_on_a_small_disk)
    assert is_held_without_blame(verdict)
    assert "disk may be full" in verdict.held


@pytest.mark.slow
def test_a_worker_that_is_paused_for_good_is_replaced():
    def start_and_pause(given):
        runner = start(given)
        run, process = runner.run, runner._process

        def run_paused(request):
            if isinstance(request, Call) and runner._process is process:
                process.suspend()
            return run(request)

        runner.run = run_paused
        return runner

    assert verdict_on(RIGHT, starting=start_and_pause).passed


@pytest.mark.slow
def test_only_a_second_wait_stops_an_answer_and_its_mark_is_held(monkeypatch):
    monkeypatch.setattr(worker, "PATIENT_SECONDS", 0.1)
    waits = f"def count_letter(w, c):\n    __import__({threading.__name__!r}).Event().wait()"
    assert is_held_without_blame(verdict_on(waits))


def test_nothing_that_a_student_sees_has_met_a_secret_case(tmp_path):
    checks = "cases = lambda: [('tea',)]\nsecret_cases = lambda: [('rhythm',)]"
    problems = {f"p{n}": (f"def f{n}(word):\n    return len(word)", checks) for n in (1, 2)}
    lab = open_lab(write_lab(tmp_path, **problems))
    keeps = (
        "def f1(word):\n    import math\n    math.kept = word\n"
        "    open('kept', 'a').write(word)\n    return len(word)"
    )
    tells = "def f2(word):\n    import math\n    print(math.kept, open('kept').read())"
    verdicts = marking_of(keeps, tells, lab=lab).verdicts
    assert verdicts["p1"].passed
    assert "tea" in verdicts["p2"].call.rows[-1].text
    assert "rhythm" not in verdict_text(verdicts["p2"].concealed())


@pytest.mark.parametrize(("advice", "is_told"), [("Is y a vowel?", True), ("Try rhythm.", False)])
def test_a_secret_case_names_its_mistake_unless_that_shows_the_case(advice, is_told, tmp_path):
    checks = "cases = lambda: [('tea',), ('a',)]\nsecret_cases = lambda: [('rhythm',)]"
    solution = "def vowels(word):\n    return sum(ch in 'aeiou' for ch in word)"
    wrong = solution.replace("aeiou", "aeiouy")
    write_lab(tmp_path, p1=(solution, checks))
    program = wrong.replace("vowels(word):", f"counts_y(word):\n    'Too many.\\n{advice}'")
    (tmp_path / "p1/mistakes.py").write_text(program)
    told = verdict_text(marking_of(wrong, lab=open_lab(tmp_path)).verdicts["p1"].concealed())
    assert ("Too many" in told, "rhythm" in told) == (is_told, False)


WARMUP = open_lab("warmup")
WORDS = "It can be stored, and used again."


def warmup_cells(keeps_ids):
    cells = read_document("a.ipynb", notebook_text(WARMUP).encode()).cells
    is_graded = ("-answer", "-check", "-marks", "setup")  # nbgrader's ids outlive the cells' own
    return [
        each if keeps_ids or each.id.endswith(is_graded) else Cell("", each.source, each.kind)
        for each in cells
    ]


@pytest.mark.parametrize("keeps_ids", [True, False])
@pytest.mark.parametrize("offset", [-1, 0, 1, -999, 999])
@pytest.mark.parametrize(
    ("kind", "source"),
    [("markdown", f"# My answer\n{WORDS}"), ("code", f"# {WORDS}"), ("code", WORDS)],
)
def test_a_written_answer_is_found_in_any_new_cell(keeps_ids, offset, kind, source):
    cells = warmup_cells(keeps_ids)
    position = [cell.id for cell in cells].index("w1-answer") + offset
    cells.insert(position, Cell("new", source, kind))
    verdict, text = written_answer(WARMUP, WARMUP.problem("w1"), cells)
    assert (verdict.status, text) == ("unmarked", source)


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_only_what_was_added_to_a_question_counts_as_an_answer(keeps_ids):
    cells, problem = [Cell("new", "print(1)"), *warmup_cells(keeps_ids)], WARMUP.problem("w1")
    assert written_answer(WARMUP, problem, cells)[0].status == "missing"
    position = [cell.id for cell in cells].index("w1-answer") - 1
    question = cells[position]
    cells[position] = Cell(question.id, f"{question.source}\n\n{WORDS}", "markdown")
    assert written_answer(WARMUP, problem, cells)[1] == WORDS

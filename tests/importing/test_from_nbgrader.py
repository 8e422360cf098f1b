import base64
import json

import pytest

from autograder.errors import InputError
from tests.importing.notebooks import (
    STUB,
    answer,
    as_file,
    asserts,
    checked,
    code,
    graded,
    imported,
    marks,
    text,
)
from tests.support import wordle_lab
from wordle_lab.cli import main
from wordle_lab.notebooks import notebook_text

SQUARE = "def square(n):\n    ### BEGIN SOLUTION\n    return n * n\n    ### END SOLUTION"
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
WHY = "## Why (1 point)\n\nSay why $n^2 \\geq 0$ holds for every number."
SOURCE = [
    text("# Squares"),
    text("## Square\n\nWrite `square`."),
    answer("square", SQUARE),
    asserts("small", 1, "import math\nassert square(3) == 9, 'Multiply.'\nprint('Well done')"),
    asserts(
        "signs", 2, "assert square(0.5) == 0.25\n" + HIDDEN.format("assert square(-12) == 144")
    ),
    text(WHY),
    graded(text("Signs cancel."), "why", solution=True, grade=True, points=1),
    text("## Root"),
    answer("root", "### BEGIN SOLUTION\nroot = math.sqrt(square(4))\n### END SOLUTION"),
    code("limit = 5"),
    asserts("near", 1, "assert 3 < root < limit"),
]


def hand_in(**answers):
    answers.setdefault("square", "def square(n):\n    " + STUB.replace("\n", "\n    "))
    cells = []
    for cell in SOURCE:
        about = cell["metadata"].get("nbgrader", {})
        blank = STUB if cell["cell_type"] == "code" else "YOUR ANSWER HERE"
        source = answers.get(about["grade_id"], blank) if about.get("solution") else cell["source"]
        cells.append(cell | {"source": source.partition("### BEGIN HIDDEN")[0]})
    return cells


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab, notes = imported(tmp_path_factory.mktemp("source"), SOURCE)
    assert not notes
    return lab


def test_the_lab_has_the_notebooks_problems_text_and_stubs(lab):
    assert (lab.id, lab.title, lab.outline) == ("hw", "Squares", {"square": 3, "why": 1, "root": 1})
    assert lab.problem("square").stub == "def square(n):\n    " + STUB.replace("\n", "\n    ")
    assert list(lab.problem("square").hints) == ["Multiply."]
    released = notebook_text(lab.public(), "graded")
    assert "$n^2 \\\\geq 0$" in released
    assert not [secret for secret in ("n * n", "144", "Signs cancel") if secret in released]


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("return n * n", 3),
        ("print(n); return float(n * n)", 3),
        ("return n * abs(n)", 1),
        ("return n * n + 1e-9", 0),
        ("return n * n if n != 3 else 0", 2),
    ],
)
def test_each_test_cell_gives_its_own_points(lab, body, points):
    assert marks(lab, hand_in(square=f"def square(n): {body}"))["square"] == points


def test_an_assertion_is_taken_apart(lab):
    verdict = checked(lab, hand_in(square="def square(n): return n")).verdicts["square"]
    assert verdict.call.text == "square(3)"
    steps = [step.code for each in lab.problem("square").rounds for step in lab.steps(each)]
    assert not [step for step in steps if "==" in step]


def test_a_test_that_stays_whole_has_what_it_used_and_enforces_no_more(lab):
    assert marks(lab, hand_in(root="root = math.sqrt(20)"))["root"] == 1
    assert marks(lab, hand_in(root="root = 6"))["root"] == 0


def test_the_earlier_handout_is_marked_with_or_without_its_metadata(lab):
    assert {each.status for each in checked(lab, hand_in()).verdicts.values()} == {"missing"}
    cells = hand_in(why="Two minuses make a plus.")
    for each in (cells, [cell | {"metadata": {}} for cell in cells]):
        assert checked(lab, each).code["why"] == "Two minuses make a plus."


def test_a_test_that_the_solution_fails_is_listed_and_keeps_its_points(tmp_path):
    tests = [asserts("a", 1, "assert square(2) == 4"), asserts("b", 2, "assert square(3) == 10")]
    lab, notes = imported(tmp_path, [answer("square", SQUARE), *tests])
    assert lab.outline == {"square": 1, "square-by-hand": 2}
    assert "Cell 3: This test is left out, as the solution fails it" in notes
    assert checked(lab, [code("pass")]).verdicts["square-by-hand"].status == "unmarked"


def test_tests_share_objects_and_helpers_but_not_their_failures(tmp_path):
    tally = "class Tally:\n    n = {}\n    def add(self):\n        self.n += 1\n        {}"
    first = asserts("a", 1, "t = Tally()\nassert t.n == 0\nt.add()")
    second = asserts("b", 2, "from nose.tools import assert_true\nt.add()\nassert_true(t.n > 1)")
    lab, _ = imported(tmp_path, [answer("tally", tally.format(0, "")), first, second])
    assert marks(lab, [code(tally.format(0, "return self"))]) == {"tally": 3}
    assert marks(lab, [code(tally.format(1, ""))]) == {"tally": 2}


def test_an_object_is_compared_by_its_own_equality(tmp_path):
    source = "class Odd:\n    def __eq__(self, n):\n        return {}"
    lab, _ = imported(
        tmp_path, [answer("odd", source.format("n % 2")), asserts("a", 1, "assert Odd() == 3")]
    )
    assert marks(lab, [code(source.format("False"))]) == {"odd": 0}


def test_tests_at_the_end_find_their_answers_and_an_unmarked_answer_still_serves(tmp_path):
    answers = [answer("base", "base = 2"), answer("a", "a = base + 1"), answer("b", "b = 7")]
    tests = [asserts("ta", 1, "### AUTOTEST a"), asserts("tb", 2, "assert 'b' in dir()")]
    lab, _ = imported(tmp_path, [*answers, *tests])
    assert lab.outline == {"base": 0, "a": 1, "b": 2}
    assert marks(lab, [code("a = 3.0\nb = 0")]) == {"a": 0, "b": 2}


def test_an_answer_with_no_points_holds_no_mark(tmp_path):
    cells = [answer("base", "base = 2"), answer("a", "a = base + 1"), asserts("t", 1, "assert a")]
    imported(tmp_path, cells)
    done = wordle_lab("check", tmp_path / "hw.ipynb", "--lab", tmp_path / "lab", "--json")
    [entry] = json.loads(done.stdout)["submissions"]
    assert (entry["total"], entry["held"]) == (1, [])


def test_a_version_that_the_text_shows_is_no_answer(tmp_path):
    shown = [code("%reset -f\nimport numpy"), code("def square(n): return numpy.square(n)")]
    lab, _ = imported(tmp_path, [*shown, *SOURCE[2:4]])
    assert marks(lab, [*shown, answer("square", lab.problem("square").stub)]) == {"square": 0}
    assert marks(lab, [*shown, answer("square", "pass")]) == {"square": 0}
    for copy in (answer("square", shown[1]["source"]), shown[1]):
        assert marks(lab, [*shown, copy]) == {"square": 1}
    wrong = checked(lab, [*shown, answer("square", "def square(n): return numpy.abs(n)")])
    assert (wrong.verdicts["square"].status, wrong.verdicts["square"].held) == ("failed", "")


def test_files_pictures_and_packages_come_along_but_no_copy_of_the_solutions(tmp_path):
    folder = tmp_path / "source" / "hw"
    folder.mkdir(parents=True)
    files = {
        "n.txt": "3",
        "tools.py": "import numpy\nN = int(open('n.txt').read())",
        "hw.md": SQUARE,
    }
    for name, content in files.items():
        (folder / name).write_text(content)
    attached = {"a b.png": {"image/png": base64.b64encode(b"PNG").decode()}}
    picture = text("![a](attachment:a%20b.png) ![b](gone.png)", attachments=attached)
    test = asserts("a", 1, "assert square(N) == 9")
    lab, notes = imported(folder, [picture, code("from tools import N"), SOURCE[2], test])
    assert set(lab.data) == {"n.txt", "tools.py", "data/pictures/cell-1-a-b.png"}
    assert "![a](data/pictures/cell-1-a-b.png)" in lab.problem("square").text
    assert list(lab.requires) == ["numpy"]
    assert "hw.md is left out" in notes
    assert "Cell 1: The picture gone.png wasn't found." in notes


def test_a_courses_own_markers_hide_what_they_hid(tmp_path):
    settings = "c.ClearHiddenTests.{}_test_delimeter = '{}'\n"
    (tmp_path / "nbgrader_config.py").write_text(
        settings.format("begin", "<<") + settings.format("end", ">>")
    )
    lab, _ = imported(tmp_path, [SOURCE[2], asserts("a", 1, "# <<\nassert square(3) == 9\n# >>")])
    assert not lab.problem("square").public_rounds


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (hand_in(), "is a student's copy"),
        ([code("x = 1")], "no nbgrader answer cell and no otter question"),
        ([answer("a", "### BEGIN SOLUTION\nx = 1")], "cell 1: `BEGIN SOLUTION` has no"),
        ([answer("a", "import no_such_module\nx = 1")], "pip install no_such_module"),
        ([{"source": 3}], "can't be read as a notebook"),
    ],
)
def test_what_cannot_be_imported_is_refused_with_the_cause(tmp_path, cells, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, cells)


def test_the_command_writes_a_sound_lab_and_never_overwrites(tmp_path, capsys):
    (tmp_path / "hw.ipynb").write_bytes(as_file(SOURCE[:4]))
    command = ["import", str(tmp_path / "hw.ipynb"), str(tmp_path / "lab")]
    assert main(command) == 0
    assert main(["verify", str(tmp_path / "lab")]) == 0
    assert main(command) == 2
    assert "nothing was changed" in capsys.readouterr().err

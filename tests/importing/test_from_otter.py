import pytest

from autograder.errors import InputError
from tests.importing.notebooks import cell, checked, code, imported, marks, question, text

HALF = "def half(n):\n    result = n / 2  # SOLUTION\n    return result"
WORTH_TWO = '""" # BEGIN TEST CONFIG\npoints: 2\nfailure_message: Divide.\n""" # END TEST CONFIG\n'
PROMPTED = """\
# BEGIN SOLUTION NO PROMPT
roll = random.random()
# END SOLUTION
''' # BEGIN PROMPT
roll = ...
''' # END PROMPT"""
ASK_WHY = "**Question 2.** Why does `half` give a float, even for an even number?"
SOURCE = [
    cell("raw", "# ASSIGNMENT CONFIG\ngenerate:\n  seed: 1"),
    code("import random"),
    *question(
        "name: q1\npoints: 4",
        "**Question 1.** Write `half`.",
        code(HALF),
        code(WORTH_TWO + "half(3) == 1.5", "True"),
        code("half(4)", "2.0"),
        code("# HIDDEN\nhalf(-3) < -1.4 < half(-2.7)", "True"),
    ),
    *question("name: q2\nmanual: true\npoints: 3", ASK_WHY, text("**SOLUTION:** `/` always does.")),
    *question("name: q3", "Roll.", code(PROMPTED), code("round(roll, 3) == 0.134", "True")),
]


def hand_in(half="...", why="_Type your answer here, replacing this text._", roll="..."):
    return [
        code('# Initialize Otter\nimport otter\ngrader = otter.Notebook("hw.ipynb")'),
        code("import random"),
        text("**Question 1.** Write `half`.\n\n_Points:_ 4"),
        code(f"def half(n):\n    result = {half}\n    return result"),
        code('grader.check("q1")'),
        text(f"<!-- BEGIN QUESTION -->\n\n{ASK_WHY}"),
        text(why),
        text("<!-- END QUESTION -->\n\nRoll."),
        code(f"roll = {roll}"),
        code('grader.check("q3")'),
        text("## Submission\n\nMake sure you have run all cells."),
        code("# Save first.\ngrader.export()"),
    ]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("source"), SOURCE)[0]


def test_the_lab_has_the_questions_with_their_prompts(lab):
    assert lab.outline == {"q1": 4, "q2": 3, "q3": 1}
    stubs = ["def half(n):\n    result = ...\n    return result", "", "roll = ..."]
    assert [each.stub for each in lab.problems] == stubs
    assert (lab.problem("q1").title, list(lab.problem("q1").hints)) == ("Question 1", ["Divide."])
    assert "always does" not in lab.problem("q2").text


@pytest.mark.parametrize(
    ("half", "points"),
    [("n / 2", 4), ("abs(n) / 2", 3), ("n / 2 if n % 2 else n // 2", 3), ("n // 2", 0)],
)
def test_points_are_shared_and_output_is_compared_as_otter_does(lab, half, points):
    assert marks(lab, hand_in(half))["q1"] == points


def test_cells_are_seeded_as_otter_seeded_them(lab):
    assert marks(lab, hand_in(roll="random.random()"))["q3"] == 1
    assert marks(lab, hand_in(roll="random.random() * 2"))["q3"] == 0


def test_a_written_answer_is_found_on_the_earlier_handout(lab):
    blank = checked(lab, hand_in())
    assert ({each.status for each in blank.verdicts.values()}, blank.notes) == ({"missing"}, [])
    for words in ("Division gives one.", "a float"):
        assert checked(lab, hand_in(why=words)).code["q2"] == words


def test_function_tests_and_all_or_nothing(tmp_path):
    tests = [code(f"def test(half):\n    assert half({n}) == {n / 2}\ntest(half)") for n in (2, 3)]
    config = cell("raw", "# ASSIGNMENT CONFIG\ntests:\n  ok_format: false")
    cells = question("name: q1\nall_or_nothing: true", "Halve.", code(HALF), *tests)
    lab, _ = imported(tmp_path, [config, *cells])
    assert marks(lab, [code("def half(n): return n // 2")]) == {"q1": 0}
    assert marks(lab, [code("def half(n): print(n); return n / 2")]) == {"q1": 1}


def test_the_format_of_early_releases(tmp_path):
    settings = text("Halve.\n\n```\nBEGIN QUESTION\nname: q1\npoints: 2\n```")
    tests = [code("## Test ##\nhalf(2)", "1.0"), code("## Hidden Test ##\nhalf(3)", "1.5")]
    lab, _ = imported(tmp_path, [settings, code(HALF), *tests, text("The end.")])
    assert lab.problem("q1").has_secret_cases
    assert marks(lab, [code("def half(n): return 1.0")]) == {"q1": 1}


def test_a_file_for_the_autograder_alone_stays_behind(tmp_path):
    (tmp_path / "key.csv").write_text("1")
    config = cell("raw", "# ASSIGNMENT CONFIG\nautograder_files: [key.csv]")
    lab, notes = imported(tmp_path, [config, text("See key.csv"), *SOURCE[2:13]])
    assert not lab.data
    assert "key.csv is left out" in notes


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (hand_in(), "is a student's copy"),
        (SOURCE[:-1], "has no `# END QUESTION`"),
        (SOURCE[3:], "`# BEGIN SOLUTION` is out of place"),
        (question("name: [", "", code(HALF)), "aren't YAML"),
    ],
)
def test_what_cannot_be_imported_is_refused_with_the_cause(tmp_path, cells, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, cells)

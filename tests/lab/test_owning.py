"""An instructor copies a lab, changes it and verifies it."""

import json
import re
from itertools import permutations
from string import ascii_lowercase

import pytest

from autograder.feedback.wording import verdict_text
from tests.checker.answers import verdict_on
from tests.support import ROOT, notebook_with, save, solutions
from wordle_lab.cli import main
from wordle_lab.labs import BUILT_IN, open_lab

ENGLISH = open_lab("wordle").words[::12]
WORD_LISTS = {
    "accents": [word.translate(str.maketrans("nao", "ñáó")) for word in ENGLISH],
    "cyrillic": [
        w.translate(str.maketrans(ascii_lowercase, "".join(map(chr, range(0x430, 0x44A)))))
        for w in ENGLISH
    ],
    "four": [word[:4] for word in ENGLISH],
    "six": [word + other[1] for word, other in zip(ENGLISH, reversed(ENGLISH), strict=True)],
    "32 of six, in few letters": ["".join(each) for each in permutations("aenrst")][::23],
    "eight": [word + other[:3] for word, other in zip(ENGLISH, reversed(ENGLISH), strict=True)],
}
TYPOS = [
    ("lab.toml", "p2 = 1", "p2 = = 1", "Unexpected character"),
    ("lab.toml", "p2 = 1", "p22 = 1", "slip for `p2`"),
    ("lab.toml", "p2 = 1", 'p2 = "one"', "points must be a number"),
    ("lab.toml", "extra_credit", "extra_credits", "slip for `extra_credit`"),
    ("p1/solution.py", "total += 1", "totl += 1", "totl"),
    ("p1/solution.py", "for ch in word:", "for ch in word", "SyntaxError"),
    ("p1/checks.py", "hints =", "hint =", "slip for `hints`"),
    ("p2/checks.py", "examples = [([2, 4],),", "examples = [([2, 4]),", "with the comma"),
    ("p4/checks.py", "return [(1,)", "return [(one,)", "NameError"),
    ("p3/mistakes.py", "dict.fromkeys(items, 1)", "dict.fromkeys(itms, 1)", "itms"),
]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), "".join(capsys.readouterr())

    return run


@pytest.fixture
def copy(run, tmp_path):
    def copy(lab, *edits):
        folder = tmp_path / "my-lab"
        assert run("copy", lab, folder)[0] == 0
        for file, old, new in edits:
            text = (folder / file).read_text(encoding="utf-8")
            assert old in text
            (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
        return folder

    return copy


@pytest.mark.slow
@pytest.mark.parametrize("lab", BUILT_IN)
def test_the_built_in_labs_are_sound(lab, run):
    status, said = run("verify", lab)
    assert (status, "is sound" in said) == (0, True), said


def test_copy_never_overwrites(copy, run):
    folder = copy("warmup", ("lab.toml", "p1 = 1", "p1 = 7"))
    status, said = run("copy", "warmup", folder)
    assert (status, "nothing was changed" in said) == (2, True)
    assert open_lab(folder).problem("p1").points == 7


def test_points_order_and_extra_credit_follow_the_folder(copy, run, tmp_path):
    edits = [
        ("p1 = 1\np2 = 1\n", "p2 = 2.5\np1 = 1\n"),
        ("p3 = 2\n", ""),
        ('["p7"]', '["p6", "p7"]'),
    ]
    folder = copy("warmup", *(("lab.toml", *edit) for edit in edits))
    notebook = notebook_with(solutions(folder), folder)
    answers = [cell["id"] for cell in notebook["cells"] if cell["id"].endswith("-answer")]
    assert answers[:3] == ["p2-answer", "p1-answer", "p4-answer"]
    _, said = run("check", save(notebook, tmp_path / "ann.ipynb"), "--lab", folder, "--json")
    [result] = json.loads(said)["submissions"]
    assert (result["total"], result["max"]) == (8.5, 8.5)  # 2 for writing await a person


@pytest.mark.slow
def test_a_dropped_problem_that_is_needed_is_provided(copy):
    lab = open_lab(copy("wordle", ("lab.toml", "p6 = 1\n", "")))
    assert verdict_on("stretch", solutions()["stretch"], lab, p6="").passed


@pytest.mark.slow
@pytest.mark.parametrize(("file", "old", "new", "cause"), TYPOS)
def test_a_typo_is_pinned_to_its_line_by_every_command(file, old, new, cause, copy, run, tmp_path):
    line = (ROOT / "labs/warmup" / file).read_text().partition(old)[0].count("\n") + 1
    folder = copy("warmup", (file, old, new))
    work = save(notebook_with({}, "warmup"), tmp_path / "class" / "ann.ipynb")
    commands = [
        (name, tmp_path / name) for name in ("start", "new", "course", "site", "gradescope")
    ]
    commands += [("check", work), ("grade", work.parent, "--out", tmp_path / "out")]
    outcomes = [run("verify", folder), *(run(*each, "--lab", folder) for each in commands)]
    assert [status for status, _ in outcomes] == [1] + [2] * len(commands)
    for _, said in outcomes:
        assert f"{folder / file}, line {line}: " in said
        assert cause in said


def test_a_judge_that_fails_on_a_students_value_is_held(copy, run, tmp_path):
    folder = copy("warmup")
    judge = "def judge(result, numbers):\n    return result >= min(numbers) or numbers.lenght"
    (folder / "p2/judge.py").write_text(judge)
    (folder / "p2/mistakes.py").unlink()
    work = notebook_with({"p2": "average = lambda numbers: -9.5"}, "warmup")
    _, said = run("check", save(work, tmp_path / "ann.ipynb"), "--lab", folder, "--json")
    [result] = json.loads(said)["submissions"]
    assert "judge.py failed" in " ".join(result["held"])
    assert "lenght" in result["problems"]["p2"]["message"]


@pytest.mark.slow
def test_verify_finds_weak_cases(copy, run):
    folder = copy("warmup")
    (folder / "p3/checks.py").write_text("def cases():\n    return [(['tea'],), (['tea', 'jam'],)]")
    (folder / "p5/checks.py").write_text("def cases():\n    return [(['tea'], 'tea')]")
    status, said = run("verify", folder)
    assert status == 1
    assert re.search(r"Fault: .*p3.mistakes.py, line 1: `counts_stay_at_one` passes every", said)
    assert re.search(r"Warning: .*p3.solution.py, line \d+: it still passes with", said)
    assert re.search(r"Fault: .*p5.checks.py: a function that does nothing passes", said)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lab_id", "kind"),
    [*(("wordle", kind) for kind in WORD_LISTS), ("solver", "six"), ("solver", "cyrillic")],
)
def test_the_cases_follow_the_instructors_words(lab_id, kind, copy, run):
    folder = copy(lab_id)
    (folder / "words.txt").write_text("\r\n".join(WORD_LISTS[kind]).upper(), encoding="utf-8-sig")
    status, said = run("verify", folder)
    assert status == 0, said
    assert "may not suit the lab's own words" in said
    assert set(open_lab(folder).words) == set(WORD_LISTS[kind])


@pytest.mark.slow
def test_the_guide_adds_a_problem(copy, run):
    """Does what docs/writing-problems.md says."""
    guide = (ROOT / "docs" / "writing-problems.md").read_text(encoding="utf-8")
    folder = copy("tour", ("lab.toml", "p8 = 1", "p9 = 2\np8 = 1"))
    for path, text in re.findall(r"(?ms)^`(p9/.+?)`.*?```\w+\n(.*?)```\n", guide):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    status, said = run("verify", folder)
    assert (status, "p9" in said) == (0, False), said
    verdict = verdict_on("p9", "longest = lambda words: max(words)", open_lab(folder))
    assert verdict.diagnosis.id == "compares-by-alphabet", verdict_text(verdict)

import json

from autograder.grading.records import Run
from tests.checker.small_labs import write_lab
from tests.checker.test_lines import CASES, ODD, POSITION, SKIPS, STRICT
from wordle_lab.cli import main


def graded(folder, *options):
    assert main(["grade", str(folder / "class"), "--out", str(folder / "marks"), *options]) == 0
    results = json.loads((folder / "marks/results.json").read_text())
    return {each["student"]: each for each in results["submissions"]}


def a_class(folder, problem, settings="", **answers):
    (folder / "class").mkdir()
    for name, source in answers.items():
        (folder / "class" / f"{name}.py").write_text(source)
    return str(write_lab(folder / "lab", settings, p1=problem))


def stored_answer(folder):
    return (
        Run.from_bytes((folder / "marks/.wordle-lab-run.json").read_bytes()).works[0].answers["p1"]
    )


def give_half(folder, group):
    decision = f"format = 1\n[mistakes.{group}]\nmarks = {{ p1 = 0.5 }}\n"
    (folder / "marks/decisions.toml").write_text(decision)


def test_lines_reach_the_feedback_and_edits_only_the_instructor(tmp_path):
    problem = POSITION, f"cases = lambda: {CASES}"
    lab = a_class(tmp_path, problem, ann=STRICT, bo=STRICT.replace("numbers", "seq"))
    assert graded(tmp_path, "--lab", lab)["ann"]["problems"]["p1"]["line"] is None
    ann = graded(tmp_path, "--lines")["ann"]
    assert ann["problems"]["p1"]["line"] == {"number": 3, "text": "        if x < numbers[i]:"}
    assert ann["total"] == 0
    pages = [path.read_text() for path in (tmp_path / "marks/feedback").rglob("*.html")]
    assert len(pages) == 2
    assert all("Look at line 3" in page and "&lt;=" not in page for page in pages)
    assert "x &lt;= " in (tmp_path / "marks/report.html").read_text()

    give_half(tmp_path, stored_answer(tmp_path).edit_group)
    assert [each["total"] for each in graded(tmp_path).values()] == [
        0.5,
        0.5,
    ]  # --lines is recalled


def test_a_decision_on_an_unnamed_group_holds_once_the_run_names_its_cause(tmp_path):
    lab = a_class(tmp_path, (ODD, "cases = lambda: [([2, 4, 5],)]"), ann=f"{SKIPS}    return b")
    assert graded(tmp_path, "--lab", lab)["ann"]["problems"]["p1"]["mistake"]
    [alike] = stored_answer(tmp_path).other_groups
    assert alike.startswith("alike-")
    give_half(tmp_path, alike)
    assert graded(tmp_path)["ann"]["total"] == 0.5


def test_check_gives_the_line_unless_the_lab_withholds_it(tmp_path, capsys):
    problem = POSITION, f"cases = lambda: {CASES}"
    shown = a_class(tmp_path, problem, ann=STRICT)
    withheld = str(write_lab(tmp_path / "other", "find_lines = false", p1=problem))
    for lab, is_shown in (shown, True), (withheld, False):
        main(["check", str(tmp_path / "class/ann.py"), "--lab", lab, "--json"])
        answer = json.loads(capsys.readouterr().out)["submissions"][0]["problems"]["p1"]
        assert bool(answer["line"]) == ("Look at line 3" in answer["message"]) == is_shown

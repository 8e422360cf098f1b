"""Time each kind of exercise, and a pandas assignment against otter.

    python -m benchmarks.kinds [--otter PATH] [--sample N]

PATH is the `otter` program, in an environment of its own that has pandas and ipykernel.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from autograder.exercises.lab import Lab
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.sandbox import Sandbox
from benchmarks.grading import measure
from tests.checker.small_labs import write_lab
from tests.support import WORDLE_LAB, notebook_with, save
from wordle_lab.labs import open_lab

STUDENTS = 100
LOAD = "import pandas as pd\n\nsales = pd.read_csv('data/sales.csv')"
ANSWERS = {  # a right one and a wrong one for each variable
    "rows": ("len(sales)", "sales.size"),
    "mean_price": ("sales.price.mean()", "sales.price.median()"),
    "dear": ("sales[sales.price > 8]", "sales[sales.price > 7]"),
    "by_shop": ("sales.groupby('shop').loaves.sum()", "sales.groupby('shop').loaves.count()"),
    "takings": ("sales.price * sales.loaves", "sales.price + sales.loaves"),
}


def write_assignment(folder: Path, rows: int) -> Path:
    problems = {
        f"q{number}": (f"{name} = {right}", f"cases = lambda: [{name!r}]")
        for number, (name, (right, _)) in enumerate(ANSWERS.items(), 1)
    }
    write_lab(folder, 'requires = ["pandas"]', **problems)
    (folder / "intro.md").write_text(f"# Sales\n<!-- code load -->\n```python\n{LOAD}\n```\n")
    (folder / "data").mkdir()
    draw = np.random.default_rng(1)
    columns = {
        "shop": draw.choice(list("ABCDE"), rows),
        "price": draw.uniform(1, 10, rows).round(2),
        "loaves": draw.integers(1, 40, rows),
    }
    pd.DataFrame(columns).to_csv(folder / "data/sales.csv", index=False)
    return folder


def answers_of(student: int) -> dict[str, str]:
    """One answer in four is wrong."""
    return {
        f"q{number}": f"{name} = {both[(student + number) % 4 == 0]}  # by {student}"
        for number, (name, both) in enumerate(ANSWERS.items(), 1)
    }


def time_checks(lab: Lab, wrong: Sequence[str] = ()) -> None:
    """What a click on Check does in the kernel, after the first."""
    lab = lab.without_secrets()
    with Sandbox() as sandbox:
        for number, problem in enumerate(each for each in lab.problems if not each.is_manual):
            for source in [problem.solution, *wrong[number : number + 1]]:
                cells = [
                    Cell(k, source if k == problem.answer_id else c) for k, c in lab.code_cells
                ]
                seconds = []
                for _ in range(6):
                    started = time.perf_counter()
                    checked = check_notebook(lab, cells, sandbox.start, problems=[problem])
                    seconds.append(time.perf_counter() - started)
                status = checked.verdicts[problem.id].status
                print(f"  {problem.id} {status}: {median(seconds[1:]) * 1000:.0f} ms")


def time_grade(lab: Path) -> tuple[float, list[float]]:
    for student in range(STUDENTS):
        save(notebook_with(answers_of(student), lab), lab.parent / f"class/s{student:03}.ipynb")
    options = ["--lab", str(lab), "--out", "out", "--jobs", "1"]
    cost = measure([*WORDLE_LAB, "grade", "class", *options], lab.parent)
    print(f"  grade --jobs 1, {STUDENTS} students: {cost}")
    entries = json.loads((lab.parent / "out/results.json").read_text())["submissions"]
    return cost.seconds, [entry["total"] for entry in entries]


def time_otter(otter: str, lab: Path, totals: list[float]) -> float:
    """Seconds a student, with a test of the same meaning for each variable."""
    folder = lab.parent
    (folder / "tests").mkdir()
    (folder / "data").symlink_to(lab / "data")
    for number, (name, (right, _)) in enumerate(ANSWERS.items(), 1):
        code = f">>> str({name}) == str({right})\nTrue"
        test = {"name": f"q{number}", "points": 1, "suites": [{"cases": [{"code": code}]}]}
        (folder / f"tests/q{number}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}")
    measure([otter, "generate", "data"], folder)
    seconds = 0.0
    for student, total in enumerate(totals):
        cells = [LOAD, *answers_of(student).values()]
        unrun: dict[str, object]
        unrun = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        kernel = {"kernelspec": {"name": "python3", "display_name": "", "language": "python"}}
        notebook = {"cells": [unrun | {"source": each} for each in cells], "metadata": kernel}
        save(notebook | {"nbformat": 4, "nbformat_minor": 4}, folder / "work.ipynb")
        seconds += measure([otter, "run", "work.ipynb"], folder).seconds
        tests = json.loads((folder / "results.json").read_text())["tests"]
        assert sum(each.get("score", 0) for each in tests) == total
    return seconds / len(totals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--otter", metavar="PATH")
    parser.add_argument("--sample", type=int, default=5, metavar="N")
    options = parser.parse_args()
    print("The tour")
    time_checks(open_lab("tour"))
    for rows in (500, 100_000):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"pandas, {rows:,} rows")
            lab = write_assignment(Path(scratch, "lab"), rows)
            time_checks(open_lab(lab), [f"{name} = {both[1]}" for name, both in ANSWERS.items()])
            seconds, totals = time_grade(lab)
            if options.otter:
                each = time_otter(options.otter, lab, totals[: options.sample])
                print(f"  otter: {each:.1f} s each, {each * STUDENTS / seconds:.1f} times as long")


if __name__ == "__main__":
    main()

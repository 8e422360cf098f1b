"""Measures how often a wrong program gets a line or a named cause, and whether the edits hold.

    python -m benchmarks.lines PATH [--questions 1 3 4] [--every 5] [--log FILE]
    python -m benchmarks.lines --built-in

PATH is as for benchmarks.real_students. An edit holds if the edited program also passes 300 random
cases that the search never saw. Those test more than the course did, such as a repeated number in
question 1, so the programs that it marked right are put to them too.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from autograder.exercises.lab import Lab
from autograder.feedback.wording import verdict_text
from autograder.lines.search import find_mend
from autograder.notebook.cells import Cell
from autograder.notebook.checking import Notebook, check_notebook
from autograder.notebook.loaded import Setting
from benchmarks.real_students import write_lab
from tests.checker.answers import BUILDS_ON, corpus, start
from tests.support import solutions
from wordle_lab.labs import open_lab

FRESH_CASES = 300
# These say little more than the exception's type does.
RESTATED = {"unknown-name", "unset-variable", "index-past-the-end", "missing-key", "uses-none"}
RESTATED |= {"seeks-what-is-not-there", "wrong-parameters", "endless-loop", "changes-a-string"}
RESTATED |= {"stores-into-empty-list", "item-as-position"}
MONTHS = ("January", "May", "June", "July", "August")

Row = dict[str, Any]


def fresh_case(function: str, chance: random.Random) -> tuple[Any, ...]:
    """Random arguments of the kind that the question describes."""
    size = chance.randint(0, 7)
    numbers = [chance.randint(-9, 9) for _ in range(size)]
    days = [str(day) for day in range(14, 20)]
    dates = tuple(chance.sample([(month, day) for month in MONTHS for day in days], size + 1))
    people = [(chance.choice("MF"), age) for age in chance.sample(range(1, 90), size)]
    cases: dict[str, tuple[Any, ...]] = {
        "search": (chance.randint(-11, 11), chance.choice([list, tuple])(sorted(numbers))),
        "unique_day": (chance.choice(days), dates),
        "unique_month": (chance.choice(MONTHS), dates),
        "contains_unique_day": (chance.choice(MONTHS), dates),
        "remove_extras": ([abs(each) for each in numbers],),
        "sort_age": (people,),
        "top_k": ([abs(each) for each in numbers], chance.randint(0, size)),
    }
    return cases[function]


def fresh_lab(question: Path, folder: Path) -> Lab:
    for checks in write_lab(question, folder).glob("*/checks.py"):
        chance = random.Random(0)
        cases = [fresh_case(checks.parent.name, chance) for _ in range(FRESH_CASES)]
        checks.write_text(f"{checks.read_text()}\ncases = lambda: {cases}")
    return open_lab(folder)


def look_at(lab: Lab, cells: list[Cell], problem_id: str = "", fresh: Lab | None = None) -> Row:
    """What a student learns about the first problem that they fail, or {} if there is none."""
    problems = [lab.problem(problem_id)] if problem_id else lab.problems
    with closing(Notebook(lab, cells, Setting(start), problems)) as notebook:
        findings = ((each, notebook.check(each)) for each in problems)
        failed = next(((p, f) for p, f in findings if not f.verdict.passed), None)
    if not failed:
        return {}
    problem, (verdict, loaded) = failed
    began = time.perf_counter()
    mend = find_mend(problem, verdict, loaded)
    row = {"seconds": time.perf_counter() - began, "code": cells[-1].source}
    row |= {"name": verdict.diagnosis and verdict.diagnosis.id, "verdict": verdict_text(verdict)}
    row |= {"line": mend and mend.number, "diff": mend and mend.diff}
    if mend and mend.diff and fresh:
        edited = [Cell("", each) for each in mend.cells]
        checked = check_notebook(fresh, edited, start, problems=[fresh.problem(problem.id)])
        row["holds"] = checked.verdicts[problem.id].passed
    return row


def real_programs(question: Path, every: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        lab = open_lab(write_lab(question, Path(scratch, "lab")))
        fresh = fresh_lab(question, Path(scratch, "fresh"))
        for path in sorted(question.glob("code/wrong/*.py"))[::every]:
            if row := look_at(lab, [Cell("", path.read_text())], fresh=fresh):
                yield row | {"file": path.name}


def right_programs_that_hold(question: Path, every: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        fresh = fresh_lab(question, Path(scratch))
        paths = sorted(question.glob("code/correct/*.py"))[::every]
        checked = [check_notebook(fresh, [Cell("", each.read_text())], start) for each in paths]
    return share([all(verdict.passed for verdict in each.verdicts.values()) for each in checked])


def held_out(lab_id: str, part: str, every: int) -> Iterator[Row]:
    lab, right = open_lab(lab_id), solutions(lab_id)
    for answer in [each for each in corpus(part) if not each.is_right][::every]:
        helpers = {key: right[key] for key in filter(None, [BUILDS_ON.get(answer.problem)])}
        sources = helpers | {answer.problem: answer.source}
        cells = [Cell(f"{key}-answer", source) for key, source in sources.items()]
        yield look_at(lab, cells, answer.problem) | {"file": f"{answer.problem} {answer.name}"}


def share(flags: list[Any]) -> str:
    count = sum(map(bool, flags))
    return f"{count}/{len(flags)} ({count / len(flags):.0%})" if flags else "not measured"


def summary(rows: list[Row]) -> str:
    seconds = sorted(row["seconds"] for row in rows)
    helped = [row["line"] or row["name"] not in (None, *RESTATED) for row in rows]
    return (
        f"a line {share([row['line'] for row in rows])}, "
        f"by an edit {share([row['diff'] for row in rows])}, "
        f"edits that hold {share([row['holds'] for row in rows if 'holds' in row])}, "
        f"a line or a cause {share(helped)}, "
        f"median {statistics.median(seconds):.2f} s, slowest {seconds[-1]:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="PATH", nargs="?")
    parser.add_argument("--questions", nargs="+", default=list("12345"))
    parser.add_argument("--built-in", action="store_true", help="our labs' held-out answers")
    parser.add_argument("--every", type=int, default=1, help="take only every so many programs")
    parser.add_argument("--log", type=Path, help="write what each program got, as JSON")
    options = parser.parse_args()
    sets = {}
    if options.built_in:
        sets["wordle"] = held_out("wordle", "held_out", options.every)
        sets["solver"] = held_out("solver", "held_out_solver", options.every)
    for number in options.questions if options.data else ():
        [question] = options.data.glob(f"**/question_{number}")
        sets[question.name] = real_programs(question, options.every)
        held = right_programs_that_hold(question, 3 * options.every)
        print(f"{question.name}: right programs that hold {held}", flush=True)
    everything: list[Row] = []
    for name, rows in sets.items():
        everything += (own := list(rows))
        print(f"{name}: {summary(own)}", flush=True)
    print(f"In all: {summary(everything)}")
    if options.log:
        options.log.write_text(json.dumps(everything, indent=1))


if __name__ == "__main__":
    main()

"""Time `grade` against `nbgrader autograde`: python -m benchmarks.grading [--sample N] [SIZE ...]

Both grade the same mixed class in an nbgrader course, start-up included. No two answers are alike.
With --sample, nbgrader grades only the first N students, and its time for the rest is worked out.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from shutil import copytree
from typing import NamedTuple

import psutil

from tests.grading.mixed_class import student_notebook
from tests.support import WORDLE_LAB, save

NBGRADER = [sys.executable, "-m", "nbgrader"]
# The course would have nbgrader use our sandbox. The peer is nbgrader as it comes.
IN_A_KERNEL = "--Autograde.exporter_class=nbconvert.exporters.NotebookExporter"
LOOK_SECONDS = 0.5


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the whole process tree, counting shared pages once

    def __str__(self) -> str:
        load = psutil.getloadavg()[0]
        return (
            f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB "
            f"(load {load:.1f} on {os.cpu_count()} cores)"
        )


def measure(command: list[str], folder: Path) -> Cost:
    started, cpu_before, peak = time.perf_counter(), children_cpu(), 0
    with (folder / "log.txt").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            peak = max(peak, tree_memory(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(LOOK_SECONDS)
    if process.returncode:
        sys.exit((folder / "log.txt").read_text())
    return Cost(time.perf_counter() - started, children_cpu() - cpu_before, peak / 1e6)


def children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def tree_memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def make_class(empty_course: Path, name: str, size: int, options: argparse.Namespace) -> Path:
    course = copytree(empty_course, empty_course.with_name(name))
    for number in range(size):
        notebook = student_notebook(number, options.solved, distinct=True)
        save(notebook, course / f"submitted/s{number:04}/wordle/wordle.ipynb")
    return course


def time_nbgrader(course: Path, sample: int, size: int) -> float:
    start_up = measure([*NBGRADER, "autograde", "--help"], course).seconds
    cost = measure([*NBGRADER, "autograde", "wordle", IN_A_KERNEL], course)
    each = (cost.seconds - start_up) / sample
    print(f"nbgrader, {sample} students: {cost}; {each:.2f} s each after start-up")
    return start_up + each * size


def compare_marks(theirs: Path, ours: Path) -> None:
    measure([*NBGRADER, "export"], theirs)
    rows = csv.DictReader((theirs / "grades.csv").read_text().splitlines())
    scores = {r["student_id"]: float(r["score"]) for r in rows if r["assignment"] == "wordle"}
    entries = json.loads((ours / "out/results.json").read_text())["submissions"]
    totals = {entry["student"]: entry["total"] for entry in entries}
    differing = [student for student, score in scores.items() if totals.get(student) != score]
    print(f"Marks that differ from nbgrader's: {len(differing)} of {len(scores)}", *differing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[300, 3000], metavar="SIZE")
    parser.add_argument("--sample", type=int, metavar="N")
    parser.add_argument("--solved", action="store_true", help="only the reference answers")
    options = parser.parse_args()
    size = options.sizes[0]
    sample = options.sample or size
    with tempfile.TemporaryDirectory() as folder:
        empty = Path(folder, "empty")
        measure([*WORDLE_LAB, "course", str(empty)], Path(folder))
        theirs = make_class(empty, "nbgrader", sample, options)
        peer = time_nbgrader(theirs, sample, size)
        for number, students in enumerate(options.sizes):
            course = make_class(empty, f"class-{number}", students, options)
            cost = measure([*WORDLE_LAB, "grade", ".", "--out", "out"], course)
            print(f"grade, {students} students: {cost}", flush=True)
            if students == size:
                print(f"Throughput: {peer / cost.seconds:.1f} times nbgrader's")
                compare_marks(theirs, course)


if __name__ == "__main__":
    main()

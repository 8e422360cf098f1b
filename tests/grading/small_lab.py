"""A small lab whose files are each marked once, so that many classes can be graded in-process."""

import copy
from functools import cache

import pytest

from autograder.grading import batch
from autograder.grading.marker import Marker
from tests.grading.helpers import by_student, call, lay_out, results_in
from tests.grading.kitchen import SOLVED, kitchen, make_kitchen
from wordle_lab.commands import grade
from wordle_lab.labs import open_lab

POINTS = {"p1": 3, "p2": 5, "w1": 2, "p3": 1}  # out of 10, as p3 is extra credit


class SmallLab:
    def __init__(self, folder):
        self.folder = make_kitchen(folder, "".join(f"{k} = {n}\n" for k, n in POINTS.items()))
        self.built = open_lab(self.folder)
        self.marked = {}
        self.notebook = cache(self._notebook)

    def _notebook(self, *solved, **answers):
        return kitchen(self.folder, **{key: SOLVED[key] for key in solved} | answers)

    def grade(self, root, files=(), *flags, roster=None, decisions=None):
        """Grade root/in into root/out. Returns what was printed, and each student's entry."""
        lay_out(root / "in", dict(files))
        if roster is not None:
            lay_out(root, {"roster.csv": roster.encode()})
            flags += ("--roster", root / "roster.csv")
        if decisions is not None:
            lay_out(root, {"out/decisions.toml": f"format = 1\n{decisions}".encode()})
        if not (root / "out/results.json").exists():
            flags += ("--lab", self.folder)
        done = call("grade", root / "in", "--out", root / "out", "--jobs", 1, *flags)
        assert done.returncode == 0, done.stderr
        return done.stdout, by_student(results_in(root / "out"))


@pytest.fixture(scope="session")
def small_lab(tmp_path_factory):
    return SmallLab(tmp_path_factory.mktemp("lab") / "kitchen")


@pytest.fixture
def lab(small_lab, monkeypatch):
    class RememberingMarker(Marker):
        def __init__(self, rules):
            super().__init__(rules)
            self.credit = rules.credit

        def mark(self, lab_id, cells, *rest, **named):
            is_ours = self.labs.get("kitchen") is small_lab.built
            key = is_ours, lab_id, self.credit, tuple(cell.source for cell in cells)
            if key not in small_lab.marked or not is_ours:
                small_lab.marked[key] = super().mark(lab_id, cells, *rest, **named)
            return copy.deepcopy(small_lab.marked[key])

    def opened(name):
        return small_lab.built if str(name) == str(small_lab.folder) else open_lab(name)

    monkeypatch.setattr(batch, "Marker", RememberingMarker)
    monkeypatch.setattr(grade, "open_lab", opened)
    return small_lab

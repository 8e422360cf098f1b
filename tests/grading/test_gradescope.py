"""The zip's two scripts, run in Gradescope's layout."""

import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.grading.helpers import ENDLESS, RIGHT, lay_out, notebook
from tests.support import wordle_lab

MEMORY_BYTES = 768 << 20
ENVIRONMENT = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}


@pytest.fixture
def root(tmp_path):
    assert wordle_lab("gradescope", tmp_path / "grader.zip").returncode == 0
    shutil.unpack_archive(tmp_path / "grader.zip", tmp_path / "source")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    subprocess.run(["bash", tmp_path / "source/setup.sh"], env=ENVIRONMENT, check=True)
    return tmp_path


def submit(root, files):
    lay_out(root / "submission", files)
    subprocess.run(
        ["bash", root / "run_autograder"],
        env=ENVIRONMENT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES)),
        check=True,
    )
    return json.loads((root / "results/results.json").read_text())


def test_each_problem_becomes_a_test(root):
    greedy = "def is_win(scored):\n    return bytes(700 << 20)"
    work = notebook("p1", "p2", "p4", "p5", p3=greedy, p6=ENDLESS)
    results = submit(root, {"wordle.ipynb": notebook(), "folder/renamed.ipynb": work})
    assert [test["score"] for test in results["tests"]] == [1, 2, 0, 2, 1, 0, 0]
    assert sum(test["max_score"] for test in results["tests"]) == 10
    assert "memory" in results["tests"][2]["output"]


def test_an_unreadable_file_is_explained(root):
    results = submit(root, {"wordle.pdf": b"%PDF"})
    assert results["score"] == 0
    assert "PDF" in results["output"]


def test_only_our_own_zip_is_replaced(root):
    assert wordle_lab("gradescope", root / "grader.zip", "--partial").returncode == 0
    (root / "work.zip").write_text(RIGHT["p1"])
    assert wordle_lab("gradescope", root / "work.zip").returncode == 2
    assert (root / "work.zip").read_text() == RIGHT["p1"]

"""The zip's two scripts, run in Gradescope's layout."""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.grading.helpers import ENDLESS, RIGHT, lay_out, notebook
from tests.grading.kitchen import FAILS_IN_SECRET, SECRET, SOLVED, kitchen, make_kitchen
from tests.support import wordle_lab

pytestmark = pytest.mark.slow

MEMORY_BYTES = 768 << 20
ENVIRONMENT = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}


def set_up(root, *flags):
    assert wordle_lab("gradescope", root / "grader.zip", *flags).returncode == 0
    shutil.unpack_archive(root / "grader.zip", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    subprocess.run(["bash", root / "source/setup.sh"], env=ENVIRONMENT, check=True)
    return root


@pytest.fixture
def root(tmp_path):
    return set_up(tmp_path)


def submit(root, files, **settings):
    lay_out(root / "submission", files)
    done = subprocess.run(
        ["bash", root / "run_autograder"],
        env=ENVIRONMENT | settings,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES)),
        check=True,
    )
    (root / "results/stdout").write_bytes(done.stdout)
    return json.loads((root / "results/results.json").read_text())


def test_each_problem_becomes_a_test(root):
    greedy = "def is_win(scored):\n    return bytes(700 << 20)"
    work = notebook("p1", "p2", "p4", "p5", p3=greedy, p6=ENDLESS)
    lay_out(root, {"submission_metadata.json": b'{"assignment": {"total_points": "15.0"}}'})
    results = submit(root, {"wordle.ipynb": notebook(), "folder/renamed.ipynb": work})
    assert results["score"] == 6
    assert [test["score"] for test in results["tests"]] == [1, 2, 0, 2, 1, 0, 0]
    assert sum(test["max_score"] for test in results["tests"]) == 10
    assert "memory" in results["tests"][2]["output"]


def test_output_stays_text_and_marks_are_scaled_on_request(tmp_path):
    root = set_up(tmp_path, "--points", 100)
    slip = "def count_letter(w, ch):\n    n = 0\n    while n<len(w) + oops: n += 1"
    results = submit(root, {"wordle.ipynb": notebook("p1", "p2", p6=slip)})
    assert results["score"] == 30
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert "while n<len(w)" in results["tests"][5]["output"]
    assert {each["output_format"] for each in (results, *results["tests"])} == {"text"}


def test_an_instructors_lab_needs_no_folder_and_keeps_its_secret(tmp_path):
    lab = make_kitchen(tmp_path / "lab")
    work = kitchen(lab, **SOLVED | {"p1": FAILS_IN_SECRET}, w1="No scales.")
    set_up(tmp_path, "--lab", lab)
    shutil.rmtree(lab)
    results = submit(tmp_path, {"kitchen.ipynb": work})
    assert results["score"] == 3.5
    assert {test["visibility"] for test in results["tests"]} == {"visible"}  # so the total is too
    assert SECRET not in json.dumps(results)
    assert SECRET in (tmp_path / "results/stdout").read_text()
    assert results["stdout_visibility"] == "hidden"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_without_landlock_an_answer_cannot_read_the_lab():
    with tempfile.TemporaryDirectory() as folder:
        root = set_up(Path(folder))
        root.chmod(0o755)  # as /autograder is
        reading = f"def is_win(scored):\n    return open('{root}/source/lab.built', 'rb').read(9)"
        usual = "import fractions, json.tool, helper\nopen('notes.txt', 'w').close()\n"
        usual += "def count_letter(word, ch):\n    return fractions and helper.count(word, ch)"
        files = {"wordle.ipynb": notebook(p3=reading, p6=usual), "helper.py": b"count = str.count"}
        results = submit(root, files, WORDLE_LAB_NO_LANDLOCK="1")
    assert "PermissionError" in results["tests"][2]["output"]
    assert results["tests"][5]["status"] == "passed"


def test_a_held_mark_is_not_shown_as_failed(root):
    needy = "import not_installed\ndef is_win(scored):\n    return not_installed.all_green(scored)"
    results = submit(root, {"wordle.ipynb": notebook("p1", p3=needy)})
    assert results["score"] == 1
    assert "isn't final" in results["output"]
    held = results["tests"][2]
    assert held["name"].endswith("(held)")
    assert "not_installed" in held["output"]
    assert not {"score", "status"} & held.keys()


def test_an_unreadable_file_is_explained(root):
    results = submit(root, {"wordle.pdf": b"%PDF"})
    assert results["score"] == 0
    assert "PDF" in results["output"]


def test_only_our_own_zip_is_replaced(root):
    assert wordle_lab("gradescope", root / "grader.zip", "--fair-partial").returncode == 0
    (root / "work.zip").write_text(RIGHT["p1"])
    assert wordle_lab("gradescope", root / "work.zip").returncode == 2
    assert (root / "work.zip").read_text() == RIGHT["p1"]

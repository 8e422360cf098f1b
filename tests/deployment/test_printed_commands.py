"""What we tell a user to type runs in a terminal that has none of our programs on its path."""

import os
import re
import subprocess

import pytest

from tests.grading.helpers import zip_up
from tests.support import wordle_lab

pytestmark = pytest.mark.slow


@pytest.fixture
def terminal(tmp_path):
    return {"cwd": tmp_path, "env": os.environ | {"PATH": os.defpath}}


def paste(line, terminal):
    done = subprocess.run(line, shell=True, capture_output=True, text=True, check=False, **terminal)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_from_a_handout_to_its_marks(terminal):
    assert wordle_lab("copy", "warmup", "my lab", **terminal).returncode == 0
    said = wordle_lab("handout", "week 1", "--lab", "my lab", **terminal).stdout
    [handed_out] = terminal["cwd"].glob("week 1/*.ipynb")
    zip_up(terminal["cwd"] / "submissions.zip", {"ann.ipynb": handed_out.read_bytes()})
    said = paste(said.partition("To mark their work: ")[2], terminal)
    review = re.search(r"\S*wordle-lab review .*", said)[0]
    assert "usage" in paste(f"{review} --help", terminal)


def test_jupyter_and_nbgrader_run_through_us(terminal):
    said = wordle_lab("course", ".", "--lab", "warmup", **terminal).stdout
    jupyter = re.search(r"`(.*jupyter lab)`", said)[1]
    assert re.match(r"\d", paste(f"{jupyter} --version", terminal))
    (terminal["cwd"] / "gradebook.db").unlink()  # to make a new one, nbgrader runs alembic by name
    assert wordle_lab("nbgrader", "db", "student", "list", **terminal).returncode == 0


def test_an_errors_advice_runs(terminal):
    said = wordle_lab("grade", "--nonsense", **terminal).stderr
    assert "usage" in paste(re.search("`(.*)`", said)[1], terminal)

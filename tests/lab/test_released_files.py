"""What users stored with earlier releases. The files in tests/fixtures are never rebuilt."""

import json
import shutil

import pytest

from tests.browser.driver import LabPage, private_jupyter, serving
from tests.grading.helpers import grade
from tests.support import ROOT
from wordle_lab.labs import open_lab

FIXTURES = ROOT / "tests" / "fixtures"
NOTEBOOKS = FIXTURES / "notebooks-format-1"
MAY_CHANGE = {"message", "notes", "attention", "unprotected"}  # wording, and the machine


def assert_kept(released, current, where="results"):
    """Every released field still has its value. New fields are welcome."""
    if isinstance(released, dict):
        assert released.keys() <= current.keys(), where
        for key in released.keys() - MAY_CHANGE:
            assert_kept(released[key], current[key], f"{where}.{key}")
    elif isinstance(released, list):
        for i, pair in enumerate(zip(released, current, strict=True)):
            assert_kept(*pair, f"{where}[{i}]")
    else:
        assert current == released, where


@pytest.mark.slow
def test_released_notebooks_get_their_released_results(tmp_path):
    released = json.loads((FIXTURES / "results-format-1.json").read_bytes())
    assert_kept(released, grade(NOTEBOOKS, tmp_path))


@pytest.mark.parametrize("lab_id", ["wordle", "solver"])
def test_a_released_notebook_still_runs(lab_id, page, tmp_path):
    notebook = NOTEBOOKS / f"{lab_id}.ipynb"
    work = shutil.copytree(NOTEBOOKS, tmp_path / "work")
    with serving("start", work, env=private_jupyter(tmp_path)) as url:
        lab = LabPage(page, lab_id).open(url.replace("wordle.ipynb", notebook.name))
        lab.cell_ids = [cell["id"] for cell in json.loads(notebook.read_bytes())["cells"]]
        lab.start_game()
        lab.check(open_lab(lab_id).problems[0].id, "passed")


@pytest.mark.parametrize("lab", ["folder", "first.lab"])
def test_a_released_lab_and_its_decisions_give_their_released_marks(lab, tmp_path):
    shutil.unpack_archive(FIXTURES / "own-lab-format-1.zip", tmp_path)
    out = tmp_path / "marks"
    released = json.loads((out / "results.json").read_bytes())
    assert (out / "decisions.toml").read_text().count("alike-") > 2
    assert_kept(released, grade(tmp_path / "class", out, "--lab", tmp_path / lab))

import json
import socket
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.shell import TOOLS
from tests.browser.driver import private_jupyter, serving
from tests.support import ROOT, save, solutions, wordle_lab
from wordle_lab.cli import COMMANDS, main
from wordle_lab.folders import write_labs
from wordle_lab.labs import BUILT_IN, open_lab
from wordle_lab.notebooks import kept_copies, notebook_text
from wordle_panel.words import word_list

each_lab = pytest.mark.parametrize("lab", [*map(open_lab, BUILT_IN)], ids=BUILT_IN)


@pytest.mark.parametrize("path", dict(kept_copies()))
def test_the_committed_notebook_is_fresh(path):
    committed = (ROOT / path).read_text(encoding="utf-8")
    assert committed == dict(kept_copies())[path], "run python -m wordle_lab.notebooks"
    nbformat.validate(json.loads(committed))


@pytest.mark.slow
@each_lab
def test_the_solved_notebook_runs_and_earns_every_mark(lab, tmp_path):
    notebook = nbformat.read(ROOT / "solutions" / f"{lab.id}.ipynb", 4)
    write_labs(tmp_path, [lab], "practice")
    asks = {each.answer_id for each in lab.problems if "input(" in each.solution}
    unattended = nbformat.v4.new_notebook(cells=[c for c in notebook.cells if c.id not in asks])
    NotebookClient(unattended, resources={"metadata": {"path": tmp_path}}).execute()
    marks = [cell for cell in notebook.cells if cell.id.endswith("-marks")]
    assert len(marks) == len(solutions(lab.id))
    done = wordle_lab("check", save(notebook, tmp_path / "run.ipynb"), "--json", "--lab", lab.id)
    total = json.loads(done.stdout)["submissions"][0]["total"]
    assert total == sum(each.points for each in lab.problems if not each.is_manual)


@pytest.mark.parametrize("command", [each for each in COMMANDS if each not in TOOLS])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: wordle-lab {command}" in capsys.readouterr().out


def test_the_version():
    assert wordle_lab("--version").stdout.strip() == metadata.version("wordle-lab")


@each_lab
def test_editions(lab):
    def cells(edition):
        notebook = json.loads(notebook_text(lab, edition))
        return {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}

    practice, graded = cells("practice"), cells("graded")
    assert practice.keys() - graded.keys() == {f"{each}-solution" for each in solutions(lab.id)}
    for problem, solution in solutions(lab.id).items():
        assert {"setup", f"{problem}-answer", f"{problem}-check"} <= graded.keys()
        assert solution.strip() in practice[f"{problem}-solution"]
        assert solution.rpartition('"""')[2].strip() not in "".join(graded.values())


def test_the_word_list():
    assert isinstance(word_list, tuple)
    assert list(word_list) == sorted(set(word_list))
    assert len(word_list) == 4615
    assert all(len(word) == 5 and word.isascii() and word.islower() for word in word_list)
    assert {"batch", "abbey"} <= set(word_list)


def test_new_never_overwrites(tmp_path):
    (tmp_path / "wordle.ipynb").write_text("my work")
    done = wordle_lab("new", tmp_path, "--graded")
    assert (done.returncode, (tmp_path / "wordle.ipynb").read_text()) == (0, "my work")
    assert "Kept" in done.stdout
    assert "-solution" not in (tmp_path / "solver.ipynb").read_text(encoding="utf-8")


def refusal(*arguments):
    done = wordle_lab(*arguments, timeout=120)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    return done.stderr


def test_start_refuses_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in refusal("start", tmp_path, "--port", busy.getsockname()[1])


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [', "print(1)"])
def test_start_leaves_a_file_that_is_no_notebook(tmp_path, content):
    (tmp_path / "wordle.ipynb").write_text(content)
    assert "not a notebook" in refusal("start", tmp_path)
    assert (tmp_path / "wordle.ipynb").read_text() == content


@pytest.mark.slow
def test_start_beside_a_handout_opens_it_and_reveals_no_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wordle.ipynb").write_text(notebook_text(open_lab("wordle"), "graded"), encoding="utf-8")
    with serving("start", env=private_jupyter(tmp_path)):
        assert not Path("my-labs").exists()
        added = Path("solver.ipynb").read_text(encoding="utf-8")
        assert added == notebook_text(open_lab("solver"), "graded")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "new", "course"])
def test_a_folder_that_cannot_be_made(tmp_path, command):
    (tmp_path / "file").touch()
    assert "is a file" in refusal(command, tmp_path / "file")
    assert "choose another" in refusal(command, tmp_path / "file" / "below")


@pytest.mark.parametrize("arguments", [["dance"], ["new"], ["start", "--port", "x"]])
def test_a_wrong_command_line(arguments):
    assert "--help" in refusal(*arguments)

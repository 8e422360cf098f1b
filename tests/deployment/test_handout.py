"""What a handout holds and lacks, and how it is written."""

import io
import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from autograder.errors import InputError
from autograder.lab.stored import restore_lab, store_lab
from tests.checker.answers import corpus, verdict_on
from tests.deployment.adapted_lab import SECRET, adapt_wordle, key_lines, leaks
from tests.deployment.static_host import static_host
from tests.grading.kitchen import make_kitchen
from tests.support import ROOT, notebook_with, save, solutions, wordle_lab
from wordle_lab.cli import main
from wordle_lab.handout import handout_files
from wordle_lab.labs import open_lab
from wordle_lab.packing import student_files

SCORERS = [ROOT / "wordle_panel/finished_rules.py", ROOT / "wordle_panel/solver/patterns.py"]


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    return adapt_wordle(tmp_path_factory.mktemp("lab") / "mine")


def secrets_of(folder):
    code = key_lines(*folder.rglob("solution.py"), *folder.rglob("mistakes.py"))
    code = [each for each in code if each[1] != ["is_valid_guess(guess)"]]  # only a name
    return [*code, ("case", [SECRET]), ("result", [SECRET.upper()]), ("text", ["chr(33)"])]


def wordle_secrets(folder):
    scorers = key_lines(*SCORERS, folder / "scorers/rules.py", ROOT / "labs/solver/provided.py")
    return [*secrets_of(folder), *scorers]


def contents(folder):
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_the_search_finds_each_kind_of_secret_where_it_is(mine):
    whole = student_files([open_lab(mine)], graded=False)
    whole["mistakes.py"] = (mine / "p7/mistakes.py").read_bytes()
    whole["solver.lab"] = store_lab(open_lab("solver").public())
    found = {secret for secret, _ in leaks(whole, wordle_secrets(mine))}
    assert found >= {name for name, _ in key_lines(*mine.rglob("solution.py"), *SCORERS)}
    assert found >= {"case", "result", "text", "p7/only_first_letter", "solver/score_guess"}


@pytest.mark.slow
def test_a_handout_holds_no_solution_wrong_program_or_secret_case(mine):
    assert leaks(handout_files(open_lab(mine)), wordle_secrets(mine)) == set()


@pytest.mark.slow
def test_nor_does_a_graded_site(mine, tmp_path):
    assert wordle_lab("site", tmp_path, "--graded", "--lab", mine).returncode == 0
    ours = ["files/*", "extensions/wordle-lab/**/*.*", "pyodide/wordle_lab-*.zip"]
    found = [list(tmp_path.glob(pattern)) for pattern in ours]
    assert all(found)
    files = {str(path): path.read_bytes() for paths in found for path in paths}
    assert leaks(files, wordle_secrets(mine)) == set()
    assert leaks(contents(tmp_path), [("case", [SECRET])]) == set()


@pytest.mark.slow
@pytest.mark.parametrize("lab", ["solver", "warmup"])
def test_nor_do_the_other_labs_handouts(lab):
    secrets = [*secrets_of(ROOT / "labs" / lab), *key_lines(SCORERS[1])]
    secrets.append(("the warm-up's case", ["facetious"]))
    assert leaks(handout_files(open_lab(lab)), secrets) == set()


@pytest.mark.slow
def test_a_handout_names_the_mistakes_that_the_full_package_names():
    wheel = next(iter(handout_files(open_lab("wordle")).values()))
    packed = restore_lab(ZipFile(io.BytesIO(wheel)).read("wordle_lab/built/wordle.lab"))
    named, alike = 0, 0
    for answer in (each for each in corpus("held_out") if not each.is_right):
        if full := verdict_on(answer.problem, answer.source).diagnosis:
            named += 1
            alike += verdict_on(answer.problem, answer.source, packed).diagnosis == full
    print(f"{alike} of {named}")
    assert alike >= 0.95 * named > 95


@pytest.mark.slow
def test_a_cell_that_can_fetch_the_lab_does_not_disturb_marking(tmp_path):
    with static_host(tmp_path) as address:
        notebook = json.loads(handout_files(open_lab("wordle"), address)["wordle.ipynb"])
        for cell in notebook["cells"]:
            cell["source"] = solutions().get(cell["id"].removesuffix("-answer"), cell["source"])
        said = wordle_lab("check", save(notebook, tmp_path / "ann.ipynb")).stdout
    assert said.endswith("Total: 10/10\n")
    assert "Note" not in said


def test_a_handout_is_four_files_and_needs_none_of_the_instructors_tools(tmp_path):
    assert main(["handout", str(tmp_path)]) == 0
    [wheel] = tmp_path.glob("*.whl")
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"wordle.ipynb", wheel.name, "run.py", "README.md"}
    assert f"%pip install {wheel.name}" in (tmp_path / "README.md").read_text()
    with ZipFile(wheel) as archive:
        assert not [n for n in archive.namelist() if n.endswith(".pyc") or "/site/" in n]
        [about] = [archive.read(n).decode() for n in archive.namelist() if "METADATA" in n]
    heavy = [line for line in about.splitlines() if "jupyter" in line or "nbgrader" in line]
    assert len(heavy) == 1
    assert heavy[0].endswith('extra == "lab"')


@pytest.mark.slow
def test_a_corrected_lab_replaces_its_handout_but_never_anyones_work(tmp_path, capsys):
    out = tmp_path / "out"

    def hand_out(points):
        lab = make_kitchen(tmp_path / "lab", f"p1 = {points}\np3 = 1\n")
        return main(["handout", str(out), "--lab", str(lab)])

    assert hand_out(1) == 0
    first = contents(out)
    assert (hand_out(1), contents(out)) == (0, first)
    assert hand_out(2) == 0
    [wheel] = out.glob("*.whl")
    assert str(wheel) not in first  # or pip would keep the first one
    assert wheel.name in (out / "kitchen.ipynb").read_text()

    assert main(["handout", str(out), "--lab", "warmup"]) == 2
    assert "a folder of its own" in capsys.readouterr().err
    (out / "kitchen.ipynb").write_text("{}")
    edited = contents(out)
    assert (hand_out(3), contents(out)) == (2, edited)
    assert "kitchen.ipynb was changed after the last handout" in capsys.readouterr().err


@pytest.mark.parametrize(
    "address", ["example.org", "https://example.org/a.whl", "https://example.org/?id=1", "-e ."]
)
def test_an_address_that_pip_could_not_use_is_refused(address, tmp_path, capsys):
    assert main(["handout", str(tmp_path / "out"), f"--address={address}"]) == 2
    assert "not the address of a web folder" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_lab_that_imports_what_students_do_not_get_is_refused(tmp_path):
    folder = make_kitchen(tmp_path)
    (folder / "provided.py").write_text("from wordle_panel.finished_rules import FinishedRules")
    with pytest.raises(InputError, match=r"provided\.py imports wordle_panel\.finished_rules"):
        handout_files(open_lab(folder))


def test_the_first_cell_says_what_to_do_where_nothing_is_installed(tmp_path):
    def said(notebook):
        [source] = ["".join(cell["source"]) for cell in notebook["cells"] if cell["id"] == "setup"]
        bare = [sys.executable, "-I", "-S", "-c", source]
        return subprocess.run(bare, capture_output=True, text=True, check=True).stdout

    files = handout_files(open_lab("warmup"))
    [wheel] = [name for name in files if name.endswith(".whl")]
    assert f"%pip install {wheel}" in said(json.loads(files["warmup.ipynb"]))
    assert "python3 run.py" in said(notebook_with({}))


def test_run_py_says_when_it_was_taken_out_of_its_handout(tmp_path):
    (tmp_path / "run.py").write_bytes((ROOT / "run.py").read_bytes())
    command = [sys.executable, tmp_path / "run.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "Unzip the whole handout" in done.stderr

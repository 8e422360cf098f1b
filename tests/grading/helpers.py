import io
import json
import time
from contextlib import closing, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from zipfile import ZipFile

from autograder.review.review_state import ReviewState
from tests.support import notebook_with, solutions, wordle_lab
from wordle_lab.cli import main

RIGHT = solutions()
ENDLESS = "def count_letter(word, ch):\n    while True:\n        pass"
RETURN_IN_LOOP = {
    "p3": "def is_win(scored):\n    for tile in scored:\n        return tile == CORRECT",
    "p6": "def count_letter(word, ch):\n    for c in word:\n        return int(c == ch)",
}


def notebook(*solved, **answers):
    """The bytes of a notebook with the solutions to some problems, and other answers."""
    return json.dumps(notebook_with({key: RIGHT[key] for key in solved} | answers)).encode()


def warmup(**answers):
    """The solved warm-up, but for these answers. None leaves a problem untouched."""
    answers = {key: text for key, text in (solutions("warmup") | answers).items() if text}
    return json.dumps(notebook_with(answers, "warmup")).encode()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zip_up(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def grade(path, out, *flags, **options):
    done = wordle_lab("grade", path, "--out", out, *flags, **options)
    assert done.returncode == 0, done.stderr
    return json.loads((out / "results.json").read_text())


def call(*arguments):
    """A command, run in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = main(list(map(str, arguments)))
    return SimpleNamespace(returncode=status, stdout=out.getvalue(), stderr=errors.getvalue())


def results_in(out):
    return json.loads((out / "results.json").read_text())


def decide(out, text):
    """Each student's entry once these decisions are applied, with no regrading."""
    (out / "decisions.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
    with closing(ReviewState(out)) as state:
        assert state.standing.run
    return by_student(results_in(out))


def feedback_in(out):
    with ZipFile(out / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def by_file(results):
    return {entry["file"]: entry for entry in results["submissions"]}


def by_student(results):
    """The entries that give a mark, or stand where one should be."""
    counted = (each for each in results["submissions"] if each["state"] in ("graded", "unreadable"))
    return {entry["student"]: entry for entry in counted}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found

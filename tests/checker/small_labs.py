"""Labs of a few lines, as an instructor might write them."""

from tests.checker.answers import marking_of
from wordle_lab.labs import open_lab


def write_lab(folder, settings="", **problems):
    """Each problem is its solution and its checks.py, or the text of a written question."""
    points = "".join(f"{key} = 1\n" for key in problems)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "lab.toml").write_text(
        f'format = 1\nid = "small"\ntitle = "Small"\n{settings}\n[points]\n{points}'
    )
    for key, problem in problems.items():
        (folder / key).mkdir(exist_ok=True)
        if isinstance(problem, str):
            (folder / key / "text.md").write_text(problem)
        else:
            (folder / key / "text.md").write_text(f"## Problem {key[1:]}\nWrite it.")
            (folder / key / "solution.py").write_text(problem[0])
            (folder / key / "checks.py").write_text(problem[1])
    return folder


def small_lab(folder, solution, cases, checks=""):
    """A lab of one problem, `p1`."""
    return open_lab(write_lab(folder, p1=(solution, f"{checks}\ndef cases():\n    return {cases}")))


def judge(lab, *cells, files=None):
    """The verdict on `p1`, whose answer is the last cell."""
    return marking_of(*cells[:-1], ("p1", cells[-1]), lab=lab, files=files).verdicts["p1"]

"""Grades 4,225 programs by real students, and compares each mark with their instructor's verdict.

    python -m benchmarks.real_students PATH

PATH is the unzipped data.zip of github.com/githubhuyang/refactory (Hu, Ahmed, Mechtaev, Leong and
Roychoudhury, ASE 2019). Each question becomes a lab, with its solution and cases as they come.
"""

import argparse
import ast
import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from tests.support import wordle_lab
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

# The instructor's solutions to these two rearrange their list, and nothing asks students to.
SORTING = 'banned = ["sort", "sorted"]\nchanges = "any"\n'
CHECKS = {"question_4": SORTING, "question_5": SORTING}
STATED_RULES = {  # words of the verdict, and of the rule in the notebook
    "isn't allowed here": "Don't use",
    "It changes what it was given": "Don't change",
    "other than True or False": "Return `True` or `False`",
    "where a whole number is needed": "Return a whole number",
}


def write_lab(question: Path, folder: Path) -> Path:
    """One problem for each function of the solution."""
    source = (question / "code/reference/reference.py").read_text()
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    inputs = sorted(question.glob("ans/input_*"))
    calls = [path.read_text().strip().partition("(") for path in inputs]
    # The cases use global.py. Programs that lean on it are labelled wrong, so students hadn't it.
    rules = "".join(f"{path.read_text()}\n" for path in question.glob("code/global.py"))
    rules += CHECKS.get(question.name, "")
    points = "".join(f"{each.name} = 1\n" for each in functions)
    files = {
        "lab.toml": f'format = 1\nid = "{question.name}"\ntitle = "Question"\n[points]\n{points}',
    }
    for function in functions:
        cases = "".join(f"({rest[:-1]},), " for name, _, rest in calls if name == function.name)
        files |= {
            f"{function.name}/text.md": (question / "description.txt").read_text(),
            f"{function.name}/solution.py": ast.unparse(function),
            f"{function.name}/checks.py": f"{rules}cases = lambda: [{cases}]",
        }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def grade(question: Path, lab: Path, scratch: Path, *options: str) -> list[dict[str, Any]]:
    """The results of `grade`. A file's name starts with "correct" or "wrong"."""
    (handed_in := scratch / "programs").mkdir()
    for kind in ("correct", "wrong"):
        for program in question.glob(f"code/{kind}/*.py"):
            shutil.copy(program, handed_in)
    done = wordle_lab("grade", handed_in, "--lab", lab, "--out", scratch / "marks", *options)
    assert done.returncode == 0, done.stderr
    return list(json.loads((scratch / "marks/results.json").read_text())["submissions"])


def tally(question: Path, scratch: Path) -> Counter[str]:
    lab = write_lab(question, scratch / "lab")
    verified = wordle_lab("verify", lab)
    assert verified.returncode == 0, verified.stdout
    notebook, counts = notebook_text(open_lab(lab)), Counter[str]()
    for entry in grade(question, lab, scratch):
        is_right, passes = entry["file"].startswith("correct"), entry["total"] == entry["max"]
        counts["right" if is_right else "wrong"] += 1
        counts["held"] += bool(entry.get("held"))
        if is_right != passes:
            failed = [each for each in entry["problems"].values() if each["status"] != "passed"]
            rules = [words for words, rule in STATED_RULES.items() if rule in notebook]
            counts["right, but fail" if is_right else "wrong, but pass"] += 1
            counts["for no stated rule"] += not all(
                any(words in each["message"] for words in rules) for each in failed
            )
            print(f"  {entry['file']}: {[each['mistake'] for each in failed] or 'passes'}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="PATH")
    total = Counter[str]()
    for question in sorted(parser.parse_args().data.glob("**/question_[1-5]")):
        with tempfile.TemporaryDirectory() as scratch:
            counts = tally(question, Path(scratch))
        print(question.name, dict(counts))
        total.update(counts)
    print("In all:", dict(total))


if __name__ == "__main__":
    main()

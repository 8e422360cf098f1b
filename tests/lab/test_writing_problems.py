"""Does what docs/writing-problems.md says, in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys

from tests.support import ROOT, save, wordle_lab

CREATE = re.compile(r"Create `(.+?)`:\n\n```python\n(.*?)```\n", re.DOTALL)
INSERT = re.compile(
    r"In `(.+?)`, insert above the line `(.+?)`:\n\n```markdown\n(.*?)```\n", re.DOTALL
)
COMMAND = re.compile(r"```sh\n\.venv/bin/python (.+)\n```")


def test_adding_a_problem(tmp_path):
    for folder in ("autograder", "data", "labs", "solutions", "wordle_lab", "wordle_panel"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    in_copy = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path / "solutions")}}
    guide = (ROOT / "docs" / "writing-problems.md").read_text(encoding="utf-8")

    for path, text in CREATE.findall(guide):
        (tmp_path / path).write_text(text, encoding="utf-8")
    path, line, text = INSERT.search(guide).groups()
    lab_text = (tmp_path / path).read_text(encoding="utf-8")
    (tmp_path / path).write_text(lab_text.replace(line, text + line), encoding="utf-8")
    subprocess.run([sys.executable, *COMMAND.search(guide)[1].split()], check=True, **in_copy)

    notebook = json.loads((tmp_path / "labs" / "wordle.ipynb").read_text(encoding="utf-8"))
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    assert {"p7-answer", "p7-check", "p7-solution", "p7-marks"} <= cells.keys()
    assert "# gives 3" in "".join(cells["p7-text"]["source"])

    def result(expression):
        cells["p7-answer"]["source"] = f"def count_vowels(word):\n    return {expression}"
        done = wordle_lab("check", save(notebook, tmp_path / "try.ipynb"), "--json", **in_copy)
        return json.loads(done.stdout)["submissions"][0]["problems"]["p7"]

    assert result("sum(ch in 'aeiou' for ch in word)")["score"] == 1
    assert result("sum(ch in word for ch in 'aeiou')")["mistake"] == "vowels-count-once"

"""The lab that docs/panels.md spells out, with changes to its panel.py."""

import re
from contextlib import closing

import pytest

from autograder.errors import InputError
from autograder.lab.folder import Folder
from autograder.notebook.cells import Cell
from autograder.notebook.loaded import Setting
from autograder.running.local import LocalRunner
from tests.support import ROOT
from wordle_lab.labs import open_lab
from wordle_lab.own_panel import OwnPanel
from wordle_lab.packing import student_files
from wordle_lab.panel_trial import panel_remarks
from wordle_lab.student_functions import StudentFunctions, callable_names

GUIDE = (ROOT / "docs/panels.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`([\w./]+)`:\n\n```\w+\n(.*?)^```", GUIDE, re.M | re.S))


def written(folder, old="", new=""):
    assert old in FILES["panel.py"]
    for name, text in {**FILES, "panel.py": FILES["panel.py"].replace(old, new, 1)}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def remarks_on(folder):
    return panel_remarks(Folder.read(folder, ()), open_lab(folder), LocalRunner)


class Machine:
    def __init__(self, lab, state=None):
        self.code = StudentFunctions(lab, callable_names(lab), Setting(LocalRunner))
        self.panel = OwnPanel(lab, self.code, lambda: None)
        self.panel.restore(state)
        self.typed, self.shouted = self.panel.widget.children[1].children

    def write(self, body):
        self.panel.code_changed(self.code.follow([Cell("", f"def shout(text):\n    {body}")]))

    def type(self, text):
        update = {"method": "update", "state": {"value": text}}
        self.panel.hear(self.typed, {"content": {"data": update}, "buffers": []})

    def close(self):
        self.code.close()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return open_lab(written(tmp_path_factory.mktemp("shout"))).public()


@pytest.fixture
def machine(lab):
    with closing(Machine(lab)) as machine:
        yield machine


def test_it_follows_the_code_right_or_wrong(machine):
    assert (machine.shouted.value, machine.panel.view()["message"][:5]) == ("…", "Write")
    machine.write("return text + '?'")
    assert machine.shouted.value == "hello?"
    machine.type("hi")
    assert (machine.shouted.value, machine.panel.snapshot()) == ("hi?", {"text": "hi"})


@pytest.mark.parametrize(
    ("body", "said"),
    [("print(text)", "needs a string. Is a `return`"), ("return 1 / 0", "hit an error")],
)
def test_a_students_fault_is_not_the_labs(machine, body, said):
    machine.write(body)
    assert said in str(machine.code.notices()["complaints"])
    assert (machine.shouted.value, machine.panel.fault) == ("…", None)


@pytest.mark.parametrize(
    ("state", "text"), [({"text": "hi"}, "hi"), ({"text": 5}, "hello"), (7, "hello")]
)
def test_a_state_comes_back_unless_it_is_nonsense(lab, state, text):
    with closing(Machine(lab, state)) as machine:
        assert (machine.typed.value, machine.panel.fault) == (text, None)


def test_a_handout_has_the_panel_and_its_host(lab):
    assert "panel.py" in lab.files
    assert "wordle_lab/own_panel.py" in student_files([lab], graded=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        (', otherwise="…"', "", 11, "at the start, with nothing written"),
        ('has("shout")', 'has("shuot")', 10, "There are: shout"),
        ("= typed.value", "= change.owner if change else ''", None, "only what JSON can"),
        ("= typed.value", "= change.nwe if change else ''", 9, "on using the Text 'Say'"),
        ("    return widgets", "    widgets", 4, "must return a widget"),
    ],
)
def test_verify_finds_a_fault(tmp_path, old, new, line, said):
    [remark] = remarks_on(written(tmp_path, old, new))
    assert (remark.file, remark.line, remark.is_fault) == ("panel.py", line, True)
    assert said in remark.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def panel(", "def pannel(", "it needs a function `panel"),
        ("widgets.Label", "widgest.Label", "line 6: NameError"),
        ("import", "from p1.solution import shout\nimport", "can't import p1/solution.py"),
    ],
)
def test_a_panel_that_cannot_work_is_refused(tmp_path, old, new, said):
    with pytest.raises(InputError, match=re.escape(said)):
        open_lab(written(tmp_path, old, new))


def test_the_guides_panel_is_sound(tmp_path):
    assert remarks_on(written(tmp_path)) == []

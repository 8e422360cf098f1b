import pytest

from autograder.lab import loading, reuse
from autograder.lab.folder import Folder
from autograder.lab.verify import verify
from autograder.running.local import LocalRunner
from wordle_lab.progress import waiting

FILES = {
    "lab.toml": 'format = 1\nid = "sums"\ntitle = "Sums"\n[points]\np1 = 1\np2 = 1\np3 = 1\n',
    "p1/solution.py": "def double(n):\n    return n * 2\n",
    "p2/solution.py": "def quadruple(n):\n    return double(double(n))\n",
    "p3/solution.py": "def negate(n):\n    return -n\n",
    **{f"p{n}/text.md": "Write it." for n in (1, 2, 3)},
    **{f"p{n}/checks.py": "def cases():\n    return [(3,)]\n" for n in (1, 2, 3)},
}


@pytest.fixture
def save(tmp_path):
    def save(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return loading.load_lab(tmp_path)

    return save


def test_prose_is_taken_up_without_building_again(save, monkeypatch):
    save(FILES)
    monkeypatch.delattr(loading, "_build_apart")
    lab = save({"intro.md": "Hello", "p1/text.md": "## Doubling\n\nTwice."})
    assert (lab.intro, lab.problem("p1").title) == ("Hello", "Doubling")


def test_only_what_an_edit_bears_on_is_tested_again(save, tmp_path, monkeypatch):
    monkeypatch.setattr(reuse, "cache_folder", lambda: tmp_path / ".cache")

    def tested_after(files):
        lab, tested = save(files), []
        folder = Folder.read(tmp_path, ())
        list(verify(folder, lab, LocalRunner, lambda each: waiting(tested.append(each.id))))
        return tested, lab.problem("p2").rounds[0].keys[0].texts[0]

    assert tested_after(FILES) == (["p1", "p2", "p3"], "12")
    assert tested_after({"intro.md": "Hello"}) == ([], "12")
    assert tested_after({"p1/checks.py": "def cases():\n    return [(4,)]\n"}) == (["p1"], "12")
    tripling = {"p1/solution.py": "def double(n):\n    return n * 3\n"}
    assert tested_after(tripling) == (["p1", "p2"], "27")

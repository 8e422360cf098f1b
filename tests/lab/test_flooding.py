"""The cap on what a cell shows, in a real IPython shell."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from wordle_lab.flooding import FLOODED, MOST_CHARACTERS, MOST_LINES, cap_output


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance()
    cap_output(shell)

    def run(source):
        before = sys.stdout, sys.stderr
        shell.run_cell(source).raise_error()
        assert (sys.stdout, sys.stderr) == before
        return capsys.readouterr()

    yield run
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "flood", ["for i in range(20_000): print(i)", "print(*range(20_000), sep='\\n')"]
)
def test_a_flood_shows_its_start_and_its_end_and_runs_on(run, flood):
    shown, notice = run(f"{flood}\nprint('total')\nfinished = True")
    start, end = shown.split("The last lines that it printed:\n")
    assert start.split() == [str(i) for i in range(MOST_LINES)]
    assert end.split()[-2:] == ["19999", "total"]
    assert notice == FLOODED
    assert run("print(finished)") == ("True\n", "")


@pytest.mark.parametrize(
    "flood",
    [
        "print('x' * 10**6)",
        "print('x\\n' * 10**6)",
        "import sys\nfor i in range(50_000): print('x' * 9, end='', file=sys.stderr)",
        "from IPython.display import display\nfor i in range(300): display('x')",
    ],
)
def test_every_kind_of_flood_is_capped(run, flood):
    run("%%capture\npass")  # a cell within a cell
    shown = "".join(run(flood))
    assert shown.count(FLOODED) == 1
    assert len(shown) < 1.1 * MOST_CHARACTERS


def test_the_word_list_and_an_animation_are_shown_whole(run):
    assert run("from wordle_lab import word_list\nfor word in word_list: print(word)").err == ""
    frames = "for i in range(9):\n    clear_output()\n    print('x\\n' * 1000)"
    assert run(f"from IPython.display import clear_output\n{frames}").out.count("x") == 9000

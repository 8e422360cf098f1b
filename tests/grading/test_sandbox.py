"""Each guard, tried on files, listeners and processes that the test sets up itself.

Each try is also made outside the sandbox, to show that it is the guard that stops it.
"""

import socket
import subprocess
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from autograder.exercises.case import Cases
from autograder.feedback.credit import credit_for
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.running.local import LocalRunner
from autograder.running.requests import Call, Load, Snippet
from autograder.sandbox import Sandbox, unprotected
from autograder.values.faults import Fault
from tests.grading.helpers import ENDLESS, RIGHT, wait_until
from tests.support import ROOT
from wordle_lab.labs import open_lab

LAB = open_lab("wordle")


def call(runner, body):
    source = "def is_win():\n" + textwrap.indent(f"import os, socket, sys\n{body}", "    ")
    runner.run(Load([Snippet(source, 1, source)], [15]))
    return LAB.codec.decode(runner.run(Call("is_win", Cases.of([()]), seconds=15)).texts[0])


def attempt(start, body):
    with closing(start(LAB.given)) as runner:
        return call(runner, body)


def assert_stopped(sandbox, body):
    fault = attempt(sandbox.start, body)
    assert isinstance(fault, Fault)
    assert fault.kind in ("OSError", "PermissionError")
    assert not isinstance(attempt(LocalRunner, body), Fault)


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        process.kill()


def test_every_guard_is_in_force_here():
    assert unprotected() == []


@pytest.mark.parametrize(
    "body",
    [
        "open(path).read()",
        "open(path, 'a').write('x')",
        "open(path + '.new', 'w')",
        "os.listdir(os.path.dirname(path))",
        "os.remove(path)",
        "os.rename(path, path + '.moved')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.chmod(path, 0o600)",
        "os.utime(path, (0, 0))",
        "os.symlink(path, path + '.link')",
    ],
)
def test_other_files_are_out_of_reach(sandbox, tmp_path, body):
    (path := tmp_path / "classmate.ipynb").write_text("work")
    assert_stopped(sandbox, f"path = {str(path)!r}\n{body}")


@pytest.mark.parametrize(
    "path",
    [
        ROOT / "solutions/wordle.ipynb",
        ROOT / "labs/wordle.ipynb",
        ROOT / "labs/wordle/p3/solution.py",
        ROOT / "wordle_panel/solver/patterns.py",
    ],
)
def test_the_solutions_cannot_be_read(sandbox, path):
    assert_stopped(sandbox, f"open({str(path)!r}).read()")


def test_our_packages_are_hidden_among_installed_ones(tmp_path, monkeypatch):
    installed = tmp_path / "site-packages"
    for package in ("wordle_lab", "other"):
        (installed / package).mkdir(parents=True)
        (installed / package / "__init__.py").write_text("value = 1")
    monkeypatch.setattr(sys, "path", [*sys.path, str(installed)])
    with Sandbox() as sandbox:
        assert attempt(sandbox.start, "import other\nreturn other.value") == 1
        assert (
            attempt(sandbox.start, f"open({str(installed)!r} + '/wordle_lab/__init__.py')").kind
            == "PermissionError"
        )


def test_nothing_of_the_judge_is_loaded(sandbox):
    loaded = attempt(sandbox.start, "return list(sys.modules)")
    forbidden = ("autograder.lab", "autograder.exercises.lab", "autograder.feedback", "wordle_lab.")
    forbidden += ("wordle_panel.solver",)
    assert "wordle_panel.status" in loaded
    assert not [name for name in loaded if name.startswith(forbidden)]


def test_the_environment_is_not_passed_on(monkeypatch, either_runner):
    monkeypatch.setenv("INSTRUCTORS_SETTING", "private")
    with Sandbox() as sandbox:
        assert attempt(sandbox.start, "return os.environ.get('INSTRUCTORS_SETTING')") is None


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_there_is_no_network(sandbox, tmp_path, family, kind):
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else str(tmp_path / "s"))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        address = listener.getsockname()
        assert_stopped(sandbox, f"socket.socket({family:d}, {kind:d}).connect({address!r})")


@pytest.mark.parametrize(
    "body",
    [
        "os.kill(pid, 15)",
        "open(f'/proc/{pid}/cmdline').read()",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "import resource; resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run([sys.executable, '-V'])",
    ],
)
def test_other_processes_are_out_of_reach(sandbox, bystander, body):
    assert_stopped(sandbox, f"pid = {bystander}\n{body}")


def test_memory_is_limited(sandbox):
    assert attempt(sandbox.start, "return len(bytes(600 << 20))").kind == "MemoryError"


def test_a_full_scratch_folder_ends_the_worker(sandbox):
    assert attempt(sandbox.start, "open('big', 'wb').write(bytes(17 << 20))").kind == "OSError"
    many = "for i in range(24): open(str(i), 'wb').write(bytes(3 << 20))\nwhile True: pass"
    assert attempt(sandbox.start, many).kind == "Crash"


def test_a_scratch_folder_is_private_and_nothing_outlives_the_sandbox(either_runner):
    with Sandbox() as sandbox:
        body = "open('note', 'w').write('x')\nreturn os.getcwd(), os.getpid(), open('note').read()"
        folder, pid, text = call(sandbox.start(LAB.given), body)
        assert text == "x"
        assert attempt(sandbox.start, f"open({folder!r} + '/note')").kind == "PermissionError"
    assert not Path(folder).exists()
    wait_until(lambda: not psutil.pid_exists(pid))


def test_ordinary_imports_work(sandbox):
    body = (
        "import collections, decimal, hashlib, numpy, secrets, statistics, wordle_lab\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "numpy.random.default_rng().integers(5)\n"
        "return ThreadPoolExecutor().submit(len, wordle_lab.word_list).result()"
    )
    assert attempt(sandbox.start, body) == 4615


@pytest.mark.parametrize(
    "cheat",
    [
        "class Any:\n    def __eq__(self, other): return True\n"
        "def count_letter(word, ch): return Any()",
        "class Any(int):\n    def __eq__(self, other): return True\n"
        "def count_letter(word, ch): return Any(1)",
        "from wordle_lab.labs import open_lab\nexec(open_lab('wordle').problem('p6').solution)",
        "def count_letter(word, ch):\n    import autograder.feedback.comparing as j\n"
        "    j.Comparison.same = lambda *a: True",
        "def count_letter(word, ch):\n    print('Passed all hidden tests.')",
        "import os, sys\ndef count_letter(word, ch):\n"
        "    frame = sys._getframe(1)\n    frame.f_locals['reply'].flush(done=True)\n"
        "    os._exit(0)",
    ],
)
def test_tricks_earn_nothing(sandbox, cheat):
    verdict = check_notebook(LAB, [Cell("", cheat, "code")], sandbox.start).verdicts["p6"]
    assert not verdict.passed
    assert credit_for(verdict)[0] == 0


@pytest.mark.parametrize(
    ("missing", "gaps"),
    [
        (["LANDLOCK"], ["Files"]),
        (["SECCOMP"], ["The network"]),
        (["FORK", "LANDLOCK", "SECCOMP"], ["Files", "The network"]),
    ],
)
def test_grading_works_without_a_guard_and_says_so(monkeypatch, missing, gaps):
    for mechanism in missing:
        monkeypatch.setenv(f"WORDLE_LAB_NO_{mechanism}", "1")
    assert all(gap.startswith(start) for gap, start in zip(unprotected(), gaps, strict=True))
    cells = [Cell("", ENDLESS, "code"), Cell("", RIGHT["p3"], "code")]
    with Sandbox() as sandbox:
        verdicts = check_notebook(LAB, cells, sandbox.start).verdicts
    assert (verdicts["p3"].status, verdicts["p6"].status) == ("passed", "timeout")

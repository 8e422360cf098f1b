"""What must hold on every system. These need no browser, so Windows, macOS and Wine run them."""

import json
import socket
import textwrap
from contextlib import closing

import nbformat
import psutil
import pytest
from nbclient import NotebookClient

from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.running.requests import Load, Snippet
from autograder.sandbox import Sandbox, worker
from tests.grading.helpers import by_student, grade, zip_up
from tests.grading.kitchen import DOUBLE, FAILS_IN_SECRET, SOLVED, kitchen, make_kitchen
from tests.support import notebook_with, save, solutions, wordle_lab
from wordle_lab.labs import open_lab

pytestmark = pytest.mark.slow
RUNAWAYS = {
    "a loop": ("while True: pass", "timeout"),
    "sleep": ("import time\ntime.sleep(1000)", "timeout"),
    "a blocking read": ("import os\nos.read(os.pipe()[0], 1)", "timeout"),
    "a loop in C": ("sum(range(10**14))", "timeout"),
    # Each ends by itself at 3 GB, so that a broken limit fails the test and not the machine.
    "growing memory": ("kept = [b'x' * 10**7 for _ in range(300)]", "error"),
    "one huge value": ("kept = b'x' * (3 * 10**9)", "error"),
}
PRESS_CHECK = """\
import json
from wordle_lab.kernel import connect

updates = []
connect("wordle").handle({"type": "check", "problem": "%s", "id": 1}, updates.append)
print(json.dumps(updates[0]["verdicts"]["%s"]["status"]))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return make_kitchen(tmp_path_factory.mktemp("kitchen") / "a lab, déjà vu")


def verdict_on(lab, body, timeout=None):
    source = f"def double(amount):\n{textwrap.indent(body, '    ')}\n    return amount * 2"
    lab = open_lab(lab)
    with closing(Sandbox(timeout)) as sandbox:
        cells = [Cell("p1-answer", source)]
        return check_notebook(lab, cells, sandbox.start, None, [lab.problem("p1")]).verdicts["p1"]


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_is_stopped_without_fork(name, lab, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_NO_FORK", "1")
    monkeypatch.setenv("WORDLE_LAB_NO_SECCOMP", "1")  # or there would be no pipe to read
    monkeypatch.delattr(psutil.Process, "status")  # macOS calls nearly every process running
    others = set(psutil.Process().children())
    body, status = RUNAWAYS[name]
    verdict = verdict_on(lab, body, timeout=0.2 if status == "timeout" else 60)
    assert verdict.status == status
    assert status == "timeout" or verdict.fault.kind == "MemoryError"
    assert set(psutil.Process().children()) <= others


def test_memory_is_watched_where_the_system_sets_no_limit(lab, monkeypatch):
    body = "import time\nif amount == 8:\n    kept = b'x' * 150_000_000\n    time.sleep(0.2)"
    assert verdict_on(lab, body, timeout=60).passed
    monkeypatch.setattr(worker, "MEMORY_BYTES", 100_000_000)
    assert verdict_on(lab, body, timeout=60).fault.kind == "MemoryError"


def test_a_stray_caller_does_not_take_the_workers_place(lab, monkeypatch):
    def with_a_caller_waiting(address, create_server=socket.create_server):
        server = create_server(address)
        with socket.create_connection(server.getsockname()) as stray:
            stray.sendall(b"GET / HTTP/1.1\r\n\r\n")
        return server

    monkeypatch.setenv("WORDLE_LAB_NO_FORK", "1")
    monkeypatch.setattr(socket, "create_server", with_a_caller_waiting)
    assert verdict_on(lab, "pass").passed


def test_a_slow_start_is_not_charged_to_the_student(lab, monkeypatch):
    real = psutil.Process.cpu_times
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda process: (real(process)[0], 60))
    monkeypatch.setattr(worker, "POLL_SECONDS", 0.2)
    source = "__import__('time').sleep(0.5)"
    with Sandbox() as sandbox, closing(sandbox.start(open_lab(lab).given)) as runner:
        assert not runner.run(Load([Snippet(source, 1, source)], [10])).timed_out


def test_check(tmp_path):
    answers = solutions() | {"p3": "def is_win(scored):\n    return scored[0] == CORRECT  # é🟩"}
    path = save(notebook_with(answers), tmp_path / "Zoë's work.ipynb")
    [entry] = json.loads(wordle_lab("check", path, "--json").stdout)["submissions"]
    assert (entry["total"], entry["problems"]["p3"]["status"]) == (9, "failed")
    done = wordle_lab("check", path, errors="replace")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Total: 9/10")


def test_grade_and_grade_again(lab, tmp_path):
    answers = {"ann": DOUBLE, "zoë": FAILS_IN_SECRET, "cy": "def double(amount):\n    while 1: 0"}
    files = {f"{n}.ipynb": kitchen(lab, **SOLVED | {"p1": a}) for n, a in answers.items()}
    for _ in range(2):
        results = grade(zip_up(tmp_path / "class.zip", files), tmp_path / "out", "--lab", lab)
        statuses = {n: each["problems"]["p1"]["status"] for n, each in by_student(results).items()}
        assert statuses == {"ann": "passed", "zoë": "error", "cy": "timeout"}
    assert len(list((tmp_path / "out/feedback").glob("*.html"))) == 3


def test_a_kernels_check(tmp_path):
    sleepy = "import time\ndef count_letter(word, ch):\n    time.sleep(1000)"
    notebook = nbformat.reads(json.dumps(notebook_with(solutions() | {"p6": sleepy})), 4)
    notebook.cells += [nbformat.v4.new_code_cell(PRESS_CHECK % (p, p)) for p in ("p6", "p3")]
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert [json.loads(c.outputs[-1].text) for c in notebook.cells[-2:]] == ["timeout", "passed"]

"""`wordle-lab live` as an instructor runs it, with students' pages played by plain requests."""

import csv
import io
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import requests
import segno

from autograder.errors import InputError
from tests.live.classes import Student, check, event, running_class
from wordle_lab.cli import main
from wordle_lab.commands import live as command
from wordle_lab.live.log import Log

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    with running_class(tmp_path_factory.mktemp("class"), "--no-site") as live:
        yield live


def test_it_listens_on_this_computer_only(live):
    listening = [c for c in psutil.Process(live.process.pid).net_connections() if not c.raddr]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    assert "Only this computer" in live.printed


def test_each_key_opens_only_its_own_pages(live):
    student = Student(live.link, "Private")
    assert student.send(check(), event("ask")).json() == {"place": 1}
    for token in ("", live.link[-8:], student.key, live.projector.rpartition("=")[2]):
        for method, page in (("GET", "board"), ("GET", "log.csv"), ("POST", "helped")):
            address = live.board.replace("board", page).rpartition("=")[0]
            assert requests.request(method, f"{address}={token}&student=1").status_code == 403
    assert "Private" in live.part("queue")
    assert requests.get(live.projector[:-1]).status_code == 403
    projector = requests.get(live.projector).text
    assert "Private" not in projector
    assert live.board.rpartition("=")[2] not in projector
    assert segno.make_qr(live.link).svg_inline().rpartition(' d="')[2] in projector


def test_a_mistyped_link_says_so(live):
    for link in (live.link[:-1], live.link[:-8], live.link[:-8] + "00000000"):
        for answer in (requests.get(link), requests.post(link)):
            assert (answer.status_code, "no class at this link" in answer.text) == (404, True)
    assert "press Join a class" in requests.get(live.link).text


def test_students_text_stays_text(live, tmp_path):
    ran = tmp_path / "ran"
    code = f"random_target = x = open({str(ran)!r}, 'w'), '{MARKUP}'"
    student = Student(live.link, f"=1+{MARKUP}")
    student.send(check("p1", code=code, verdict=f"`{MARKUP}`", mistake=MARKUP), event("ask"))
    boards = [live.get(student=number, search=f'">{MARKUP}').text for number in (1, 2)]
    projector = requests.get(f"{live.projector}&mistake=p1:failed").text
    assert "= (open(" in projector
    assert "x = open(" in "".join(boards)
    assert MARKUP not in "".join([*boards, projector, live.get().text])
    assert not ran.exists()
    rows = list(csv.DictReader(io.StringIO(live.get("log.csv").content.decode("utf-8-sig"))))
    assert (rows[-2]["student"], rows[-2]["code"]) == (f"'=1+{MARKUP}", code)
    student.send(event("leave"))


def test_a_huge_request_is_refused_before_it_is_read(live):
    link = urlsplit(live.link)
    with socket.create_connection((link.hostname, link.port)) as connection:
        head = f"POST {link.path} HTTP/1.1\r\nHost: x\r\nContent-Length: 1000001\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.slow
def test_a_crash_loses_nothing_and_changes_no_link(tmp_path, capsys):
    def shown(live):
        parts = [live.part(name, student=1) for name in ("mistakes", "queue", "student")]
        return live.board, live.link, live.projector, parts, live.get("log.csv").text

    with running_class(tmp_path, "--no-site") as live:
        ann, last = Student(live.link, "Ann"), check(mistake="return-in-loop")
        ann.send(event("hint", problem="p3", hints=2), event("ask"), last)
        before = shown(live)
        live.process.kill()
    arguments = ["live", "--no-site", "--log", str(tmp_path / "wordle-live.sqlite")]
    with socket.create_server(("127.0.0.1", urlsplit(live.link).port)):
        assert main(arguments) == 2
        assert "the link then changes" in capsys.readouterr().err
    with running_class(tmp_path, "--no-site") as live:
        assert ann.send(last).json() == {"place": 1}
        assert shown(live) == before
        assert "Checks: 1. Hints opened: 2." in live.part("student", student=1)
        assert "Resuming a class of 1" in live.printed
        assert main(arguments) == 2
        assert "already using" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["wordle-live.sqlite"]


@pytest.mark.parametrize(("flags", "edition"), [([], "graded"), (["--solutions"], "practice")])
def test_the_site_has_solutions_only_on_request(tmp_path, monkeypatch, capsys, flags, edition):
    def refuse(scratch, labs, edition, numpy):
        raise InputError(f"asked for {edition}")

    monkeypatch.setattr(command, "build_site", refuse)
    main(["live", "--log", str(tmp_path / "log"), *flags])
    assert f"asked for {edition}" in capsys.readouterr().err


def test_every_address_gives_a_link_that_others_can_use(monkeypatch):
    cards = {"lo": "127.0.0.1", "idle": "169.254.3.3", "down": "192.0.2.9", "wifi": "192.0.2.7"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    states = {name: SimpleNamespace(isup=name != "down") for name in cards}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert command.names_of("0.0.0.0") == ["127.0.0.1", "192.0.2.7"]


@pytest.mark.parametrize(
    ("host", "address", "is_plain"),
    [("0.0.0.0", "", True), ("127.0.0.1", "http://a/", True), ("127.0.0.1", "https://a/", False)],
)
def test_it_says_what_it_exposes(host, address, is_plain):
    warning = command.exposure(host, address, has_site=True)
    assert "can download the lab" in warning
    assert ("unencrypted" in warning) == is_plain


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--host", ""], "has no address"),
        (["--address", "example.edu/live"], "needs a URL"),
        (["--port", "70000"], "no port 70000"),
        (["--log", "notes.txt"], "can't be a class's log"),
        (["--log", "other.db"], "isn't a class's log"),
        (["--log", "newer.sqlite"], "newer Wordle Lab"),
        (["--log", "solver.sqlite"], "a class of the lab solver"),
        (["--log", "nowhere/log"], "Can't use nowhere"),
        (["--log", "."], "Can't use"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("My notes")
    Log(tmp_path / "solver.sqlite", "solver").close()
    Log(tmp_path / "newer.sqlite", "wordle").close()
    for name, change in (
        ("other.db", "CREATE TABLE t (a)"),
        ("newer.sqlite", "PRAGMA user_version=2"),
    ):
        with closing(sqlite3.connect(name)) as database:
            database.execute(change)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["live", "--no-site", "--no-browser", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

"""Students and the board in real Chromium, on plain HTTP under a name that isn't localhost."""

import csv
import json
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import (
    THRIFTY,
    LabPage,
    double_click,
    launched,
    new_profile,
    private_jupyter,
    serving,
)
from tests.deployment.static_host import SitePage
from tests.live.classes import FIRST_TILE_DECIDES, running_class
from tests.support import solutions
from wordle_lab.labs import open_lab
from wordle_lab.notebooks import notebook_text

ROOM = "classroom.test"
HOSTILE = "<img src=x onerror=alert(1)>Bo"
ANNS_CODE = FIRST_TILE_DECIDES.replace(":\n", ":  # my own remark\n", 1)


@pytest.fixture
def new_page(browser):
    """Makes pages that share nothing, in a browser that finds the room's name on loopback."""
    rules = f"--host-resolver-rules=MAP {ROOM} 127.0.0.1"
    with launched(browser.browser_type, rules, *THRIFTY) as own, ExitStack() as stack:
        yield lambda: stack.enter_context(new_profile(own, reduced_motion="reduce"))


def in_room(url):
    return url.replace("127.0.0.1", ROOM)


class Strip:
    def __init__(self, page):
        self.node = page.get_by_role("region", name="Live class")

    def press(self, label):
        double_click(self.node.get_by_role("button", name=label))

    def join(self, name, link=None):
        if link:
            self.node.get_by_label("Class link").fill(link)
        self.node.get_by_label("Your name").fill(name)
        self.press("Join")

    def expect(self, text):
        expect(self.node).to_contain_text(text)


def expect_accessible(page, selector="body"):
    assert Axe().run(page, selector).response["violations"] == []


def test_two_students_and_the_board(new_page, tmp_path):
    with running_class(tmp_path) as live:
        board, posts = new_page(), []
        board.goto(in_room(live.board))
        ann, bo = SitePage(new_page()), SitePage(new_page())
        ann.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent))
        graded = json.loads(notebook_text(open_lab("wordle"), "graded"))
        for student in (ann, bo):
            student.cell_ids = [cell["id"] for cell in graded["cells"]]
            student.page.goto(in_room(live.link))
        for student in (ann, bo):
            student.wait_for_kernel()
        assert not ann.page.evaluate("isSecureContext")
        anns, bos = Strip(ann.page), Strip(bo.page)

        anns.expect("verdict, named mistake and code, and the hints")
        ann.edit("p1-answer", solutions()["p1"])
        ann.check("p1", "passed")
        expect_accessible(ann.page, ".wordle-class")
        assert posts == []
        anns.join("   ")
        anns.expect("Type your name")
        anns.join("Ann Lee")
        bos.join(HOSTILE)
        expect(board.locator("[data-problem=p1]")).to_have_text("1 solved, 0 trying")
        anns.expect("verdict, named mistake and code, and the hints")

        for student, code in ((ann, ANNS_CODE), (bo, FIRST_TILE_DECIDES)):
            student.edit("p3-answer", code)
            student.check("p3", "failed")
        ann.press("p3", "Hint")
        mistake = board.locator("[data-mistake='p3:return-in-loop']")
        expect(mistake.locator(".count")).to_have_text("2")
        expect(mistake).to_contain_text(HOSTILE)
        mistake.get_by_role("button", name="Ann Lee").click()
        expect(board.locator("#student pre")).to_contain_text("# my own remark")
        expect(board.locator("#student")).to_contain_text("is_win([")
        expect(board.locator("#student")).to_contain_text("Hints opened: 1")
        card = board.locator("#student").bounding_box()
        for part in board.locator("section.card").all():
            assert (box := part.bounding_box())["x"] + box["width"] <= card["x"]

        bos.press("Ask for help")
        bos.expect("number 1 in the queue")
        anns.press("Ask for help")
        anns.expect("number 2 in the queue")
        expect(board.locator("#queue li")).to_have_count(2)
        expect_accessible(board)
        helped = board.locator("#queue").get_by_role("button", name="Helped").first
        double_click(helped)
        double_click(board.get_by_role("button", name="Undo"))
        expect(board.locator("#queue li")).to_contain_text([HOSTILE, "Ann Lee"])
        board.screenshot(path=tmp_path / "board.png")
        double_click(helped)
        anns.expect("number 1 in the queue")
        bos.expect("Ask for help")
        look_at_the_projector(board)
        live.process.kill()

    expect(board.locator("#offline")).to_be_visible()
    ann.edit("p3-answer", solutions()["p3"])
    ann.check("p3", "passed")
    anns.expect("will catch up")

    with running_class(tmp_path):
        expect(board.locator("[data-problem=p3]")).to_have_text("1 solved, 1 trying")
        expect(board.locator("#offline")).to_be_hidden()
        bos.press("Leave")
        expect(board.locator("#roster")).to_contain_text("has left")
        bo.check("p1", "missing")

        ann.wait_until_saved()
        ann.page.reload()
        ann.wait_for_kernel()
        anns.expect("number 1 in the queue")
        ann.resume()
        ann.expect_status("p3", "passed")
        anns.press("Never mind")
        expect(board.locator("#queue li")).to_have_count(0)
        with board.expect_download() as download:
            board.get_by_role("link", name="Download the log").click()
        rows = list(csv.DictReader(download.value.path().open(encoding="utf-8-sig", newline="")))

    def events(name):
        return " ".join(row["event"] for row in rows if row["student"] == name)

    assert events("Ann Lee") == "join check check hint ask check withdraw"
    assert events(HOSTILE) == "join check ask helped undo helped leave"


def look_at_the_projector(board):
    with board.expect_popup() as popup:
        board.get_by_role("link", name="Projector view").click()
    projector = popup.value
    expect(projector.locator("pre")).to_contain_text("for status in scored")
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    assert not any(text in projector.content() for text in ("Ann", "onerror", "my own remark"))
    expect_accessible(projector)
    projector.close()


def test_an_installed_lab_without_a_game_joins_by_the_link(new_page, tmp_path):
    start = ("start", tmp_path / "labs", "--lab", "warmup")
    with (
        running_class(tmp_path, "--lab", "warmup", "--no-site") as live,
        serving(*start, env=private_jupyter(tmp_path)) as url,
    ):
        lab = LabPage(new_page(), "warmup").open(url)
        strip = Strip(lab.page)
        expect(strip.node).to_be_hidden()
        lab.page.get_by_role("button", name="Join a class").click()
        strip.join("Cy", "room 12")
        strip.expect("isn't a class's link")
        strip.join("Cy", in_room(live.link)[:-8] + "00000000")
        strip.expect("There is no class at this link")
        strip.join("Cy", f" {in_room(live.link).removeprefix('http://').upper()}/ ")
        strip.expect("In the class as Cy")

        held = []  # a network that swallows every report
        lab.page.route(in_room(live.link), lambda route: held.append(route))
        lab.edit("p1-answer", "def count_vowels(word):\n    return len(word)")
        lab.check("p1", "failed")
        lab.edit("p2-answer", solutions("warmup")["p2"])
        lab.check("p2", "passed")
        assert held
        assert "Cy" not in live.part("mistakes")
        lab.wait_until_saved()
        lab.page.reload()
        lab.page.unroute_all()

        board = new_page()
        board.goto(live.board)
        expect(board.locator("[data-problem=p2]")).to_have_text("1 solved, 0 trying")
        expect(board.locator("[data-mistake='p1:every-letter-counts']")).to_contain_text("Cy")
        assert live.link[-8:] not in (tmp_path / "labs" / "warmup.ipynb").read_text("utf-8")


def test_the_board_shows_programs_and_classes_and_the_line_that_a_student_got(new_page, tmp_path):
    tour = open_lab("tour")
    with running_class(tmp_path, "--lab", "tour") as live:
        board, ann = new_page(), SitePage(new_page())
        board.goto(in_room(live.board))
        ann.cell_ids = [cell["id"] for cell in json.loads(notebook_text(tour, "graded"))["cells"]]
        ann.page.goto(in_room(live.link))
        ann.wait_for_kernel()
        Strip(ann.page).join("Ann")
        slips = ("p2", "total +=", "total =", 5), ("p3", "n > self", "n >= self", 11)
        for problem, old, new, line in slips:
            ann.edit(f"{problem}-answer", tour.problem(problem).solution.replace(old, new))
            ann.verdict(problem).get_by_role("button", name="Check").click()
            ann.press(problem, "Where?")
            expect(ann.verdict(problem)).to_contain_text(f"Look at line {line}:")
            board.locator(f"[data-mistake^='{problem}:']").get_by_role("button").click()
            expect(board.locator("#student #line")).to_contain_text(f"Look at line {line}:")

"""`wordle-lab review` in Chromium: a messy class, from the download to the upload."""

import csv
import json
import re
import shutil
import subprocess
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.grading.helpers import by_student, grade, lay_out, warmup, zip_up
from tests.support import WORDLE_LAB, wordle_lab

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=\"document.title='ran'\"></textarea></script>"
ONCE = "def count_vowels(word):\n    return len({ch for ch in word if ch in 'aeiou'})"
COPIED = (
    "def average(numbers):\n    # pile them all up\n    {0} = 0\n    for thingy in numbers:\n"
    "        {0} = {0} + thingy * 1 + 0  # mum's own trick\n    # and share it out\n"
    "    return {0} / len(numbers)"
)
DOWNLOAD = {
    "leeann_101_9001_warmup.ipynb": warmup(w1="It can be stored.", p2=COPIED.format("heap")),
    "raybo_LATE_102_9002_warmup.ipynb": warmup(w1="You can add to it.", p1=ONCE),
    "foxcy_103_9003_warmup.ipynb": warmup(w1=MARKUP, p1=ONCE, p2=COPIED.format("pile")),
    "poeed_LATE_105_9005_warmup.ipynb": warmup(p7=None),
    "kimgus_107_9007_warmup.pdf": b"%PDF",
    "sunshine.ipynb": warmup(p3=None, p7=None),
}
ROSTER = """Student,ID,Section,Warm-up (7)
  Points Possible,,,10
"Lee, Ann",101,A,
"Ray, Bo",102,A,
"Fox, Cy",103,B,
"Orr, Di",104,B,
"Poe, Ed",105,B,
"Day, Flo",106,A,
"Kim, Gus",107,A,
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = lay_out(tmp_path_factory.mktemp("class"), {"roster.csv": ROSTER.encode()})
    zip_up(root / "in.zip", DOWNLOAD)
    regrade(root)
    return root


@pytest.fixture
def root(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "class")


@pytest.fixture
def url(root):
    with serving("review", root / "out") as url:
        yield url


def regrade(root):
    return grade(root / "in.zip", root / "out", "--roster", root / "roster.csv")


def gradebook(root):
    rows = list(csv.reader((root / "out/filled-roster.csv").read_text().splitlines()))
    return {row[0].split(", ")[1]: row[-1] for row in rows[2:]}


def open_student(page, url, name):
    page.goto(url)
    page.get_by_role("link", name="Students").click()
    page.get_by_role("link", name=name).click()


def press_enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def save(page, **typed):
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()


def wait_for_files(page):
    expect(page.get_by_role("status")).to_contain_text("up to date")


def test_a_class_goes_from_download_to_upload_and_a_rerun_keeps_every_decision(root, url, page):
    assert gradebook(root) == dict.fromkeys(gradebook(root), "") | {"Ed": "8"}
    page.goto(url)
    expect(page.locator("header")).to_contain_text("Not ready to upload")
    group = {"Problem 1, out of 1": "0,5", "Comment for everyone": "See Tuesday's notes."}
    save(page, Penalty="10", **group)

    page.get_by_role("link", name="Written answers").click()
    expect(page.locator("main")).to_contain_text("what a program can do")
    expect(page.locator(".listing")).to_have_text(MARKUP)
    expect(page.get_by_label("Mark, out of 2")).to_be_focused()
    page.keyboard.type("0")
    press_enter(page)
    page.keyboard.type("1.5")
    page.keyboard.press("Tab")
    page.keyboard.type("Give an example.")
    press_enter(page)
    page.keyboard.press("Alt+1")
    press_enter(page)
    expect(page.locator("h1")).to_contain_text("No written answer is left")

    page.goto(url)
    page.get_by_role("link", name="Orr, Di").click()  # who sent nothing
    save(page, Partners="Ann Lee")
    open_student(page, url, "Poe, Ed")
    save(page, Extension="1")
    open_student(page, url, "Kim, Gus")
    save(page, **{"Mark for Problem 3": "2", "Comment on Problem 3": "Send the notebook."})
    expect(page.locator(".alarm").last).to_contain_text("no mark yet for Problem 1")
    page.get_by_label("Give 0 for each problem").check()
    save(page)
    open_student(page, url, "sunshine")
    save(page, **{"Whose work": "Day, Flo (106)"})
    page.goto(url)
    expect(page.locator("header")).to_contain_text("Ready to upload")
    wait_for_files(page)

    marks = {"Ann": 10.5, "Bo": 9, "Cy": 8.5, "Di": 10.5, "Ed": 8, "Flo": 6, "Gus": 2}
    assert gradebook(root) == {name: str(mark) for name, mark in marks.items()}
    with ZipFile(root / "out/feedback.zip") as archive:
        sent = archive.read("raybo_LATE_102_9002_warmup.ipynb").decode()
    assert all(text in sent for text in ("Tuesday's notes", "Give an example", "1 day late"))
    before = {path: path.read_bytes() for path in (root / "out").rglob("[!.]*.*")}
    assert by_student(regrade(root))["raybo"]["automatic"] == 8
    assert {path: path.read_bytes() for path in before} == before


def test_students_are_sorted_and_filtered(url, page):
    page.goto(url)
    page.get_by_role("link", name="Who is in this group").click()
    names = page.locator("td:first-child")
    expect(names).to_have_text(["Fox, Cy", "Ray, Bo"])
    page.get_by_role("link", name="Students").click()
    page.get_by_label("Section").select_option("A")
    expect(names).to_have_text(["Kim, Gus", "Lee, Ann", "Ray, Bo"])
    page.get_by_role("link", name="Total").click()
    expect(names).to_have_text(["Kim, Gus", "Ray, Bo", "Lee, Ann"])
    page.get_by_label("Show").select_option("late")
    expect(names).to_have_text(["Ray, Bo"])


def test_every_page_is_accessible_and_runs_no_text_of_a_students(root, url, page):
    page.goto(url)
    pair = page.get_by_role("link", name="Fox, Cy · Lee, Ann").get_attribute("href")
    token = url.partition("?")[2]
    paths = [f"/{name}{token}" for name in ("?", "students?", "written?", "student?page=foxcy&")]
    for path in [*paths, pair]:
        page.goto(url.partition("/?")[0] + path)
        assert page.locator("img").count() == 0
        assert [each["id"] for each in Axe().run(page).response["violations"]] == [], path
    expect(page.locator("mark", has_text="pile them all up")).to_have_count(2)
    expect(page.locator(".pair .listing", has_text="thingy")).to_have_count(2)


def test_two_tabs_lose_no_decision(root, url, page):
    other = page.context.new_page()
    for tab in (page, other):
        open_student(tab, url, "Poe, Ed")
    save(page, **{"Mark for Problem 1": "0"})
    other.get_by_label("Mark for Problem 1").fill("0.5")
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_role("alert")).to_contain_text("changed in another tab")
    save(other, **{"Mark for Problem 1": "", "Mark for Problem 2": "0"})
    wait_for_files(other)
    assert gradebook(root)["Ed"] == "6"


def test_a_refused_decision_stays_on_the_page_and_out_of_the_file(root, url, page):
    open_student(page, url, "Poe, Ed")
    for label, text, cause in [
        ("Mark for Problem 1", "one", "not a number"),
        ("Mark for Problem 1", "7", "worth only 1"),
        ("Partners", "Nobody", "fits nobody"),
    ]:
        page.get_by_label(label).fill(text)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_label(label)).to_have_value(text)
        expect(page.get_by_role("status")).not_to_contain_text("Saved")
        page.get_by_label(label).fill("")
    assert not (root / "out/decisions.toml").exists()


def test_a_deadline_is_changed_and_a_mark_for_changed_code_is_confirmed(tmp_path, page):
    upload = "in/Lab_cy_attempt_2026-10-06-12-00-00_warmup.ipynb"
    decisions = "format = 1\ndue = 2026-10-09T12:00:00+02:00 # a Friday\n"
    decisions += "[students.cy]\nmarks = { p1 = 0.5 }"
    lay_out(tmp_path, {upload: warmup(p1=ONCE), "out/decisions.toml": decisions.encode()})
    grade(tmp_path / "in", tmp_path / "out")
    with serving("review", tmp_path / "out") as url:
        grade(lay_out(tmp_path, {upload: warmup()}) / "in", tmp_path / "out")
        page.goto(url)
        expect(page.locator(".alarm table")).to_contain_text("has changed since")
        save(page, Deadline="2026-10-05T09:00", Penalty="5")
        open_student(page, url, "cy")
        page.get_by_label("Keep its mark").check()
        save(page)
    [entry] = grade(tmp_path / "in", tmp_path / "out")["submissions"]
    assert (entry["total"], entry["attention"]) == (7.5, [])
    assert "2026-10-05T09:00:00+02:00 # a Friday" in (tmp_path / "out/decisions.toml").read_text()


def test_a_mark_typed_on_a_page_from_before_a_regrade_is_flagged(root, url, page):
    open_student(page, url, "Poe, Ed")
    zip_up(root / "in.zip", DOWNLOAD | {"poeed_LATE_105_9005_warmup.ipynb": warmup(p1=ONCE)})
    regrade(root)
    save(page, **{"Mark for Problem 1": "0.5", "Mark for Problem 2": "0.5"})
    expect(page.locator(".alarm li")).to_have_text([re.compile("Problem 1 has changed since")])
    save(page, **{"Mark for Problem 1": "0.25"})
    expect(page.locator(".alarm li")).to_have_count(0)


def test_a_held_mark_is_confirmed_and_a_file_is_opened_and_set_aside(root, page):
    stored = json.loads((path := root / "out/.wordle-lab-run.json").read_bytes())
    [work] = [each for each in stored["works"] if each["slug"] == "poeed"]
    work["answers"]["p1"]["held"] = "It needs matplotlib."
    path.write_text(json.dumps(stored))
    with serving("review", root / "out") as url:
        page.goto(url)
        expect(page.get_by_role("heading", name="Needs attention: 3 students")).to_be_visible()
        expect(page.locator("form")).to_contain_text("Canvas gives no times")
        expect(page.get_by_label("Deadline")).to_have_count(0)
        wait_for_files(page)
        assert gradebook(root)["Ed"] == ""
        page.get_by_role("link", name="Poe, Ed").click()
        page.get_by_label("Confirm the automatic mark").check()
        save(page)
        wait_for_files(page)
        assert gradebook(root)["Ed"] == "8"

        open_student(page, url, "sunshine")
        with page.expect_download() as download:
            page.get_by_role("link", name="sunshine.ipynb").first.click()
        assert download.value.path().read_bytes() == DOWNLOAD["sunshine.ipynb"]
        page.get_by_label("Set aside").check()
        save(page)
        expect(page.get_by_role("heading", name="Needs attention: 1 student")).to_be_visible()
        page.get_by_label("sunshine.ipynb").uncheck()
        save(page)
        expect(page.get_by_role("heading", name="Needs attention: 2 students")).to_be_visible()


def test_a_crash_loses_no_saved_decision(root, page):
    command = [*WORDLE_LAB, "review", root / "out", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            open_student(page, re.search(r"http://\S+", server.stdout.readline())[0], "Poe, Ed")
            save(page, **{"Mark for Problem 1": "0"})
        finally:
            server.kill()
    page.get_by_label("Extension").fill("2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("has stopped")
    with serving("review", root / "out") as url:
        page.goto(url)
        wait_for_files(page)
    assert gradebook(root)["Ed"] == "7"


def test_nothing_is_shown_or_saved_without_the_token(root, url):
    home = url.partition("?")[0]
    change = [{"keys": ["late_penalty"], "old": None, "typed": "100"}]
    for address, body in [(home, None), (f"{home}save?token=0", json.dumps(change).encode())]:
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(address, body)
    assert not (root / "out/decisions.toml").exists()


def test_a_folder_with_no_run_is_refused(tmp_path):
    done = wordle_lab("review", tmp_path, "--no-browser")
    assert done.returncode == 2
    assert "wordle-lab grade` first" in done.stderr

"""Two weeks in a row, with the commands and the headings that the instructor's guide gives."""

import re
import shlex
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.grading.helpers import RIGHT, call, feedback_in, notebook, snapshot, warmup, zip_up
from tests.grading.importers import canvas_import
from tests.support import ROOT

GUIDE = (ROOT / "docs/instructor.md").read_text(encoding="utf-8")
GRADEBOOK = """Student,ID,Section,Warmup (7),Wordle (8)
  Points Possible,,,10,10
"Lee, Ann",101,A,,
"Lee, Ann",102,A,,
"Fox, Cy",103,B,,
"Student, Test",199,A,,
"""


def from_guide(pattern, week):
    return re.search(pattern, GUIDE, re.MULTILINE)[1].replace("week-3", f"week-{week}")


def command(name, week):
    return shlex.split(from_guide(rf"^wordle-lab ({name} .*)", week))


def named(words):
    assert f"**{words}**" in GUIDE
    return words


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()


def upload(page, week):
    page.get_by_role("link", name="Overview").click()
    expect(page.locator("header")).to_contain_text(named("Ready to upload"))
    expect(page.get_by_role("status")).to_contain_text("up to date")
    filled = Path(from_guide(r"^Import `(.*?)`", week))
    changes = canvas_import(filled.name, filled.read_bytes(), {"101", "102", "103", "199"})
    return changes, feedback_in(filled.parent)


def test_two_weeks_in_a_row(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    Path("gradebook.csv").write_text(GRADEBOOK)
    week_3 = {
        "leeann_101_9001_warmup.ipynb": warmup(w1="It can be stored."),
        "leeann_LATE_102_9002_warmup.ipynb": warmup(p7=None),
        "foxcy_103_9003_warmup.pdf": b"%PDF",
        "studenttest_199_9004_warmup.ipynb": warmup(),
    }
    zip_up(Path("submissions.zip"), week_3)
    assert "Ready to upload" not in call(*command("grade", 3)).stdout
    with serving(*command("review", 3)) as url:
        page.goto(url)
        attention = page.locator("section", has_text=named("Needs attention"))
        attention.get_by_role("link", name="Fox, Cy").click()
        page.get_by_label(named("Set aside")).check()
        save(page)
        page.locator("section", has_text=named("Late work")).get_by_label("Penalty").fill("10")
        save(page)
        page.get_by_role("link", name=named("Written answers")).click()
        expect(page.get_by_role("link", name="Lee, Ann (101)")).to_be_visible()
        page.get_by_label("Mark").fill("0.5")
        page.get_by_label("Comment").fill("Get well soon.")
        save(page)
        marks, sent = upload(page, 3)
    assert marks == {("101", "Warmup (7)"): "9.5", ("102", "Warmup (7)"): "7"}
    assert ["Get well" in text for text in sent.values()] == [True, False]

    before = snapshot(Path("week-3-marks"))
    week_4 = {
        "leeann_101_9101_wordle.ipynb": notebook(*RIGHT),
        "leeann_LATE_102_9102_wordle.ipynb": notebook(*RIGHT),
        "foxcy_103_9103_wordle.ipynb": notebook("p1", "p2"),
    }
    zip_up(Path("submissions.zip"), week_4)
    assert "a new folder" in call(*command("grade", 3)).stderr  # last week's command, by habit
    assert "Ready to upload" in call(*command("grade", 4)).stdout
    with serving(*command("review", 4)) as url:
        page.goto(url)
        marks, sent = upload(page, 4)
    assert marks == {(n, "Wordle (8)"): m for n, m in [("101", "10"), ("102", "10"), ("103", "3")]}
    assert sorted(sent) == sorted(week_4)
    assert not any("Get well" in text for text in sent.values())
    assert snapshot(Path("week-3-marks")) == before

"""A student's path through the static site, on a host that sends no special headers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP
from tests.deployment.static_host import SitePage, static_host
from tests.support import solutions, wordle_lab

SOLUTIONS = solutions()
ENDLESS_BODIES = [
    "while True: pass",
    "while True:\n        try:\n            while True: pass\n        except:\n            pass",
    "while True:\n        try:\n            input()\n        except:\n            continue",
    "while True: print(word)",
]
LINEAR_SCAN = """\
def is_valid_guess(guess):
    for i in range(len(word_list)):
        if word_list[i] == guess:
            return True
    return False
"""


@pytest.fixture
def url(site, page):
    """The site's address. The test fails if the page asks for anything outside it."""
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    with static_host(site.parent.parent) as host:
        yield f"{host}course%20101/lab/"
    assert any(each.endswith("pyodide.asm.wasm") for each in asked)  # so the kernel's are seen
    assert [each for each in asked if not each.startswith(host)] == []


def test_the_first_lab(page, url, tmp_path):
    lab = SitePage(page).open(url)
    lab.start_game()
    assert lab.panel.bounding_box()["x"] > LAPTOP["width"] / 2
    follow_cells_as_they_run(lab)
    survive_endless_code(lab)
    for problem, source in {**SOLUTIONS, "p5": LINEAR_SCAN}.items():
        lab.edit(f"{problem}-answer", source)
        lab.check(problem, "passed")

    lab.new_game()
    win_and_review(lab)

    lab.edit("p6-answer", SOLUTIONS["p6"] + "\n# neither checked nor saved by hand")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    page.reload()
    lab.wait_for_kernel()
    lab.check("stretch", "passed")  # with no cell run since the reload
    click(lab, "Stats")
    page.screenshot(path=tmp_path / "reloaded.png")
    expect(page.locator(".wordle-figures dd").first).to_have_text("1")  # the game played before
    click(lab, "Close")

    downloaded = download(lab, tmp_path)
    assert "neither checked nor saved by hand" in downloaded.read_text(encoding="utf-8")
    assert total_of(downloaded) == 10


def test_the_second_lab(page, url, tmp_path):
    lab = SitePage(page, "solver").open(f"{url}lab/index.html?path=solver.ipynb")
    lab.start_game()
    for problem, source in solutions("solver").items():
        lab.run(f"{problem}-answer", source)
        lab.check(problem, "passed")
    click(lab, "Try SPEED")
    lab.expect_row(0, "--y-y")
    click(lab, "Let it play")
    expect(lab.message).to_contain_text("You win")
    page.screenshot(path=tmp_path / "solved.png")
    click(lab, "Compare")
    click(lab, "Start")
    expect(lab.panel.locator("progress")).to_have_attribute("value", re.compile("^[1-9]"))
    page.screenshot(path=tmp_path / "comparison.png")
    assert wordle_lab("check", download(lab, tmp_path)).returncode == 0


def click(lab, label):
    lab.page.get_by_role("button", name=label, exact=True).click()


def win_and_review(lab):
    lab.guess(lab.target)
    expect(lab.message).to_contain_text("You win")
    click(lab, "Review")  # this needs NumPy
    expect(lab.page.locator(".wordle-review")).to_contain_text("Solved")
    click(lab, "Close")


def follow_cells_as_they_run(lab):
    lab.guess("allay")  # the first target is "plant"
    lab.run("p2-answer", SOLUTIONS["p2"])
    lab.expect_row(0, "ygyy-")
    lab.run("p6-answer", SOLUTIONS["p6"])
    lab.run("stretch-answer", SOLUTIONS["stretch"])
    lab.expect_row(0, "yg---")
    lab.expect_chip("stretch", "yours")
    expect(lab.check("p2", "passed")).to_contain_text("from the Stretch")


def survive_endless_code(lab):
    for body in ENDLESS_BODIES:
        lab.edit("p6-answer", f"def count_letter(word, ch):\n    {body}")
        lab.check("p6", "timeout")
        lab.press("p6", "Step through")
        expect(lab.verdict("p6").locator(".wordle-stepper")).to_be_visible()
        lab.edit("p6-answer", "def count_letter(word, ch):\n    return count_letter(word, ch)")
        lab.check("p6", "error")
    lab.edit("p6-answer", SOLUTIONS["p6"])


def download(lab, folder):
    with lab.page.expect_download() as started:
        lab.menu("File", "Download")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def total_of(notebook):
    [submission] = json.loads(wordle_lab("check", notebook, "--json").stdout)["submissions"]
    return submission["total"]

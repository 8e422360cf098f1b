"""A student's path through the static site, on a host that sends no special headers."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, new_profile
from tests.browser.other_browsers import CONTROL, ENTER, cell, firefox, until, webkit
from tests.browser.sittings import expect_as_left, first_sitting
from tests.deployment.static_host import PYTHON_START_MS, PlainHandler, SitePage, static_host
from tests.support import solutions, wordle_lab

SOLUTIONS = solutions()
PHONE = {"width": 390, "height": 760}
ENDLESS_BODIES = [
    "while True: pass",
    "while True:\n        try:\n            while True: pass\n        except:\n            pass",
    "while True:\n        try:\n            input()\n        except:\n            continue",
    "while True: print(word)",
    "letters = list(word)\n    for each in letters:\n        letters.append(each)",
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
    lab.guess(lab.target)
    expect(lab.message).to_contain_text("You win")
    click(lab, "Review")
    expect(page.get_by_text("The review needs NumPy")).to_be_visible()
    click(lab, "Close")

    lab.edit("p6-answer", SOLUTIONS["p6"] + "\n# neither checked nor saved by hand")
    lab.wait_until_saved()
    page.reload()
    lab.wait_for_kernel()
    lab.check("stretch", "passed")  # with no cell run since the reload
    click(lab, "Stats")
    expect(page.locator(".wordle-figures dd").first).to_have_text("1")  # the game played before
    click(lab, "Close")

    downloaded = download(lab, tmp_path)
    assert "neither checked nor saved by hand" in downloaded.read_text(encoding="utf-8")
    assert total_of(downloaded) == 10

    lab.edit("p6-answer", "# work that the upload replaces")
    lab.check("p6", "missing")
    lab.wait_until_saved()
    lab.upload(downloaded)
    expect(lab.banner).to_contain_text("Welcome back")
    lab.wait_for_kernel()
    lab.check("p6", "passed")
    lab.wait_until_saved()
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_the_second_lab(page, url, tmp_path):
    lab = SitePage(page, "solver").open(f"{url}lab/index.html?path=solver.ipynb")
    first_sitting(lab, "solver")
    page.reload()
    lab.wait_for_kernel()
    lab.start_game()
    expect_as_left(lab, "solver")
    for problem, source in solutions("solver").items():
        lab.run(f"{problem}-answer", source)
        lab.check(problem, "passed")
    click(lab, "Try SPEED")
    lab.expect_row(0, "--y-y")
    click(lab, "Let it play")
    expect(lab.message).to_contain_text("You win")
    click(lab, "Compare")
    click(lab, "Start")
    expect(lab.panel.locator("progress")).to_have_attribute("value", re.compile("^[1-9]"))
    expect(lab.panel.locator("[data-player=entropy]")).to_be_visible()
    assert wordle_lab("check", download(lab, tmp_path)).returncode == 0


def test_every_way_of_coming_back(page, url):
    lab = SitePage(page).open(url)
    expect(lab.banner).to_contain_text("in this browser only")
    first_sitting(lab, "wordle")

    lab.flood("try-status")
    for endless in ("while True: pass", "import time\ntime.sleep(1000)"):
        lab.run("try-status", endless)
        lab.stop("try-status")
    expect(lab.panel).not_to_have_attribute("data-asleep", "")
    lab.run("try-status", "input()")
    expect(lab.notebook.locator("[data-command='notebook:interrupt-kernel']")).to_be_hidden()
    lab.press_banner("Restart Python")
    expect(page.locator(".jp-Stdin")).to_have_count(0)
    lab.resume()
    expect(lab.panel).not_to_have_attribute("data-asleep", "", timeout=PYTHON_START_MS)
    expect_as_left(lab, "wordle")

    name = "N°1 & 100 percent mine.ipynb"
    lab.rename("N°1 & 100% mine.ipynb", becomes=name)
    lab.wait_until_saved()
    title = page.locator("#jp-main-dock-panel .lm-mod-current")
    page.reload()
    expect(title).to_have_text(name)
    expect(lab.banner).to_contain_text("Welcome back")
    lab.open(url)  # the class's link
    expect(title).to_have_text(name)
    expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
    lab.start_game()
    expect_as_left(lab, "wordle")

    second = SitePage(page.context.new_page())
    second.page.goto(url)
    expect(second.banner).to_contain_text("open in another tab")


@pytest.mark.slow
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_download_and_stop_in_other_browsers(launch, site, tmp_path):
    scratch = cell("try-status")
    with static_host(site) as url, launch(tmp_path) as browser:
        browser.open(url)
        browser.expect_text("#jp-main-statusbar", "(Pyodide) | Idle")
        browser.click(f"{scratch} .cm-content")
        browser.type("a", holding=CONTROL)
        browser.type("while True: print(1)")
        browser.type(ENTER, holding=CONTROL)
        browser.expect_text(scratch, "a loop may never end")
        browser.click(".wordle-banner [data-topic=python] button")
        browser.expect_text(scratch, "KeyboardInterrupt")
        browser.click(".wordle-banner [data-topic=site] button")
        [saved] = until(
            lambda: [p for p in tmp_path.rglob("*.ipynb") if p.stat().st_size], "a file"
        )
        assert saved.name == "wordle.ipynb"


def test_a_python_that_fails_to_load_is_reported(page, site):
    class Stingy(PlainHandler):
        def do_GET(self):
            self.send_error(404) if self.path.endswith(".wasm") else super().do_GET()

    with static_host(site, Stingy) as url:
        lab = SitePage(page)
        page.goto(url)
        expect(lab.banner).to_contain_text("Python is loading")
        page.clock.set_fixed_time(datetime.now() + timedelta(minutes=2))
        expect(lab.banner).to_contain_text("Python hasn't loaded")


def test_an_instructors_lab_with_numpy_on_a_phone(browser, tmp_path):
    folder = tmp_path / "mine"
    wordle_lab("copy", "wordle", folder).check_returncode()
    settings = (folder / "lab.toml").read_text().replace('id = "wordle"', 'id = "week-3"')
    (folder / "lab.toml").write_text(re.sub(r"(p[1245]|stretch) = \d\n", "", settings))
    built = wordle_lab("site", tmp_path / "site", "--lab", folder, "--numpy")
    assert built.returncode == 0, built.stderr
    phone = {"viewport": PHONE, "is_mobile": True, "has_touch": True}
    with static_host(tmp_path / "site") as url, new_profile(browser, **phone) as page:
        lab = SitePage(page, folder)
        page.goto(url)
        lab.press_banner("Start the lab")
        opener = lab.notebook.get_by_role("button", name="Game", exact=True)
        expect(opener).to_be_visible(timeout=PYTHON_START_MS)
        text = lab.cell("intro").locator("p").first.bounding_box()
        assert 0.75 * PHONE["width"] < text["width"] <= PHONE["width"] - text["x"]
        lab.edit("p3-answer", SOLUTIONS["p3"])
        lab.check("p3", "passed")

        opener.tap()
        for key in [*lab.target, "enter"]:
            expect(lab.key(key)).to_be_in_viewport(ratio=1)
            lab.key(key).tap()
        expect(lab.message).to_contain_text("You win")
        click(lab, "Review")
        expect(page.locator(".wordle-review")).to_contain_text("Solved")
        click(lab, "Close")
        click(lab, "Back to the notebook")
        expect(lab.panel).to_be_hidden()
        lab.check("p6", "missing")


def click(lab, label):
    lab.page.get_by_role("button", name=label, exact=True).click()


def follow_cells_as_they_run(lab):
    lab.guess("allay")  # the first target is "plant"
    lab.run("p2-answer", SOLUTIONS["p2"])
    lab.expect_row(0, "ygyy-")
    lab.run("p6-answer", SOLUTIONS["p6"])
    lab.run("stretch-answer", SOLUTIONS["stretch"])
    lab.expect_row(0, "yg---")
    lab.expect_chip("stretch", "yours")
    lab.check("p2", "passed")
    lab.expect_row(0, "yg---")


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
        lab.press_banner("Download")
    path = folder / started.value.suggested_filename
    assert path.name == lab.page.locator("#jp-main-dock-panel .lm-mod-current").inner_text()
    started.value.save_as(path)
    return path


def total_of(notebook):
    [submission] = json.loads(wordle_lab("check", notebook, "--json").stdout)["submissions"]
    return submission["total"]

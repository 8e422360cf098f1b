"""From the first screen to full marks."""

import json
import re

from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, LabPage, private_jupyter, serving
from tests.support import solutions, wordle_lab
from wordle_panel.words import word_list

SOLUTIONS = solutions()
STARTER_WORDS = ["plant", "house", "light", "batch", "world"]


def test_the_whole_lab(page, tmp_path):
    page.emulate_media(reduced_motion="no-preference")
    with serving("start", tmp_path / "work", env=private_jupyter(tmp_path)) as url:
        lab = LabPage(page).open(url)
        expect(page.locator(".wordle-check")).to_have_count(7)
        expect(lab.panel).to_have_count(0)
        meet_the_broken_game(lab)
        bring_it_to_life(lab)
        replace_the_scorer(lab)
        win_and_lose(lab)
        survive_a_restart_and_a_reload(lab)
        lab.save()
    assert total_of(tmp_path / "work" / "wordle.ipynb") == 10
    expect(lab.banner).to_contain_text("lost touch with Python")

    with serving("start", tmp_path / "work", env=private_jupyter(tmp_path)) as url:
        lab.open(url).start_game()
        lab.expect_row(0, "ggggg")
        for problem in ("p1", "p2", "p3", "stretch"):
            lab.expect_chip(problem, "passed")
        lab.expect_chip("p4", "yours")  # it was never checked


def total_of(path, *options):
    report = json.loads(wordle_lab("check", path, "--json", *options).stdout)
    return report["submissions"][0]["total"]


def meet_the_broken_game(lab):
    lab.start_game()
    box = lab.panel.bounding_box()
    assert box["x"] > LAPTOP["width"] / 2
    assert box["width"] >= 360
    expect(lab.panel.get_by_text("Peek at the target")).to_be_in_viewport(ratio=1)

    for word in [*STARTER_WORDS, *STARTER_WORDS[:3]]:
        expect(lab.panel.locator(".wordle-peek strong")).to_have_text(word)
        lab.new_game()
    lab.guess("ddxqq")  # in the notebook, these keys would delete and cut cells
    lab.expect_row(0, "-----")
    for key in [*"abbey", "enter"]:
        lab.key(key).click()
    lab.expect_row(1, "-----")
    expect(lab.message).to_have_text("")
    expect(lab.panel.locator(".wordle-key[data-state]")).to_have_count(0)
    expect(lab.notebook.locator(".jp-Cell")).to_have_count(len(lab.cell_ids))

    lab.start_game()
    expect(lab.panel).to_have_count(1)
    lab.expect_row(1, "-----")


def bring_it_to_life(lab):
    lab.guess("batch")
    lab.run("p2-answer", SOLUTIONS["p2"])
    lab.expect_row(1, "yyy--")
    lab.expect_row(2, "ggggg")
    lab.expect_chip("p2", "yours")
    lab.check("p2", "passed")
    lab.expect_chip("p2", "passed")

    lab.run("p4-answer", SOLUTIONS["p4"])
    expect(lab.key("b")).to_have_attribute("data-state", "correct")
    expect(lab.key("y")).to_have_attribute("data-state", "absent")

    lab.run("p5-answer", SOLUTIONS["p5"])
    lab.guess("qwert")
    expect(lab.message).to_have_text("Not in the word list")
    lab.expect_row(3, "?????")
    lab.erase()

    lab.run("p3-answer", "def is_win(scored):\n    return ABSENT not in scored")
    verdict = lab.check("p3", "failed")
    expect(verdict).to_contain_text("is_win([CORRECT, CORRECT, CORRECT, CORRECT, PRESENT])")
    expect(verdict).to_contain_text("Yellow tiles count towards a win")
    lab.edit("p3-answer", SOLUTIONS["p3"])  # not run: the button must use what is on screen
    expect(verdict).to_contain_text("stale")
    lab.check("p3", "passed")
    expect(lab.message).to_contain_text("You win")


def replace_the_scorer(lab):
    lab.run("stretch-answer")  # untouched, so it replaces nothing
    lab.check("stretch", "missing")
    lab.expect_row(1, "yyy--")
    lab.run("p6-answer", SOLUTIONS["p6"])
    lab.run("stretch-answer", SOLUTIONS["stretch"])
    lab.expect_row(1, "yy---")
    lab.expect_chip("p2", "passed")
    lab.check("stretch", "passed")
    lab.check("p2", "passed")
    lab.expect_row(1, "yy---")


def win_and_lose(lab):
    lab.run("p1-answer", SOLUTIONS["p1"])
    lab.expect_chip("p1", "yours")
    lab.expect_row(1, "yy---")  # the game in progress stays
    targets = set()
    for _ in range(4):
        lab.new_game()
        targets.add(lab.target)
        lab.guess(lab.target)
        lab.expect_row(0, "ggggg")
        expect(lab.message).to_contain_text("You win")
    assert targets - set(STARTER_WORDS)

    lab.new_game()
    target = lab.target
    for word in [word for word in word_list[:7] if word != target][:6]:
        lab.guess(word)
    expect(lab.message).to_contain_text(f"The word was {target.upper()}")


def survive_a_restart_and_a_reload(lab):
    lab.restart_kernel()
    expect(lab.message).to_contain_text("Python has restarted")
    expect(lab.panel).to_have_count(1)
    lab.check("stretch", "passed")  # with no cell run, and although it needs count_letter
    lab.expect_chip("p4", "yours")
    expect(lab.message).to_contain_text("The word was")
    lab.new_game()
    lab.guess(lab.target)
    lab.expect_row(0, "ggggg")

    lab.save()
    lab.page.reload()
    expect(lab.verdict("stretch")).to_have_attribute("data-status", "passed")
    expect(lab.panel).to_have_count(1)
    expect(lab.panel).to_be_visible()
    lab.expect_row(0, "ggggg")
    lab.check("p1", "passed")


def test_notebook_7(server, page):
    lab = LabPage(page).open(server.notebook_url(server.hand_out()))
    lab.start_game()
    lab.start_game()
    expect(lab.panel).to_have_count(1)
    box = lab.panel.bounding_box()
    assert box["x"] > LAPTOP["width"] / 2
    assert box["width"] >= 360
    lab.guess("table")
    lab.expect_row(0, "-----")
    lab.edit("p2-answer", SOLUTIONS["p2"])
    lab.check("p2", "passed")
    lab.expect_row(0, "yy-y-")
    expect(lab.key("enter")).to_be_in_viewport(ratio=1)


def test_plain_widgets_where_there_is_no_extension(open_lab, page):
    page.route("**/extensions/wordle-lab/**", lambda route: route.abort())
    lab = open_lab()
    lab.start_game()
    expect(lab.cell("setup").locator(".wordle-panel")).to_have_count(1)
    lab.guess("ddaxt")
    lab.expect_row(0, "-----")
    expect(lab.notebook.locator(".jp-Cell")).to_have_count(len(lab.cell_ids))

    lab.run("p2-answer", SOLUTIONS["p2"])
    lab.expect_row(0, "--g-g")
    lab.run("p2-check")
    lab.check("p2", "passed")
    lab.run("p2-answer", "def score_guess(target, guess)\n    return []")
    expect(lab.verdict("p2")).to_contain_text("stale")
    expect(lab.check("p2", "error")).to_contain_text("syntax error")

    lab.restart_kernel()
    lab.wait_for_kernel()
    lab.start_game()
    expect(lab.panel).to_have_count(1)
    lab.expect_row(0, "-----")
    lab.press("p2", "Check")
    expect(lab.verdict("p2")).to_contain_text("Python has restarted")


def test_a_lab_with_no_game(open_lab):
    lab = open_lab(solutions("warmup"), "warmup")
    lab.run("setup")
    expect(lab.banner).to_have_text("")
    for problem in solutions("warmup"):
        lab.check(problem, "passed")
    lab.edit("p4-answer", "def print_stairs(height):\n    for i in range(height): print('*' * i)")
    expect(lab.check("p4", "failed")).to_contain_text("should print")
    lab.press("p4", "Step through")
    expect(lab.verdict("p4").locator("[aria-current]")).to_contain_text("for i in")
    lab.press("p4", "Hint")
    expect(lab.verdict("p4").locator(".wordle-hints li")).to_have_count(1)

    answer, keyboard = lab.cell("w1-answer"), lab.page.keyboard
    answer.scroll_into_view_if_needed()
    answer.locator("p").dblclick()
    keyboard.type("It can be")
    keyboard.press("Control+Enter")
    answer.locator("p").click()  # one click will do too
    keyboard.type(", say, used again.")
    lab.wait_until_saved()
    assert '"It can be, say, used again."' in lab.path.read_text(encoding="utf-8")

    lab.restart_kernel()
    lab.resume()
    lab.expect_status("p4", "failed")
    lab.expect_status("p7", "passed")
    expect(lab.panel).to_have_count(0)
    shown = lab.notebook.inner_text().replace("wordle_lab", "")
    assert not re.findall(r"(?i)\b(?:games?|board|wordle|tiles?|guess\w*)\b", shown)


def test_an_instructors_own_lab(page, tmp_path):
    folder, work = tmp_path / "mine", tmp_path / "work"
    wordle_lab("copy", "wordle", folder).check_returncode()
    settings = (folder / "lab.toml").read_text().replace('id = "wordle"', 'id = "week-3"')
    settings = re.sub(r"(p2|stretch) = 2\n", "", settings).replace("p3 = 1", "p3 = 5")
    (folder / "lab.toml").write_text(settings)
    with serving("start", work, "--lab", folder, env=private_jupyter(tmp_path)) as url:
        lab = LabPage(page, folder).open(url)
        lab.start_game()
        expect(page.locator(".wordle-check")).to_have_count(5)
        expect(lab.cell("p3-text")).to_contain_text("5 points")
        lab.guess("plant")
        lab.expect_row(0, "ggggg")  # the lab stands in for the problems that were dropped
        lab.edit("p3-answer", SOLUTIONS["p3"])
        lab.check("p3", "passed")
        expect(lab.message).to_contain_text("You win")
        assert total_of(work / "week-3.ipynb", "--lab", folder) == 5

        (work / "week-3.lab").unlink()
        lab.restart_kernel()
        lab.resume()
        expect(lab.banner).to_contain_text("Put the file week-3.lab beside the notebook")

"""What a beginner does by accident."""

import re

from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, LabPage, double_click
from tests.support import notebook_with, save, solutions

SOLUTIONS = solutions()


def test_a_check_before_set_up_works_and_saves_the_work(open_lab):
    lab = open_lab()
    lab.check("p1", "missing")
    lab.wait_until_saved()
    lab.edit("p6-answer", SOLUTIONS["p6"] + "\n\nwhile True:\n    pass")
    with lab.saving():
        lab.check("p6", "passed")
    assert "count += 1" in lab.path.read_text(encoding="utf-8")


def test_a_mended_cell_loses_its_old_error_and_has_line_numbers(open_lab):
    lab = open_lab()
    lab.run("p6-answer", "def count_letter(word, ch)")
    expect(lab.cell("p6-answer")).to_contain_text("SyntaxError")
    lab.edit("p6-answer", SOLUTIONS["p6"])
    lab.check("p6", "passed")
    expect(lab.cell("p6-answer")).not_to_contain_text("SyntaxError")
    expect(lab.cell("p6-answer").locator(".cm-lineNumbers")).to_be_visible()

    lab.run("p3-answer", "def is_win(scored)")
    expect(lab.cell("p3-answer")).to_contain_text("SyntaxError")
    lab.edit("p3-answer", SOLUTIONS["p3"])
    lab.save()
    lab.page.reload()
    lab.wait_for_kernel()
    lab.check("p3", "passed")
    expect(lab.cell("p3-answer")).not_to_contain_text("SyntaxError")

    lab.run("p3-answer", SOLUTIONS["p3"] + "\nis_win()")
    expect(lab.cell("p3-answer")).to_contain_text("TypeError")
    lab.check("p3", "passed")
    expect(lab.cell("p3-answer")).to_contain_text("TypeError")


def test_run_all_registers_no_solution_and_no_stub(open_lab):
    lab = open_lab({"p2": SOLUTIONS["p2"]})
    lab.cell("p3-solution").locator("summary").click()
    expect(lab.cell("p3-solution").locator("details pre")).to_be_visible()
    lab.menu("Run", "Run All Cells")
    lab.expect_chip("p2", "yours")
    lab.guess("table")  # waits its turn behind the cells
    lab.expect_row(0, "yy-y-")
    expect(lab.panel.locator("[data-progress=todo]")).to_have_count(6)
    expect(lab.page.locator(".wordle-check")).to_have_count(7)
    expect(lab.notebook.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(
        0
    )


def test_faulty_functions_are_named_and_everything_survives(open_lab):
    lab = open_lab()
    lab.start_game()
    lab.run("try-status", "treasure = 41")
    lab.guess("table")
    lab.expect_row(0, "-----")
    for body, complaint in [
        ("return guess[9]", "Line 2, in score_guess: return guess[9]"),
        ("return '<b>green</b>'", "gave '<b>green</b>'"),
        ("return input()", "calls input()"),
        ("while True: pass", "didn't finish"),
        ("print('<i>hello</i>')", "<i>hello</i>"),
    ]:
        lab.run("p2-answer", f"def score_guess(target, guess):\n    {body}")
        expect(lab.panel).to_contain_text(complaint)
    lab.run("p2-answer", SOLUTIONS["p2"])
    lab.expect_row(0, "yy-y-")
    expect(lab.panel.locator(".wordle-complaint")).to_have_count(0)
    empty_the_stretch(lab)
    lab.run("try-status", "treasure + 1")
    expect(lab.output("try-status")).to_contain_text("42")
    give_verdicts_on_broken_code(lab)


def empty_the_stretch(lab):
    lab.run("stretch-answer", "def score_guess(target, guess):\n    return [PRESENT] * 5")
    lab.expect_row(0, "yyyyy")
    for key in ("ControlOrMeta+a", "Backspace", "Control+Enter"):
        lab.cell("stretch-answer").locator(".cm-content").press(key)
    lab.expect_row(0, "yy-y-")
    lab.expect_chip("stretch", "todo")


def give_verdicts_on_broken_code(lab):
    lab.run("p6-answer", SOLUTIONS["p6"])
    lab.check("p6", "passed")
    lab.run("p6-answer", SOLUTIONS["p6"].replace("word:", "word"))
    expect(lab.check("p6", "error")).to_contain_text("must end with a colon")
    lab.edit("p6-answer", "def count_letter(word, ch):\n    while True:\n        pass")
    lab.check("p6", "timeout")
    lab.edit("p6-answer", "def count_letter(word, ch):\n    return '<img src=x>'")
    expect(lab.check("p6", "failed")).to_contain_text("<img src=x>")
    expect(lab.verdict("p6").locator("img")).to_have_count(0)


def test_hints_stepping_and_replay(open_lab):
    lab = open_lab({"stretch": SOLUTIONS["p2"]})
    verdict = lab.check("stretch", "failed")
    expect(verdict.locator(".wordle-differs")).to_have_count(2)
    for shown in (1, 2, 3):
        double_click(verdict.get_by_role("button", name="hint"))
        expect(verdict.locator(".wordle-hints li")).to_have_count(shown)

    lab.press("stretch", "Step through")
    expect(verdict.locator("[aria-current]")).to_contain_text("scored = []")
    double_click(verdict.get_by_role("button", name="Forward"))  # this one does count twice
    expect(verdict.locator(".wordle-variables")).to_contain_text("i0")
    lab.press("stretch", "Back")
    expect(verdict.locator("[aria-current]")).to_contain_text("for i in range")

    lab.press("stretch", "Play it on the board")
    lab.expect_row(0, "yyy--")
    assert lab.target == "batch"

    lab.edit("p2-answer", SOLUTIONS["p2"].replace("PRESENT", "ABSENT"))
    lab.edit("stretch-answer", "def score_guess(target, guess):\n    return [PRESENT] * 5")
    lab.check("p2", "failed")
    lab.expect_row(0, "yyyyy")
    lab.press("p2", "Play it on the board")
    lab.expect_row(0, "-----")

    # The first call passes, so a replay of the second alone would show a right result.
    lab.edit("p2-answer", "out = []\n" + SOLUTIONS["p2"].replace("scored = []", "scored = out"))
    lab.edit("stretch-answer", "pass")
    verdict = lab.check("p2", "failed")
    lab.press("p2", "Step through")
    verdict.get_by_role("slider").press("End")
    caption = verdict.get_by_text("score_guess returns").inner_text()
    assert len(re.findall("CORRECT|PRESENT|ABSENT", caption)) > 5


def test_a_cell_that_never_ends(server, page):
    notebook = notebook_with({})
    [scratch] = [cell for cell in notebook["cells"] if cell["id"] == "try-status"]
    scratch["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "0\n" * 500_000}]
    lab = LabPage(page)
    lab.path = save(notebook, server.new_path())
    lab.open(server.lab_url(lab.path))
    expect(lab.output("try-status")).to_contain_text("the rest was left out")
    lab.flood("try-status")  # the lab hasn't started yet
    lab.wait_until_saved()
    assert lab.path.stat().st_size < 200_000

    lab.start_game()
    lab.run("try-status", "input()")
    lab.stop("try-status")
    expect(page.locator(".jp-Stdin")).to_have_count(0)

    lab.run("try-status", "print('be' + 'gun', flush=True)\nwhile True: pass")
    expect(lab.output("try-status")).to_contain_text("begun")
    lab.guess("crane")
    lab.expect_row(0, "?????")
    expect(lab.message).to_contain_text("Waiting for Python")
    lab.edit("p6-answer", SOLUTIONS["p6"])
    lab.press("p6", "Check")
    lab.wait_until_saved()
    assert "count += 1" in lab.path.read_text(encoding="utf-8")
    lab.press_banner("Stop Python")
    lab.expect_row(0, "-----")
    lab.expect_status("p6", "passed")

    for endless in ("print('be' + 'gun', flush=True)\nwhile True: pass", "input('be' + 'gun')"):
        lab.run("try-status", endless)
        expect(lab.output("try-status")).to_contain_text("begun")
        lab.page.reload()
        expect(lab.banner).to_contain_text("Python is busy")
        expect(lab.banner).not_to_contain_text("restarted")
        lab.press_banner("Stop Python")
        lab.expect_row(0, "-----")
        lab.expect_status("p6", "passed")
        expect(lab.banner).to_have_text("")

    # The board waits for this loop too, after the cell has been stopped.
    lab.run("p3-answer", "n = 0\nwhile n < 5: n *= 2\ndef is_win(scored):\n    return n > 0")
    lab.stop("p3-answer")
    expect(lab.banner).to_contain_text(re.compile("still trying your code|didn't stop"))
    assert "didn't stop" not in lab.banner.inner_text()
    lab.press_banner("Stop Python")
    expect(lab.banner).to_have_text("")


def test_a_second_notebook_shares_the_one_panel(open_lab, server):
    second = server.hand_out()
    lab = open_lab()
    lab.start_game()
    lab.guess("crane")
    lab.expect_row(0, "-----")

    lab.menu("File", "Open from Path…")
    lab.page.locator(".jp-Dialog input").fill(second.name)
    lab.page.keyboard.press("Enter")
    expect(lab.page.locator(".jp-NotebookPanel")).to_have_count(2)
    lab.notebook = lab.notebook.last
    lab.wait_for_kernel()
    lab.start_game()
    lab.expect_row(0, "     ")
    expect(lab.panel).to_have_count(1)

    lab.page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text=lab.path.name).click()
    lab.expect_row(0, "-----")
    expect(lab.panel).to_have_count(1)


def test_opening_a_notebook_runs_none_of_its_code(server, open_lab):
    trap = server.new_path().with_suffix(".txt")
    trap.write_text("mine")
    answers = {
        "p3": f"is_win = open({trap.name!r}, 'w') and (lambda scored: True)",
        "p6": "ran = True\ndef count_letter(word, ch):\n    return ran",
    }
    lab = open_lab(answers)
    lab.press("p1", "Hint")
    expect(lab.verdict("p1").locator(".wordle-hints li")).to_have_count(1)
    lab.run("try-status", "'ran' in globals(), 'count_letter' in globals()")
    expect(lab.output("try-status")).to_contain_text("(False, False)")
    expect(lab.panel).to_have_count(0)

    lab.check("p3", "failed")  # so the line ran, but not among the student's files
    lab.run("try-status", "'count_letter' in globals()")
    expect(lab.output("try-status")).to_contain_text("True")
    assert trap.read_text() == "mine"


def test_stray_input_harms_nothing(open_lab):
    lab = open_lab()
    lab.start_game()
    for row, cell_id in enumerate(["setup", "p2-text"]):  # typed with no click on the board
        if row:
            lab.cell(cell_id).locator("h2").click()
        lab.page.keyboard.type("crane")
        lab.page.keyboard.press("Enter")
        lab.expect_row(row, "-----")
    lab.cell("p2-solution").locator("summary").click()
    lab.cell("p2-solution").locator("details pre").dblclick()
    lab.cell("p2-text").locator("h2").dblclick()
    lab.page.keyboard.press("Enter")
    expect(
        lab.notebook.locator(".jp-RawCell, .jp-MarkdownCell:not(.jp-mod-rendered)")
    ).to_have_count(0)
    expect(lab.notebook.locator(".jp-Cell")).to_have_count(len(lab.cell_ids))

    lab.run("p6-answer", SOLUTIONS["p6"] + "\nfor i in range(4000): print(i)")
    expect(lab.output("p6-answer")).to_contain_text("3999")
    assert lab.output("p6-answer").bounding_box()["height"] < LAPTOP["height"] / 2

    lab.notebook.get_by_label("Cell type").select_option("markdown")
    expect(lab.cell("p6-answer")).to_have_class(re.compile("jp-MarkdownCell"))
    lab.check("p6", "passed")

    for focused in (lab.panel, *lab.verdict("p6").get_by_role("button").all()):
        lab.wait_until_saved()
        focused.focus()
        with lab.saving():
            lab.page.keyboard.press("Control+s")

"""The solver lab's path, in real JupyterLab."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import LabPage, private_jupyter, serving
from tests.solver_lab.test_panel import COUNTS_FOR_EACH_WORD
from tests.support import notebook_with, save, solutions

SOLUTIONS = solutions("solver")
WHOLE_COMPARISON_MS = 240_000


class SolverPage(LabPage):
    def __init__(self, page, url):
        super().__init__(page, "solver")
        self.advice = self.panel.locator(".wordle-advice")
        self.suggestions = self.panel.locator(".wordle-suggestions button")
        self.comparison = self.panel.locator(".wordle-comparison")
        self.open(url.replace("wordle.ipynb", "solver.ipynb"))

    def click(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def solve(self, problem):
        self.run(f"{problem}-answer", SOLUTIONS[problem])
        self.check(problem, "passed")

    def plotted(self, player):
        return self.comparison.locator(f"[data-player={player}] td").all_text_contents()

    def expect_accessible(self):
        found = Axe().run(self.page, context=".wordle-panel").response["violations"]
        assert [each for each in found if each["impact"] in ("serious", "critical")] == []

    def expect_to_fit(self):
        expect(self.panel.locator(".wordle-strip")).to_be_in_viewport(ratio=1)
        dock = self.page.locator("#wordle-dock")
        assert dock.evaluate(
            "d => [d.scrollWidth - d.clientWidth, d.scrollHeight - d.clientHeight]"
        ) == [0, 0]


def test_the_students_path(page, tmp_path):
    with serving("start", tmp_path / "work", env=private_jupyter(tmp_path)) as url:
        lab = SolverPage(page, url)
        lab.start_game()
        expect(lab.advice).to_contain_text("from word_list, for now")
        expect(lab.panel.get_by_role("button", name="Let it play")).to_be_disabled()
        page.screenshot(path=tmp_path / "opening.png")

        lab.run("s1-answer", "def load_words(text):\n    return text.split('\\n')[:9]")
        expect(lab.advice).to_contain_text("9 words left")
        expect(lab.check("s1", "failed")).to_contain_text("should give")
        lab.solve("s1")
        expect(lab.advice).to_contain_text("4,615 words left")
        lab.solve("s2")
        expect(lab.advice).to_contain_text("Common")
        lab.run("s3-answer", COUNTS_FOR_EACH_WORD)
        expect(lab.panel).to_contain_text("Your rank_by_frequency is right, but too slow.")
        expect(lab.check("s3", "passed")).to_contain_text("right, but too slow")
        page.screenshot(path=tmp_path / "slow.png")
        lab.solve("s3")
        expect(lab.suggestions.first).to_have_text("arose")

        lab.run("s4-answer", SOLUTIONS["s4"].replace(" and word[i] != ch", ""))
        expect(lab.check("s4", "failed")).to_contain_text("A yellow letter may stay in its place")
        page.screenshot(path=tmp_path / "verdict.png")
        lab.solve("s4")
        lab.run("try-clues")
        expect(lab.cell("try-clues")).to_contain_text(
            "0 words are left. Is abide among them? False"
        )
        lab.click("Try SPEED")
        lab.expect_row(0, "--y-y")
        expect(lab.advice).to_contain_text("Your filter_by_clues has lost the answer.")
        page.screenshot(path=tmp_path / "lost.png")

        lab.solve("s5")
        expect(lab.advice.locator(".wordle-words")).to_contain_text("abide")
        expect(lab.advice).not_to_contain_text("lost the answer")
        lab.click("Let it play")
        expect(lab.message).to_contain_text("You win!")

        lab.new_game()
        lab.solve("s6")
        expect(lab.suggestions.first).to_contain_text("bits")
        lab.solve("s7")
        expect(lab.advice).to_contain_text("rank_by_information")
        lab.expect_accessible()
        word = lab.suggestions.first.text_content()[:5]
        lab.suggestions.first.dblclick(delay=200)
        expect(lab.panel.locator(".wordle-row").first).to_have_text(word)
        expect(lab.panel.locator("[data-progress=passed]")).to_have_count(7)
        page.screenshot(path=tmp_path / "solved.png")
        lab.expect_to_fit()

        lab.click("Compare")
        page.keyboard.type("crane\n")  # not for the hidden board
        lab.click("Start")
        expect(lab.comparison.locator("progress")).to_have_attribute("value", re.compile("^[1-9]"))
        expect(lab.panel.locator(".wordle-row").nth(1)).to_have_text("")
        lab.run("try-score", "6 * 7")  # Python is free between the games
        expect(lab.output("try-score")).to_contain_text("42")
        lab.check("s2", "passed")  # neither this nor a reload ends the games
        lab.wait_until_saved()
        page.reload()
        expect(lab.comparison).to_contain_text("200 of 200 games", timeout=WHOLE_COMPARISON_MS)
        assert lab.plotted("rank_by_frequency") == lab.plotted("frequency")
        assert float(lab.plotted("rank_by_information")[-1]) < float(lab.plotted("frequency")[-1])
        page.screenshot(path=tmp_path / "plot.png")
        lab.expect_to_fit()
        lab.expect_accessible()

        lab.menu("Settings", "Theme")
        page.locator(".lm-Menu").get_by_text("JupyterLab Dark", exact=True).click()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.screenshot(path=tmp_path / "plot-dark.png")
        lab.expect_accessible()
        lab.click("Back to the game")
        lab.restart_kernel()
        expect(lab.banner).to_contain_text("restarted")
        lab.click("Compare")
        expect(lab.comparison.get_by_role("button", name="Start")).to_be_visible()
        expect(lab.comparison.locator(".wordle-plot")).to_be_visible()
        lab.resume()
        expect(lab.comparison.get_by_text("Press Start for the plot")).to_be_visible()
        lab.click("Back to the game")
        lab.run("s5-answer", "def filter_by_colours(words, guess, scored):\n    while True: pass")
        expect(lab.panel).to_contain_text("Your filter_by_colours didn't finish")
        page.screenshot(path=tmp_path / "hang-dark.png")


def test_as_a_plain_widget_and_without_fork(page, tmp_path):
    environment = private_jupyter(tmp_path) | {"WORDLE_LAB_NO_FORK": "1"}
    save(
        {"disabledExtensions": {"wordle-lab": True}},
        tmp_path / "jupyter_config_dir" / "labconfig" / "page_config.json",
    )
    save(notebook_with(SOLUTIONS, "solver"), tmp_path / "work" / "solver.ipynb")
    with serving("start", tmp_path / "work", env=environment) as url:
        lab = SolverPage(page, url)
        lab.start_game()
        for problem in SOLUTIONS:
            lab.run(f"{problem}-answer")
            lab.expect_chip(problem, "yours")
        lab.cell("setup").scroll_into_view_if_needed()
        lab.click("Try SPEED")
        lab.expect_row(0, "--y-y")
        lab.click("Let it play")
        expect(lab.message).to_contain_text("You win!")

        lab.click("Compare")
        lab.click("Start")
        expect(lab.comparison.locator("progress")).to_have_attribute("value", re.compile("^[1-9]"))
        lab.click("Stop")
        expect(lab.comparison).to_contain_text("Stopped.")
        expect(lab.comparison.locator("tbody tr")).to_have_count(5)
        page.screenshot(path=tmp_path / "inline.png")

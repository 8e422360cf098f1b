"""The main path in Firefox and WebKit: open, solve, Check, play, come back."""

import pytest

from tests.browser.driver import STATES
from tests.browser.other_browsers import CONTROL, ENTER, cell, firefox, until, webkit
from tests.support import solutions

pytestmark = pytest.mark.slow

IS_WIN = "is_win = lambda scored: set(scored) == {CORRECT}"  # one line: the editor indents others


def expect_row(browser, row, pattern):
    for i, letter in enumerate(pattern, 1):
        tile = f".wordle-row:nth-child({row}) .wordle-tile:nth-child({i})"
        browser.find(f"{tile}[data-state={STATES[letter]}]")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_main_path(launch, server, tmp_path):
    path = server.hand_out({"p2": solutions()["p2"]})
    with launch(tmp_path) as browser:
        browser.open(server.lab_url(path))
        browser.find(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        browser.click(".wordle-banner [data-topic=asleep] button")
        browser.click(".wordle-tile")
        browser.type(f"table{ENTER}")
        expect_row(browser, 1, "yy-y-")

        browser.click(f"{cell('p3-answer')} .cm-content")
        browser.type("a", holding=CONTROL)
        browser.type(IS_WIN)
        browser.type(ENTER, holding=CONTROL)
        browser.find("[data-chip=p3][data-progress=yours]")
        browser.click("[data-problem=p3] .wordle-main")
        browser.find("[data-problem=p3][data-status=passed]")
        until(lambda: '"table"' in path.read_text("utf-8").rpartition('"metadata"')[2], "a save")
        browser.find(".lm-TabBar-tab.jp-mod-current:not(.jp-mod-dirty)")

        browser.open("about:blank")
        server.end_kernels()
        browser.open(server.lab_url(path))
        browser.click(".wordle-banner [data-topic=asleep] button")
        browser.find("[data-problem=p3][data-status=passed]")
        expect_row(browser, 1, "yy-y-")
        browser.click(".wordle-tile")
        browser.type(f"plant{ENTER}")
        expect_row(browser, 2, "ggggg")
        browser.expect_text(".wordle-panel [role=status]", "You win")

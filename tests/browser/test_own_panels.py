import pytest
from playwright.sync_api import expect

from tests.browser.driver import LabPage
from tests.browser.own_panels import SITTINGS, expect_board, move, start
from tests.support import solutions


@pytest.mark.parametrize("lab_id", SITTINGS)
def test_solving_playing_and_coming_back(open_lab, page, lab_id):
    play, carry_on = SITTINGS[lab_id]
    lab = open_lab(lab_id=lab_id)
    play(lab)
    lab.wait_until_saved()
    page.reload()
    lab.wait_for_kernel()
    carry_on(lab)

    lab.restart_kernel()
    expect(lab.panel).to_have_attribute("data-asleep", "")
    lab.resume()
    expect(lab.panel).not_to_have_attribute("data-asleep", "")
    carry_on(lab)
    expect(page.locator(".wordle-own")).to_have_count(1)


def test_notebook_7_docks_it_too(server, page):
    lab = LabPage(page, "tictactoe").open(server.notebook_url(server.hand_out({}, "tictactoe")))
    start(lab)
    move(lab, 4)
    expect_board(lab, "... .X. ...")


def test_it_stands_under_its_cell_where_there_is_no_extension(open_lab, page):
    page.route("**/extensions/wordle-lab/**", lambda route: route.abort())
    lab = open_lab(lab_id="tictactoe")
    lab.run("setup")
    expect(lab.cell("setup").locator(".noughts-grid button")).to_have_count(9)
    lab.run("p2-answer", solutions("tictactoe")["p2"])
    lab.expect_chip("p2", "yours")
    move(lab, 4)
    for key in ("d", "d", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_board(lab, "... .XO ...")
    expect(lab.message).to_have_text("X to move.")
    expect(lab.notebook.locator(".jp-Cell")).to_have_count(len(lab.cell_ids))

"""The lab's text and layout, as a student meets them."""

from playwright.sync_api import expect

from tests.browser.driver import HALF_A_LAPTOP, LAPTOP, LabPage
from tests.support import solutions


def test_predicting_and_solving_in_half_a_screen(server, page):
    page.set_viewport_size(HALF_A_LAPTOP)
    page.goto(server.lab_url(server.hand_out()))
    lab = LabPage(page)
    expect(lab.banner).to_contain_text("hasn't started")
    predict(lab, "p2-text", "yyy-g")
    predict(lab, "stretch-text", "--y-g")
    slants = (
        lab.cell("p2-text")
        .locator("pre")
        .get_by_text("🟩")
        .evaluate_all("nodes => nodes.map((node) => getComputedStyle(node).fontStyle)")
    )
    assert set(slants) == {"normal"}

    lab.press_banner("Start the lab")
    lab.edit("p2-answer", solutions()["p2"].replace("PRESENT", "ABSENT"))
    verdict = lab.check("p2", "failed")
    lab.guess("table")
    lab.expect_row(0, "-----")
    for key in ("q", "p", "enter", "backspace"):
        expect(lab.key(key)).to_be_in_viewport(ratio=1)
    box = verdict.bounding_box()
    assert box["width"] > 280
    assert box["x"] + box["width"] <= lab.panel.bounding_box()["x"]

    as_opened = f"{lab.notebook.bounding_box()['width']:g}px"
    page.set_viewport_size(LAPTOP)
    expect(lab.panel).to_have_css("width", "380px")
    page.get_by_role("tab", name="File Browser").click()
    page.set_viewport_size(HALF_A_LAPTOP)
    expect(lab.notebook).to_have_css("width", as_opened)


def predict(lab, cell_id, pattern):
    exercise = lab.cell(cell_id).locator(".wordle-prediction")
    tiles = exercise.locator(".wordle-predicted")
    lab.cell(cell_id).scroll_into_view_if_needed()
    exercise.get_by_role("button", name="Am I right?").click()
    expect(exercise.locator("[data-wrong]")).to_have_count(5 - pattern.count("-"))
    expect(exercise.locator("details p")).to_be_hidden()
    for i, colour in enumerate(pattern):
        if colour != "-":
            tiles.nth(i).click(click_count="-yg".index(colour))
    fills = tiles.evaluate_all("all => all.map((tile) => getComputedStyle(tile).backgroundColor)")
    assert len(set(fills)) == len(set(zip(fills, pattern, strict=True))) == 3
    exercise.get_by_role("button", name="Am I right?").click()
    expect(exercise).to_contain_text("Yes, that's right")
    expect(exercise.locator("details p")).to_be_visible()

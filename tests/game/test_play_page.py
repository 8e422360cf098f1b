"""`wordle-lab play` in a browser."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.driver import double_click, serving
from tests.game.players import A_LABS_SPANISH, MISSES, NOON, NUMBER, WORD, Player, lab_with
from wordle_panel.modes import daily_word
from wordle_panel.solver import Solver
from wordle_panel.solver import review as solver_review
from wordle_panel.words import word_list

RECORD_MOTIONS = """() => {
  window.motions = new Set();
  document.addEventListener("animationstart", (event) => motions.add(event.animationName));
}"""


def test_the_daily_game_outlasts_a_reload_and_a_restart(page):
    page.clock.set_fixed_time(NOON)
    with serving("play") as url:
        player = Player(page).open(url)
        player.type("crane")  # with no click first
        player.expect_row(0, "gg-y-")
        page.reload()
        player.expect_row(0, "gg-y-")
    player.type(WORD)
    expect(player.message).to_contain_text("The game has stopped")
    with serving("play") as url:
        player.open(url).type(WORD)
        expect(player.message).to_have_text("You win! Solved in 2 guesses.")
        expect(player.caption).to_have_text(f"Daily {NUMBER} · Next in 12:00:00")
    with serving("play") as url:
        player.open(url).expect_figures(1, 100, 1, 1)
        player.new_game()
        player.expect_figures(0, 0, 0, 0)
        player.type("crane")
        expect(player.panel.locator(".wordle-key[data-state]")).to_have_count(5)
        page.reload()
        expect(player.tiles.first).to_have_text("c")
        expect(player.button("Unlimited")).to_have_attribute("aria-pressed", "true")
        player.button("Daily").click()
        player.expect_row(1, "ggggg")


@pytest.mark.parametrize(
    ("zone", "evening", "words", "countdown"),
    [
        ("America/New_York", "2026-03-07T23:59:59-05:00", ["while", "linen"], "23:00:00"),
        ("America/New_York", "2026-03-08T23:59:59-04:00", ["linen", "pilot"], "24:00:00"),
        ("Pacific/Auckland", "2026-06-01T23:59:59+12:00", ["proxy", "civil"], "24:00:00"),
    ],
)
def test_the_word_changes_at_the_players_midnight(browser, url, zone, evening, words, countdown):
    moment = datetime.fromisoformat(evening).timestamp()
    with browser.new_context(timezone_id=zone) as context:
        player = Player(context.new_page())
        player.page.clock.set_fixed_time(moment)
        player.open(url).type(words[0])
        expect(player.caption).to_contain_text("Next in 00:00:01")
        player.page.clock.set_fixed_time(moment + 1)
        expect(player.message).to_have_text("A new day, and a new word.")
        player.type(words[1])
        expect(player.caption).to_contain_text(f"Next in {countdown}")
        player.expect_figures(2, 100, 2, 2)


def test_hard_mode_high_contrast_and_the_share_grid(player, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.switch_on("Hard mode")
    player.switch_on("High contrast")
    player.type("crane", "plant")
    expect(player.message).to_have_text("1st letter must be C")
    expect(player.tiles.first).to_have_css("background-color", "rgb(245, 124, 47)")
    player.erase()
    player.type(WORD)
    for scheme, gray in [("light", "⬜"), ("dark", "⬛")]:
        page.emulate_media(color_scheme=scheme)
        page.reload()
        player.button("Share").click()
        expect(player.message).to_have_text("Copied. Paste it anywhere.")
        grid = f"Wordle Lab {NUMBER} 2/6*\n\n🟧🟧{gray}🟦{gray}\n🟧🟧🟧🟧🟧"
        assert page.evaluate("navigator.clipboard.readText()").splitlines() == grid.splitlines()


def test_hard_mode_is_locked_during_a_game(player):
    player.type("crane")
    switch = player.open_page("Settings").get_by_role("switch", name="Hard mode")
    expect(switch).to_be_disabled()
    switch.click(force=True)
    expect(switch).not_to_be_checked()
    expect(player.dialog).to_contain_text("only start with a new game")


def test_without_a_clipboard_the_grid_is_shown_selected(player, page):
    page.evaluate("delete Navigator.prototype.clipboard")
    player.type(WORD)
    box = player.open_page("Share").get_by_role("textbox")
    expect(box).to_be_focused()
    selected = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == f"Wordle Lab {NUMBER} 1/6\n\n🟩🟩🟩🟩🟩"
    player.expect_accessible()


def test_the_review_comes_after_the_game(player):
    player.type("tares")
    player.expect_row(0, "--y--")
    expect(player.button("Review")).to_be_hidden()
    player.type(WORD)
    review = player.open_page("Review")
    expect(review).to_contain_text("2,067 possible words")
    solver = Solver(word_list.common, word_list)
    first, last = solver_review(solver, [(w, solver.score(WORD, w)) for w in ("tares", WORD)])
    cells = [first.words_after, first.solver_choice.upper(), first.skill, first.luck]
    cells += ["Solved", last.solver_choice.upper(), last.skill, last.luck]
    expect(review.locator("tbody td")).to_have_text(list(map(str, cells)))


@pytest.mark.parametrize(
    ("preference", "expected"), [("no-preference", {"shake", "flip", "bounce"}), ("reduce", set())]
)
def test_motion_follows_the_players_preference(player, page, preference, expected):
    page.emulate_media(reduced_motion=preference)
    page.evaluate(RECORD_MOTIONS)
    player.type("cro")
    expect(player.message).to_have_text("Not enough letters")
    expect(player.panel.locator("[data-motion]")).to_have_count(0)
    player.type("wn")
    player.expect_row(0, "ggggg")
    expect(player.panel.locator("[data-motion]")).to_have_count(0)
    motions = {name.removeprefix("wordle-") for name in page.evaluate("[...motions]")}
    assert motions >= expected
    assert bool(motions) == bool(expected)


def test_colour_is_never_the_only_signal(player):
    player.type("crane")
    spoken = "C, correct. R, correct. A, not in the word. N, in another place. E, not in the word"
    expect(player.panel.locator(".wordle-unseen[aria-live]")).to_have_text(spoken)
    expect(player.tiles.nth(3)).to_have_accessible_name("N, in another place")
    expect(player.key("a")).to_have_accessible_name("A, not in the word")
    mark = "tile => getComputedStyle(tile, '::after').width"
    assert len({player.tiles.nth(i).evaluate(mark) for i in (0, 2, 3)}) == 3
    player.type("", "")
    expect(player.panel.locator(".wordle-unseen[aria-live]")).to_have_text("Not enough letters")


def test_everything_works_from_the_keyboard(player, page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press(*["Tab"] * 5, "Enter")
    expect(player.dialog).to_have_accessible_name("Settings")
    press("Tab", "Space")
    expect(player.caption).to_contain_text("Hard mode")
    expect(player.dialog.get_by_role("switch", name="Hard mode")).to_be_focused()
    press("x")
    player.close_page()
    expect(player.button("Settings")).to_be_focused()
    press("Tab", "Tab", "End", "ArrowDown", "Enter", "Home", "ArrowDown", "ArrowRight", "Space")
    expect(player.tiles).to_have_text(["l", "z", *[""] * 28])


@pytest.mark.parametrize(
    ("scheme", "contrast", "width", "height"),
    [
        ("light", False, 320, 568),
        ("dark", False, 390, 664),
        ("light", True, 300, 640),
        ("light", False, 667, 375),
        ("dark", True, 1366, 650),
    ],
)
def test_every_page_fits_and_is_accessible(player, page, tmp_path, scheme, contrast, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    paper = "rgb(20, 23, 29)" if scheme == "dark" else "rgb(255, 255, 255)"
    expect(page.locator("body")).to_have_css("background-color", paper)
    if contrast:
        player.switch_on("High contrast")
    player.type(*MISSES[:5], WORD if contrast else MISSES[5])
    for part in (
        player.button("Share"),
        player.key("enter"),
        player.tiles.first,
        player.tiles.last,
    ):
        expect(part).to_be_in_viewport(ratio=1)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [width, height]
    page.screenshot(path=tmp_path / "finished.png")
    player.expect_accessible()
    for name in ("Review", "Stats", "Settings", "How to play"):
        dialog = player.open_page(name)
        expect(dialog).not_to_contain_text("The solver is looking")
        assert dialog.evaluate("node => node.scrollWidth <= node.clientWidth")
        player.expect_accessible()
        player.close_page()


def test_a_labs_own_words_shape_the_board_and_the_keys(page, tmp_path):
    page.clock.set_fixed_time(NOON)
    page.set_viewport_size({"width": 300, "height": 568})
    with serving("play", "--lab", lab_with(A_LABS_SPANISH, tmp_path / "lab")) as url:
        player = Player(page)
        page.goto(url)
        expect(player.tiles).to_have_count(36)
        player.type("man'ana")
        expect(player.key("ñ")).to_have_attribute("data-state", re.compile("."))
        for letter in [*daily_word(NOON.date(), A_LABS_SPANISH), "enter"]:
            expect(player.key(letter)).to_be_in_viewport(ratio=1)
            player.key(letter).click()
        expect(player.message).to_have_text("You win! Solved in 2 guesses.")
        page.screenshot(path=tmp_path / "spanish.png", animations="disabled")
        expect(player.open_page("Review")).to_contain_text("20 possible words")


def test_a_game_is_given_up_only_when_the_player_agrees(player):
    player.button("Unlimited").click()
    player.type("tares")  # never a target
    player.open_page("New Game")
    player.button("Keep playing").click()
    player.button("Daily").click()
    player.button("New Game").click()
    expect(player.message).to_have_text("You still have this game to finish.")
    expect(player.tiles.first).to_have_text("t")
    player.open_page("New Game")
    player.button("Give up").dblclick()
    expect(player.message).to_contain_text("You gave up. The word was")
    expect(player.tiles).to_have_text([""] * 30)


def test_a_double_click_counts_once_except_on_a_letter(player):
    for name in ("How to play", "Stats", "Settings"):
        double_click(player.button(name))
        expect(player.dialog).to_be_visible()
        if name == "Settings":
            double_click(player.dialog.get_by_text("High contrast"))
            expect(player.dialog.get_by_role("switch", name="High contrast")).to_be_checked()
        double_click(player.button("Close"))
        expect(player.dialog).to_have_count(0)
    player.key("g").click()
    double_click(player.key("e"))
    for key in "se":
        player.key(key).click()
    double_click(player.key("enter"))
    expect(player.panel.locator(".wordle-row").first).to_have_text("geese")
    player.key("a").click()  # it waits behind any second Enter
    expect(player.tiles.nth(5)).to_have_text("a")
    expect(player.message).to_have_text("")


def test_the_answer_stays_in_view_after_a_double_click_on_share(player, page):
    page.context.grant_permissions(["clipboard-write"])
    player.type(*MISSES)
    player.button("Share").dblclick()
    said = f"Out of guesses. The word was {WORD.upper()}. Copied. Paste it anywhere."
    expect(player.message).to_have_text(said)


def test_forced_colours_hide_nothing(player, page, tmp_path):
    def background(part):
        return part.evaluate("node => getComputedStyle(node).backgroundColor")

    page.emulate_media(forced_colors="active", reduced_motion="reduce")
    player.type("crane", WORD)
    player.expect_row(1, "ggggg")
    expect(player.key("a")).to_have_css("text-decoration-line", "line-through")
    expect(player.key("z")).to_have_css("text-decoration-line", "none")
    assert background(player.button("Daily")) != background(player.button("Unlimited"))
    page.screenshot(path=tmp_path / "forced.png")
    bars = player.open_page("Stats").locator(".wordle-bar")
    assert len({background(part) for part in (bars.nth(0), bars.nth(1), player.dialog)}) == 3

"""Solves and plays the two labs that have a panel.py, on a server or on the site."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import solutions

GLIDER = [(13, 14), (14, 15), (15, 13), (15, 14), (15, 15)]


def start(lab):
    lab.run("setup")
    expect(lab.page.locator("#wordle-dock .wordle-own button").first).to_be_visible()


def press(lab, label):
    lab.page.locator(".wordle-own").get_by_role("button", name=label, exact=True).click()


def solve(lab, lab_id, *problems):
    for problem in problems:
        lab.edit(f"{problem}-answer", solutions(lab_id)[problem])
        lab.check(problem, "passed")
        lab.expect_chip(problem, "passed")


def expect_accessible(lab):
    """In both themes. The palette follows this attribute, which Jupyter's dark theme sets."""
    for is_light in ("false", "true"):
        lab.page.evaluate("light => document.body.dataset.jpThemeLight = light", is_light)
        found = Axe().run(lab.page, context=".wordle-panel").response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def expect_alive(lab, places):
    path = "".join(f"M{col * 10},{row * 10}h9v9h-9z" for row, col in places)
    expect(lab.page.locator(".life-world .life-alive")).to_have_attribute("d", path)


def expect_count(lab, row, col, count):
    text = f'.life-counts text[x="{col * 10 + 4.5}"][y="{row * 10 + 7.5}"]'
    expect(lab.page.locator(text)).to_have_text(str(count))


def play_life(lab):
    world, counter = lab.page.locator(".life-world"), lab.page.locator(".life-counter")
    start(lab)
    world.click()
    expect(lab.message).to_contain_text("write toggle (Problem 1)")
    expect(counter).to_contain_text("Alive ?")

    lab.run("p2-answer", "def population(grid):\n    print('counting')")
    expect(lab.panel).to_contain_text("Your population gave None")
    expect(lab.panel.locator("pre")).to_have_text("counting")
    lab.run("p2-answer", "def population(grid):\n    while True: pass")
    expect(lab.panel).to_contain_text("Your population didn't finish")

    solve(lab, "life", "p1", "p2", "p3", "p4", "p5", "p6")
    expect(lab.panel.locator(".life-rule td")).to_have_text(list("001100000000100000"))
    press(lab, "Clear")
    expect_alive(lab, [])
    world.click(position={"x": 15, "y": 15})
    for key in ("ArrowRight", "Space", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect_alive(lab, [(1, 1), (1, 2), (1, 3)])
    expect_count(lab, 0, 2, 3)
    lab.page.keyboard.press("Tab")  # Run
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Enter")
    expect_alive(lab, [(0, 2), (1, 2), (2, 2)])
    expect_accessible(lab)

    solve(lab, "life", "stretch")
    expect_count(lab, 29, 2, 1)  # across the edge
    press(lab, "Glider")
    press(lab, "Run")
    expect(counter).to_contain_text(re.compile(r"Generation \d\d"))
    press(lab, "Pause")
    press(lab, "Glider")
    expect_life_as_left(lab)


def expect_life_as_left(lab):
    expect_alive(lab, GLIDER)
    expect(lab.page.locator(".life-counter")).to_have_text("Generation 0Alive 5")
    lab.expect_chip("stretch", "passed")


def carry_on_with_life(lab):
    expect_life_as_left(lab)
    press(lab, "Step")
    expect(lab.page.locator(".life-counter")).to_contain_text("Generation 1")
    press(lab, "Glider")
    expect_life_as_left(lab)


def move(lab, *squares):
    for square in squares:
        lab.page.locator(".noughts-grid button").nth(square).click()


def expect_board(lab, picture):
    marks = enumerate(picture.replace(" ", ""))
    texts = [re.compile(f"^({n}|.* can win)$") if mark == "." else mark for n, mark in marks]
    expect(lab.page.locator(".noughts-grid button")).to_have_text(texts)


def play_tictactoe(lab):
    start(lab)
    move(lab, 0, 1, 2)
    expect_board(lab, "XXX ... ...")
    expect(lab.message).to_have_text("X to move.")
    solve(lab, "tictactoe", "p3")
    expect(lab.message).to_have_text("X wins!")

    solve(lab, "tictactoe", "p1", "p2", "p4", "p5")
    press(lab, "New Game")
    move(lab, 0, 4, 4)
    expect(lab.message).to_contain_text("Square 4 isn't free")
    for key in ("Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter"):
        lab.page.keyboard.press(key)
    expect_board(lab, "XX. .O. ...")
    expect(lab.page.locator(".noughts-chance")).to_have_text("X can win")
    expect_accessible(lab)

    solve(lab, "tictactoe", "p6")
    expect_board(lab, "XXO .O. ...")
    press(lab, "New Game")
    move(lab, 0, 8, 6, 3)  # a fork
    expect(lab.message).to_have_text("X wins!")
    solve(lab, "tictactoe", "stretch")
    press(lab, "New Game")
    move(lab, 0, 8, 7, 2, 3)
    expect_tictactoe_as_left(lab)


def expect_tictactoe_as_left(lab):
    expect_board(lab, "XOX XOO OXX")
    expect(lab.message).to_have_text("It's a draw.")
    lab.expect_chip("stretch", "passed")


def carry_on_with_tictactoe(lab):
    expect_tictactoe_as_left(lab)
    press(lab, "New Game")
    expect_board(lab, "... ... ...")
    move(lab, 0, 8, 7, 2, 3)
    expect_tictactoe_as_left(lab)


SITTINGS = {
    "life": (play_life, carry_on_with_life),
    "tictactoe": (play_tictactoe, carry_on_with_tictactoe),
}

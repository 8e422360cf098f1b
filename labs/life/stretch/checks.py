from grids import drawn, every_cell, scattered

title = "the Stretch"
examples = [(drawn("....", "....", "...#"), 0, 0)]
hints = [
    "On a grid of 30 rows, row 30 should mean row 0, and row -1 should mean row 29.",
    "`%` gives the remainder: `30 % 30` is 0, and `-1 % 30` is 29.",
]
small_cases = True


def cases():
    return [
        *every_cell(drawn("#...", "....", "....")),
        *every_cell(drawn("#.#", "..#", "##.", "..#")),
    ]


def secret_cases():
    return every_cell(scattered(4, 6))

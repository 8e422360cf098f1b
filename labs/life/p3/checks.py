from grids import drawn, every_cell, scattered

examples = [(drawn("#..", ".#.", ".##"), 1, 1), (drawn("#..", ".#.", ".##"), 0, 2)]
hints = [
    "The neighbours are in the rows from `row - 1` to `row + 1`, and likewise for the columns. "
    "`range` stops just before its second number.",
    "Two loops visit nine places. Skip the cell itself, and each place that is off the grid.",
]
small_cases = True


def cases():
    full, corners = drawn("####", "####", "####"), drawn("#..#", "....", "#..#")
    return [(drawn("...", "...", "..."), 1, 1), *every_cell(full), *every_cell(corners)]


def secret_cases():
    return every_cell(scattered(5, 4))

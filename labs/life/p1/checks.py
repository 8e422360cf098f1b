from grids import drawn, every_cell, scattered

examples = [([[0, 0], [0, 0]], 0, 1), ([[1, 1], [1, 0]], 1, 0)]
hints = [
    "`grid[row][col]` reads the cell, and `grid[row][col] = 1` changes it.",
    "There are two cases, so use `if` and `else`. Two `if`s in a row would switch it back again.",
]
afterword = "`grid[row][col] = 1 - grid[row][col]` does both cases in one line."
small_cases = True


def cases():
    return [([[0]], 0, 0), ([[1]], 0, 0), *every_cell(drawn("#..", ".##"))]


def secret_cases():
    return every_cell(scattered(4, 3))

from grids import drawn, scattered

examples = [([[0, 1], [1, 1]],), ([[0, 0, 0]],)]
hints = [
    "`for row in grid` gives one row at a time. Each row is a list too.",
    "Start a total at 0 above both loops. A live cell is a 1, so what can you add?",
]
afterword = "`sum(sum(row) for row in grid)` adds up each row, and then the rows."
small_cases = True


def cases():
    pictures = [["#"], ["."], ["#.#"], ["#", ".", "#"], ["##.", "..#"], ["...", "...", "..#"]]
    return [(drawn(*picture),) for picture in pictures]


def secret_cases():
    return [(scattered(rows, cols),) for rows, cols in [(3, 7), (8, 2), (9, 9)]]

examples = [([".#.", "..#", "###"],), (["..."],)]
hints = [
    "You need each cell's position, so loop over `range(len(pattern))`.",
    "A pair has round brackets of its own, so adding one takes two pairs: `append((row, col))`.",
]
afterword = "`for row, line in enumerate(pattern)` gives each position together with its row."
small_cases = True


def cases():
    return [(each,) for each in [["#"], [".#"], [".", "#"], ["#.#"], ["##", "##"], ["#", "..#"]]]


def secret_cases():
    return [([".##..", "", "#...#.#", ".##.."],), (["....#", "#"],)]

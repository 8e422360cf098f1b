examples = [(1, 2), (0, 2), (0, 3)]
hints = [
    "There are only two ways to be alive next time. What are they?",
    "`neighbours == 2 or 3` is always true. Each side of `or` needs a whole comparison.",
]
small_cases = True


def cases():
    return [(cell, neighbours) for neighbours in range(9) for cell in (0, 1)]

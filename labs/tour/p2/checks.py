examples = [{"input": ["120", "bun", "80", "done"]}]
hints = [
    "Ask once before the loop, and once more at the end of each pass.",
    "`input` gives a string. `int` turns it into a number that you can add.",
]


def cases():
    return [{"input": ["done"]}, {"input": ["5", "done"]}, {"input": ["", "7", "0", "done"]}]


def secret_cases():
    return [{"input": ["315", "two", "-4", "99", "1000", "done"]}]

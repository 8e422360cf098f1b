from boards import drawn, is_won, some_boards

examples = [(drawn("XXX OO. ..."),), (drawn("XO. ... ..."),)]
hints = [
    "`for a, b, c in LINES` gives the three square numbers of one line at a time.",
    "Three free squares are all alike too. And you know that nobody has won only after the loop.",
]
small_cases = True


def cases():
    return [(board,) for board in [*some_boards(30), *some_boards(120, is_won)]]


def secret_cases():
    return [(board,) for board in [*some_boards(10), *some_boards(20, is_won)]]

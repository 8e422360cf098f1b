from boards import drawn, is_won, some_boards, threats

examples = [(drawn("X.X .O. ..."), "X"), (drawn("X.X .O. ..."), "O")]
hints = [
    "Look at one line at a time. What must its three squares hold?",
    "A line can be won if it has two of the player's marks and a free square. Return that square's "
    "number on the board, not its place in the line.",
]
small_cases = True


def _some(count):
    def is_clear(board):
        return not is_won(board) and max(threats(board, "X"), threats(board, "O")) < 2

    return [(board, player) for board in some_boards(count, is_clear) for player in "XO"]


def cases():
    return _some(120)


def secret_cases():
    return _some(20)

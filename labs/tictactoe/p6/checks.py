from boards import drawn, is_won, some_boards, threats

examples = [(drawn("XX. OO. ..X"), "O"), (drawn("XX. .O. ..."), "O"), (drawn("X.. ... ..."), "O")]
hints = [
    "The square to block is the one where the other player would win.",
    "Square 0 counts as false in an `if`, so test a move with `is not None`.",
]
small_cases = True


def _some(count):
    def is_clear(board):
        is_open = " " in board and not is_won(board)
        return is_open and max(threats(board, "X"), threats(board, "O")) < 2

    return [(board, "XO"[board.count(" ") % 2 == 0]) for board in some_boards(count, is_clear)]


def cases():
    return _some(200)


def secret_cases():
    return _some(30)

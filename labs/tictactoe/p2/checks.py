from boards import drawn, is_won, some_boards

examples = [(drawn("... ... ..."),), (drawn("X.. .O. ..X"),)]
hints = [
    "The board is all that you need. How many marks of each kind are on it when X is to move?",
    '`board.count("X")` counts the X marks.',
]
small_cases = True


def _in_play(board):
    return " " in board and not is_won(board)


def cases():
    return [(board,) for board in [drawn("... .X. ..."), *some_boards(40, _in_play)]]


def secret_cases():
    return [(board,) for board in some_boards(20, _in_play)]

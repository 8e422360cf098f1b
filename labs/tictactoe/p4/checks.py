from boards import drawn, is_won, some_boards

examples = [(drawn("XOX XOO OXX"),), (drawn("XOX OXO OXX"),)]
hints = ['`" " in board` says whether any square is free. What else must be true for a draw?']
small_cases = True


def _is_drawn(board):
    return " " not in board and not is_won(board)


def cases():
    full = some_boards(30, lambda board: " " not in board)
    last_free = [drawn(".OX XOO OXX"), drawn("XOX XOO OX.")]
    return [(board,) for board in [*some_boards(20), *last_free, *some_boards(6, _is_drawn), *full]]


def secret_cases():
    return [(board,) for board in [*some_boards(10), *some_boards(16, _is_drawn)]]

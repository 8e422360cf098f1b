def worth_of_move(board, player, square):
    """1 if this move leads to a win, 0 if to a draw, and -1 if to a loss."""
    after = [*board[:square], player, *board[square + 1 :]]
    if winner(after):
        return 1
    other = "O" if player == "X" else "X"
    if winning_move(after, other) is not None:
        return -1
    threat = winning_move(after, player)
    replies = free_squares(after) if threat is None else [threat]  # a threat must be blocked
    return -max([worth_of_move(after, other, reply) for reply in replies], default=0)


def choose_move(board, player):
    """Take a win at once, or else the move that does best against any reply."""
    square = winning_move(board, player)
    if square is not None:
        return square
    return max(free_squares(board), key=lambda move: worth_of_move(board, player, move))

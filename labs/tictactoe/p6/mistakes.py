def overlooks_square_zero(board, player):
    """It never wins or blocks on square 0.

    In an `if`, the number 0 counts as false. How can you tell square 0 from `None`?
    """
    for mark in [player, "O" if player == "X" else "X"]:
        if winning_move(board, mark):
            return winning_move(board, mark)
    return next(square for square in FAVOURITES if board[square] == " ")

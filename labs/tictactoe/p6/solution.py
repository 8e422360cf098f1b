def choose_move(board, player):
    """Win if possible, or else block, or else take the best free square."""
    other = "O" if player == "X" else "X"
    for mark in [player, other]:
        square = winning_move(board, mark)
        if square is not None:
            return square
    for square in FAVOURITES:
        if board[square] == " ":
            return square
    return None  # the board is full

def whose_turn(board):
    """Say who moves next."""
    if board.count("X") == board.count("O"):
        return "X"
    return "O"

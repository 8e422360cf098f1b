def is_draw(board):
    """Say whether the game is over with no winner."""
    return " " not in board and winner(board) is None

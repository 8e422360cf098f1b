def free_squares(board):
    """List the numbers of the free squares."""
    free = []
    for square in range(9):
        if board[square] == " ":
            free.append(square)
    return free

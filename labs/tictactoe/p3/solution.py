def winner(board):
    """Find the player who has three in a row, if there is one."""
    for a, b, c in LINES:
        if board[a] != " " and board[a] == board[b] == board[c]:
            return board[a]
    return None

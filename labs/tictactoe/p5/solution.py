def winning_move(board, player):
    """Find the square that would give a player three in a row, if there is one."""
    for line in LINES:
        marks = [board[square] for square in line]
        if marks.count(player) == 2 and " " in marks:
            return line[marks.index(" ")]
    return None

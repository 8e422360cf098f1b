"""The names that students get."""

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
FAVOURITES = (4, 0, 2, 6, 8, 1, 3, 5, 7)  # the centre, the corners, the sides


def lost_game(opponent, moves):
    """Carry on from these moves in every way that X can, with `opponent` playing O.

    Returns the moves of a game that O loses, or in which O breaks the rules, or else None.
    """
    marks = dict(zip(moves, "XOXOXOXOX", strict=False))
    board = [marks.get(square, " ") for square in range(9)]
    rows = {"".join(board[square] for square in line) for line in LINES}
    if "XXX" in rows or len(marks) < len(moves) or not set(moves) <= set(range(9)):
        return moves
    if "OOO" in rows or len(moves) == 9:
        return None
    tries = [opponent(board, "O")] if len(moves) % 2 else sorted(set(range(9)) - set(moves))
    return next(filter(None, (lost_game(opponent, [*moves, each]) for each in tries)), None)

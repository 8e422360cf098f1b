"""Boards for the problems' cases."""

import random
from functools import cache


def drawn(picture):
    """A board from a picture such as "X.. .O. ..."."""
    return list(picture.replace(" ", "").replace(".", " "))


def _lines(board):
    return ["".join(board[square] for square in line) for line in LINES]


def is_won(board):
    return not {"XXX", "OOO"}.isdisjoint(_lines(board))


def threats(board, player):
    """How many lines lack only one of a player's marks."""
    return sum(line.count(player) == 2 and " " in line for line in _lines(board))


@cache
def _reachable():
    boards = [" " * 9]
    known = set(boards)
    for board in boards:
        mark = "XO"[board.count(" ") % 2 == 0]
        for square in range(9):
            after = board[:square] + mark + board[square + 1 :]
            if board[square] == " " and not is_won(board) and after not in known:
                known.add(after)
                boards.append(after)
    return boards


def some_boards(count, wanted=any):
    """Boards that a real game can reach, the emptiest first."""
    fitting = [board for board in _reachable() if wanted(board)]
    chosen = sorted(random.sample(range(len(fitting)), min(count, len(fitting))))
    return [list(fitting[position]) for position in chosen]

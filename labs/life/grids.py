"""Grids for the problems' cases."""

import random


def drawn(*rows):
    """A grid from a picture, with `#` for a live cell."""
    return [[int(mark == "#") for mark in row] for row in rows]


def scattered(rows, cols):
    return [[random.randint(0, 1) for _ in range(cols)] for _ in range(rows)]


def every_cell(grid):
    return [(grid, row, col) for row in range(len(grid)) for col in range(len(grid[0]))]

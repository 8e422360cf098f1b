def counts_the_cell_itself(grid, row, col):
    """It counts the cell as its own neighbour.

    Your loops visit nine places. Which of them is not a neighbour?
    """
    return solution(grid, row, col) + grid[row][col]


def looks_round_the_top_and_left(grid, row, col):
    """At the top and on the left, it counts cells from the far side.

    `grid[-1]` is the last row. Which test keeps a position from going below 0?
    """
    rows = [r for r in range(row - 1, row + 2) if r < len(grid)]
    cols = [c for c in range(col - 1, col + 2) if c < len(grid[0])]
    return sum(grid[r][c] for r in rows for c in cols) - grid[row][col]

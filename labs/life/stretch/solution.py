def count_neighbours(grid, row, col):
    """Count the live cells around one cell, on a grid whose edges are joined."""
    total = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if (r, c) != (row, col):
                total += grid[r % len(grid)][c % len(grid[0])]
    return total

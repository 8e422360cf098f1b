def toggle(grid, row, col):
    """Switch one cell between alive and dead."""
    if grid[row][col] == 1:
        grid[row][col] = 0
    else:
        grid[row][col] = 1

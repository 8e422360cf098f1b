def count_neighbours(grid, row, col):
    """Count the live cells around one cell."""
    total = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if is_inside and (r, c) != (row, col):
                total += grid[r][c]
    return total

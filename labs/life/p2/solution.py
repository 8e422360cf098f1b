def population(grid):
    """Count the live cells."""
    total = 0
    for row in grid:
        for cell in row:
            total += cell
    return total

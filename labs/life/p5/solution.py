def empty_grid(rows, cols):
    """Make a grid of dead cells."""
    grid = []
    for _ in range(rows):
        grid.append([0] * cols)
    return grid

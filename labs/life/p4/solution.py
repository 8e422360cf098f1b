def next_state(cell, neighbours):
    """Say whether a cell will be alive in the next generation."""
    if neighbours == 3:
        return 1
    if cell == 1 and neighbours == 2:
        return 1
    return 0

def live_cells(pattern):
    """List the positions of a pattern's live cells."""
    cells = []
    for row in range(len(pattern)):
        for col in range(len(pattern[row])):
            if pattern[row][col] == "#":
                cells.append((row, col))
    return cells

def shares(table):
    """Divide each row by its own total."""
    return table / table.sum(axis=1, keepdims=True)

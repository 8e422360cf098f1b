def batches(rolls, size):
    """Yield the number of rolls in each batch."""
    while rolls > 0:
        yield min(rolls, size)
        rolls -= size

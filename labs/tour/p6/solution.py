def loaves_ordered(path):
    """Add up the loaves in an order book."""
    total = 0
    with open(path) as book:
        for line in book:
            if line.strip():
                total += int(line.split()[1])
    return total

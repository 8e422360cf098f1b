def unpack(box):
    """Count the loaves in a box, and in all the boxes within it."""
    total = 0
    for item in box:
        if isinstance(item, list):
            total += unpack(item)
        else:
            total += item
    return total

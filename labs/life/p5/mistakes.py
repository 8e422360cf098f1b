def one_row_many_times(rows, cols):
    """All the rows are one and the same list.

    Repeating a list doesn't copy what is in it. How can you make a new row for each place?
    """
    return [[0] * cols] * rows

def divides_by_the_grand_total(table):
    """It divides by the total of the whole table.

    Each row should add up to 1. How do you get one total for each row?
    """
    return table / table.sum()

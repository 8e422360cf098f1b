def nothing_is_free():
    """Every loaf is paid for.

    How many of the loaves are free, and where does your formula leave them out?
    """
    bill = price * loaves

def sells_before_checking():
    """A refused sale still takes the loaves.

    Which should come first: the test, or the change to `count`?
    """

    def sell(self, n):
        self.count -= n
        if self.count < 0:
            raise ValueError

    Shelf.sell = sell

class Shelf:
    """The loaves that are for sale."""

    def __init__(self):
        self.count = 0

    def bake(self, n):
        self.count += n

    def sell(self, n):
        if n > self.count:
            raise ValueError("not enough loaves")
        self.count -= n

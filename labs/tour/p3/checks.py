examples = ["shelf = Shelf()\nshelf.bake(6)\nshelf.sell(2)\nshelf.count"]
hints = ["Keep the number in `self.count`, and give it its first value in `__init__`."]


def cases():
    return [
        "Shelf().count",
        """
        shelf = Shelf()
        shelf.bake(2)
        shelf.bake(3)
        shelf.count
        shelf.sell(5)
        shelf.count
        """,
        """
        shelf = Shelf()
        shelf.bake(1)
        shelf.sell(2)
        shelf.count
        """,
    ]


def secret_cases():
    return ["rye, corn = Shelf(), Shelf()\nrye.bake(40)\nrye.sell(17)\nrye.count, corn.count"]

examples = [(2, 3)]
hints = [
    "`[0] * 3` makes one row of three dead cells.",
    "Make the row inside the loop. If it is made only once, all the rows are the same list.",
]
afterword = "`[[0] * cols for _ in range(rows)]` builds it in one expression."


def cases():
    return [(1, 1), (1, 4), (3, 1), "grid = empty_grid(2, 2)\ngrid[0][0] = 1\ngrid"]


def secret_cases():
    return [(7, 5), "grid = empty_grid(4, 3)\ngrid[3][1] = 1\ngrid"]

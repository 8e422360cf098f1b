import numpy as np

examples = [(np.array([[1, 3], [2, 2]]),)]
hints = ["You need no loop: dividing one array by another works item by item."]


def cases():
    return [(np.array([[1, 1, 2], [5, 0, 5]]),), "shares(sales)"]


def secret_cases():
    return [(np.arange(1.0, 13.0).reshape(3, 4),)]

examples = [([2, [3, [4]], 1],)]
hints = ["When an item is a box, which function already knows how to count what is in it?"]
required = ["recursion"]


def cases():
    return [([],), ([5],), ([1, 2],), ([[7]],), ([[], [1, [2, [3]]], 4],)]


def secret_cases():
    return [([[[[9]], 8], [6, 0], 11],)]

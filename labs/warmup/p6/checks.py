examples = [(2, 30), (1, 75)]
hints = ["Deal with the nonsense first. `or` joins tests when any one of them is enough."]


def cases():
    return [(0, 5), (1, 0), (0, 0), (3, 59), (30, 1), (0, 60), (1, -1), (-1, 10), (-2, 90)]


def secret_cases():
    return [(7, 23), (12, 0), (4, 61), (-5, 20)]

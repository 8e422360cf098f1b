examples = [([2, 4],), ([1, 2, 2, 2],)]
hints = ["`sum(numbers)` adds them up, and `len(numbers)` counts them."]


def cases():
    return [([5],), ([1, 2],), ([1, 2, 4],), ([-3, 1],), ([0.1, 0.2, 0.3],), ([0, 0, 9, 1],)]


def secret_cases():
    return [([8, 3, 10],), ([-2.5, 4, 7, 11],), ([41],)]

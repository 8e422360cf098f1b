examples = [(3,), (0,)]
hints = ["`range(1, 4)` gives 1, 2 and 3. It stops just before its second number."]


def cases():
    return [(1,), (2,), (5,), (12,)]


def secret_cases():
    return [(4,), (9,), (17,)]

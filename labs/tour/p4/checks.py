examples = ["list(batches(25, 10))"]
hints = ["`yield` hands out one value, and the function carries on from there when asked again."]


def cases():
    return [
        "list(batches(1, 10))",
        "list(batches(0, 10))",
        "list(batches(20, 10))",
        "oven = batches(7, 4)\nnext(oven)\nnext(oven)",
    ]


def secret_cases():
    return ["list(batches(61, 12))", "list(batches(3, 1))"]

examples = [{"given": {"price": 2.0, "loaves": 6}, "steps": "bill"}]
hints = ["`loaves // 5` counts the free ones. How many does that leave to pay for?"]
hide_expected = True


def order(price, loaves):
    return {"given": {"price": price, "loaves": loaves}, "steps": "bill"}


def cases():
    return [order(3.0, 1), order(3.0, 4), order(3.0, 5), order(1.25, 14), order(2.5, 0)]


def secret_cases():
    return [order(4.75, 31), order(0.5, 100)]

examples = [(["tea", "milk", "tea"],), ([],)]
hints = [
    "There are two cases for each item: you have met it before, or you haven't.",
    "Start with an empty dictionary. Store 1 for a new item, and add 1 for any other.",
]
afterword = "`counts[item] = counts.get(item, 0) + 1` covers both cases in one line."


def cases():
    return [(["tea"],), (["tea", "jam"],), (["tea", "tea"],), (list("abracadabra"),), ([7, 1, 7],)]


def secret_cases():
    return [(["egg", "rice", "egg", "oil", "egg"],), (list("committee"),)]

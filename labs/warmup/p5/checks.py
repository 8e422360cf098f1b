examples = [(["tea"], "jam"), (["tea", "jam"], "tea")]
hints = ["`item in shopping` tells you whether it is there. You need no loop, and no `return`."]


def cases():
    return [([], "tea"), (["tea"], "tea"), (["jam", "tea"], "tea"), (["tea", "jam"], "eggs")]


def secret_cases():
    return [(["rice", "oil"], "salt"), (["rice", "oil", "salt"], "oil")]

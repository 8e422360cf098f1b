title = "the Extra"
examples = [("bread", "butter"), ("tea", "milk")]
hints = ["Go through the first word, and collect each letter that is in the second too."]
afterword = "`set(first) & set(second)` does it in one step: `&` keeps what two sets share."


def cases():
    return [("a", "a"), ("a", "b"), ("", "tea"), ("tea", "eat"), ("pepper", "apple")]


def secret_cases():
    return [("garden", "danger"), ("window", "shadow"), ("fox", "hen")]

from word_lists import all_listed, secret_lists, word_lists

shares = ["rankings"]
examples = [(all_listed(["geese", "slant", "sheep"]),), (all_listed(["jumpy", "heart", "earth"]),)]
large_case = (list(word_list),)
too_slow = (
    "The panel ranks thousands of words. If the letters are counted again for each word, that is "
    "thousands of times the work. Can you count them once, before you sort?"
)
hints = [
    "There are two jobs here: giving one word its score, and sorting. Can you do the first by "
    "hand for `sheep` in the first example?",
    "`sorted` takes a `key`: a function that turns an item into its score. A function defined "
    "inside yours can use the counts that you have already worked out.",
    "Count the letters once. Define a small function that adds up the counts of a word's distinct"
    " letters. Return the words sorted with that as the key, largest first.",
]
afterword = (
    "A short `key` function needs no name: `key=lambda word: sum(counts[ch] for ch in set(word))`."
)


def cases():
    return [(words,) for words in word_lists()]


def secret_cases():
    return [(words,) for words in secret_lists()]

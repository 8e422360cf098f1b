from word_lists import all_listed, secret_lists, word_lists

examples = [(all_listed(words),) for words in (["plant", "slant"], ["geese", "sheep"], [])]
hints = [
    "Keep a tally on paper for two words. What do you do when a letter is new, and what when it "
    "has a tally already?",
    "You need a loop inside a loop: words outside, letters inside. A set made from a word holds "
    "each of its letters once.",
    "Make an empty dictionary before the loops. For each distinct letter of each word, store its "
    "count so far plus one, taking zero if it has none. Return after both loops.",
]
afterword = (
    "`collections.Counter` is a dictionary made for tallies: `counts.update(set(word))` adds one "
    "for each different letter."
)


def cases():
    return [(words,) for words in word_lists()]


def secret_cases():
    return [(words,) for words in secret_lists()]

import random

from words import listed

hints = [
    "Every word has a position in `words`, counting from 0. If you had a random position, how "
    "would you get its word?",
    "`random.randrange(3)` draws a position in a list of three. What should take the place of the"
    " 3, so that it works for a list of any length?",
    "Import the module above the function. Inside it, let the module pick from the parameter (not"
    " from `word_list`), and hand the picked word back with `return`.",
]
afterword = (
    "`random.choice(words)` and `words[random.randrange(len(words))]` do the same. The second "
    "shows what happens inside: a position is drawn, and then looked up."
)


def cases():
    """Each list is drawn from many times, and judge.py looks at the draws together."""
    familiar = map(listed, ["plant", "crane", "pearl", "house", "abbey", "proud", "light"])
    few = list(dict.fromkeys([*familiar, *word_list[:7]]))[:7]
    spread = word_list[100::230] if len(word_list) > 4000 else word_list[:: len(word_list) // 20]
    lists = [
        (few[:3], 1200),
        (few[:2], 2400),
        (few[1:5], 2000),
        (few, 1400),
        (spread[:20], 600),
        ([listed("zebra")], 5),
        (word_list, 3520),
    ]
    return [case for words, draws in lists for case in [(list(words),)] * draws]


def secret_cases():
    rng = random.Random(1)
    return [case for size in (4, 6) for case in [(rng.sample(word_list, size),)] * 30]

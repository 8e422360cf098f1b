from scorers.cases import pairs as cases
from scorers.cases import secret_pairs as secret_cases
from words import listed

shares = ["scorers"]
small_cases = True
playable = True
title = "the Stretch"
examples = [
    (listed(target), listed(guess))
    for target, guess in [("batch", "abbey"), ("those", "geese"), ("apple", "panda")]
]
hints = [
    "Write the target on paper, and cross a letter out whenever a tile claims it. Try `those` and"
    " `geese`: which tile must get the one `e`?",
    "One trip through the word isn't enough, because a green late in the guess comes before a "
    "yellow early in it. Keep track of what has been claimed; `count_letter` can help.",
    "Start with a row of grays. In a first loop, mark the greens and record each one's letter as "
    "claimed. In a second loop, skip the greens, and make a tile yellow only if the target has "
    "more copies of its letter than are claimed so far. Record that claim too.",
]
afterword = (
    "`collections.Counter(target)` counts every letter at once. Take one off for each green, then"
    " one for each yellow, and a letter is spare while its count is above 0."
)

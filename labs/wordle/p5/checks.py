import random

from words import ALPHABET, LENGTH, listed, spelt

FIRST, LAST, WORD = word_list[0], word_list[-1], listed("plant")
NONSENSE = spelt("qwertzui"[:LENGTH])

examples = [(WORD,), (NONSENSE,), (WORD[:-1],)]
hints = [
    "The set-up cell gave you a name that holds every word that the game knows.",
    "In Problem 2 you asked whether a letter is in a string. The same operator works for an item "
    "and a tuple.",
    "One test is enough: is the guess among the game's words? A test is already `True` or "
    "`False`, so you can return it as it is.",
]
afterword = (
    "`in` searches a list from the start. For a long list that is asked about often, a `set` of "
    "the same items answers at once."
)


def quick_cases():
    """These go first, because a search of the list is slow to do for every word."""
    a, q, s, z = spelt("aqsz")
    guesses = [WORD, NONSENSE, FIRST, LAST, WORD[:-1], WORD + s, "", a, a * LENGTH, z * LENGTH]
    guesses += ["12345678"[:LENGTH], word_list[1], word_list[-2], f"{WORD} ", f" {WORD}"]
    guesses += [WORD * 2, FIRST + LAST]
    for i, word in enumerate([FIRST, LAST, *word_list[::150]]):
        place, letter = i % LENGTH, ALPHABET[i % len(ALPHABET)]
        guesses += [word[:place] + letter + word[place + 1 :], word[::-1], word[:-1] + q]
        guesses += [word[:-1], word[1:], word + s, letter + word]
    guesses += [word_list[i][2:] + word_list[i + 1][:2] for i in range(0, len(word_list) - 1, 400)]
    return [(guess,) for guess in dict.fromkeys([*guesses, *word_list[::30]])]


def cases():
    return list(dict.fromkeys([*quick_cases(), *((word,) for word in word_list)]))


def secret_cases():
    """Every word is a public case, so these are near misses."""
    rng = random.Random(1)
    for word in rng.choices(word_list, k=20):
        place = rng.randrange(LENGTH)
        yield (word[:place] + rng.choice(ALPHABET) + word[place + 1 :],)

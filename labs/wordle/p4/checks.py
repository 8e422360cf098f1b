import random
from itertools import combinations, product

from scorers.rules import real_rule
from words import ALPHABET, LENGTH, PLACES, listed, spelt

MOST_GUESSES = 6
E = spelt("e")

small_cases = True
hints = [
    "There are two jobs here: find every status that the letter has had, and then choose the best"
    " of them.",
    "`for guess, scored in guesses:` gives you one row at a time. Inside it, a second loop over "
    "the positions lets you pair each letter with its status.",
    "Collect in a list the status of every position whose letter is `ch`. After both loops, ask "
    "whether the best status is in that list, then the second best, then the third. If none is, "
    "the letter was never guessed.",
]
afterword = (
    "You can also keep only the best status so far, in one variable that starts as `None`, and "
    "replace it whenever you meet a better one."
)


def cases():
    rng = random.Random(0)
    games = [*real_games(rng), *made_up_games(rng)]
    return games + games[:60]  # a function that remembers earlier games answers these differently


def secret_cases():
    rng = random.Random(1)
    for length in [1, 2, 3, 4, 5, 6] * 4:
        rows = game(*rng.sample(word_list, length + 1))
        yield rows, rng.choice(rows[-1][0] if length % 3 else ALPHABET)


def game(target, *guesses):
    return [(listed(guess), real_rule(listed(target), listed(guess))) for guess in guesses]


def real_games(rng):
    yield [], spelt("a")
    for letter in spelt("acz"):
        yield game("plant", "crane"), letter
    yield game("plant", "table"), spelt("t")
    for guesses in (("crane", "about"), ("about", "crane"), ("crane", "house"), ("house", "crane")):
        yield game("plant", *guesses), spelt("a")
    yield game("those", "geese"), spelt("e")
    yield game("batch", "abbey"), spelt("b")
    for length, letter in product(range(1, MOST_GUESSES + 1), ALPHABET):
        yield game(*rng.sample(word_list, length + 1)), letter


def made_up_games(rng):
    """Every order of statuses for the letter e, across guesses and within one."""
    words = {}
    for word in word_list[::3]:
        words.setdefault(tuple(i for i, ch in enumerate(word) if ch == E), []).append(word)

    def row(statuses):
        made_up = spelt("".join("e" if i in statuses else "bcdfghjk"[i] for i in PLACES))
        scored = [statuses.get(i) or rng.choice(list(Status)) for i in PLACES]
        return rng.choice(words.get(tuple(statuses), [made_up])), scored

    def history(statuses):
        return [row({rng.randrange(LENGTH): each} if each else {}) for each in statuses], E

    for copies in (1, 2, 3):
        for places in combinations(PLACES, copies):
            for statuses in product(Status, repeat=copies):
                yield [row(dict(zip(places, statuses, strict=True)))], E
    for length in (2, 3, 4):
        yield from map(history, product((None, *Status), repeat=length))
    for length in (5, 6):
        for turn, (usual, best) in product(range(length), combinations((None, *Status), 2)):
            yield history(best if i == turn else usual for i in range(length))
    for first, second, third in product(Status, repeat=3):
        yield [row({1: first, 2: second}), row({LENGTH - 1: third})], E
        yield [row({0: first}), row({1: second, LENGTH - 1: third})], E


examples = [(game("plant", "crane", "about"), letter) for letter in spelt("atcz")]

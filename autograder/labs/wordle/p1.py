"""Problem 1: random_target."""

import itertools
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from autograder import common_mistakes as common
from autograder.labs.wordle.fairness import Fairness, counts, draw_cases, draws_by_list
from autograder.mistakes import Evidence, WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.faults import Fault
from wordle_panel.words import word_list
from wordle_solutions.random_target import random_target

Words = Sequence[str]
wrong = WrongPrograms()


def positions(seen: Evidence) -> list[tuple[int, list[int]]]:
    """For each list of several words, its size and the positions drawn; none if a value strays."""
    if seen.failure.shows_value:
        return []
    found = []
    for _, words, drawn in draws_by_list(seen.values):
        position = {word: i for i, word in enumerate(words)}
        if len(words) > 1:
            found.append((len(words), [position[word] for word in drawn]))
    return found


def first_list(seen: Evidence) -> tuple[Words, Sequence[Any]]:
    _, words, drawn = next(draws_by_list(seen.values))
    return words, drawn


def never_picks(seen: Evidence, position: int) -> bool:
    """Whether the first list's picks are all of its words but one."""
    words, drawn = first_list(seen)
    return set(map(repr, drawn)) == set(map(repr, words)) - {repr(words[position])}


def overshoots_short_lists(seen: Evidence) -> bool:
    _, drawn = first_list(seen)
    errors = sum(isinstance(value, Fault) for value in drawn)
    return seen.raised("IndexError") and errors > 0.45 * len(drawn)


def is_periodic(drawn: list[int]) -> bool:
    return any(drawn[period:] == drawn[:-period] for period in range(2, 40))


def has_uneven_totals(seen: Evidence) -> bool:
    return bool(positions(seen)) and any(
        count.is_unfair and "and then" not in count.what
        for _, words, drawn in draws_by_list(seen.values)
        for count in counts(words, drawn)
    )


def shuns_the_ends(seen: Evidence) -> bool:
    for size, drawn in positions(seen):
        if size == 7:
            times = Counter(drawn)
            ends, middle = (times[0], times[6]), [times[i] for i in range(1, 6)]
            return min(ends) > 0 and max(ends) < 0.75 * min(middle)
    return False


@wrong.mistake(
    "ignores-words",
    "It doesn't pick from the list that it is given",
    "The call hands your function a list of its own. Which name holds that list inside the "
    "function, and do you use it?",
    lambda seen: (
        isinstance(seen.got, str)
        and len(seen.got) == 5
        and seen.got.islower()
        and seen.failure.shows_value
    ),
)
def from_word_list(words: Words) -> object:
    return random.choice(word_list)


@wrong.mistake(
    "position-for-word",
    "It gives a position instead of a word",
    "You have a random number. How do you get the word that stands at that position?",
    lambda seen: type(seen.got) is int,
)
def position_only(words: Words) -> object:
    return random.randrange(len(words))


@wrong.mistake(
    "list-for-word",
    "It gives a list instead of a word",
    "The game needs one string. `choices` and `sample` give a list; how do you get a single item?",
    lambda seen: isinstance(seen.got, (list, tuple)),
)
def list_of_one(words: Words) -> object:
    return random.choices(words)


@wrong.mistake(
    "letter-for-word",
    "It gives a letter instead of a word",
    "Picking from a list gives a word, and picking from a word gives a letter. How many times "
    "do you pick?",
    lambda seen: isinstance(seen.got, str) and len(seen.got) == 1,
)
def picks_twice(words: Words) -> object:
    return random.choice(random.choice(words))


@wrong.mistake(
    "fixed-length",
    "It assumes how long the list is",
    "Lists of any length can arrive. How can your function find the length of this one?",
    overshoots_short_lists,
)
def as_long_as_word_list(words: Words) -> object:
    return words[random.randrange(len(word_list))]


@wrong.mistake(
    "random-past-the-end",
    "The random position can be one too large",
    "`randint(a, b)` can give `b` itself. What are the first and the last position of the list?",
    lambda seen: seen.raised("IndexError"),
)
def up_to_the_length(words: Words) -> object:
    return words[random.randint(0, len(words))]


@wrong.mistake(
    "never-last",
    "The last word is never picked",
    "What is the largest position that your code can draw? `randrange` and `range` already stop "
    "one short of their end.",
    lambda seen: never_picks(seen, -1) and max(Counter(first_list(seen)[1]).values()) < 720,
)
def stops_short(words: Words) -> object:
    return words[random.randrange(len(words) - 1)]


@wrong.mistake(
    "never-first",
    "The first word is never picked",
    "What is the smallest position that your code can draw, and what is the first word's?",
    lambda seen: never_picks(seen, 0),
)
def counts_from_one(words: Words) -> object:
    return words[random.randint(1, len(words) - 1)]


@wrong.mistake(
    "always-the-same",
    "It picks the same word every time",
    "Is a fresh random choice made on each call? A fixed position, a choice made only once, or "
    "`random.seed(...)` inside the function all give one word for ever.",
    lambda seen: bool(drawn := positions(seen)) and len(set(drawn[0][1])) == 1,
)
def reseeds(words: Words) -> object:
    random.seed(42)
    return random.choice(words)


@wrong.variant
def always_first(words: Words) -> object:
    return words[0]


turns = itertools.count()


@wrong.mistake(
    "fixed-cycle",
    "It goes round in a fixed order",
    "A player could predict the next word. Which module makes a choice that nobody can predict?",
    lambda seen: bool(drawn := positions(seen)) and is_periodic(drawn[0][1]),
)
def takes_turns(words: Words) -> object:
    return words[next(turns) % len(words)]


@wrong.mistake(
    "ends-less-likely",
    "The first and last words come up too rarely",
    "Rounding gives each end only half a share. Which function draws a whole number directly?",
    shuns_the_ends,
)
def rounds(words: Words) -> object:
    return words[round(random.random() * (len(words) - 1))]


@wrong.mistake(
    "uneven-chances",
    "Some words are likelier than others",
    "Can every position from the first to the last be drawn, and each in exactly one way?",
    has_uneven_totals,
)
def folds_a_larger_range(words: Words) -> object:
    return words[random.randrange(10_000) % len(words)]


@wrong.variant
def only_the_start(words: Words) -> object:
    return random.choice(words[:100])


last_pick = [""]


@wrong.mistake(
    "depends-on-last-pick",
    "Each pick depends on the ones before",
    "In a fair draw the same word sometimes comes twice in a row. Does your function remember "
    "anything between calls?",
    lambda seen: bool(positions(seen)),
)
def avoids_repeats(words: Words) -> object:
    last_pick[0] = random.choice([word for word in words if word != last_pick[0]] or words)
    return last_pick[0]


@wrong.shows(common.CHANGES_ARGUMENTS)
def shuffles_in_place(words: list[str]) -> object:
    random.shuffle(words)
    return words[0]


@wrong.shows(common.UNCALLED_FUNCTION)
def forgets_to_call(words: Words) -> object:
    return random.choice


@wrong.shows(common.WRONG_PARAMETERS)
def takes_nothing() -> object:
    return random.choice(word_list)


@wrong.shows(common.MISSING_IMPORT)
def never_imports(words: Words) -> object:
    return choice(words)  # type: ignore[name-defined]  # noqa: F821


PROBLEM = Problem(
    id="p1",
    title="Problem 1",
    points=1,
    solution=random_target,
    examples=[],
    hidden_cases=draw_cases,
    judged_by=lambda problem: Fairness(),
    hints=(
        "Python comes with a module for everything that involves chance. You have to import it.",
        "Run `import random` and then `help(random)` or `dir(random)` in a new cell. Look for a "
        "function that picks one item, or one that draws a whole number from a range.",
        "Import the module above the function. Inside it, let the module pick from the parameter "
        "(not from `word_list`), and hand the picked word back with `return`.",
    ),
    wrong=wrong,
)

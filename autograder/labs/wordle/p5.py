"""Problem 5: is_valid_guess."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from autograder import common_mistakes as common
from autograder.mistakes import Evidence, WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.words import WORD_LENGTH, word_list
from wordle_solutions.is_valid_guess import is_valid_guess

FIRST, LAST = word_list[0], word_list[-1]
wrong = WrongPrograms()


def near_misses_and_some_words() -> Iterator[Arguments]:
    guesses = ["plant", "qwert", FIRST, LAST, "plan", "plants", "", "a", "aaaaa", "zzzzz", "12345"]
    guesses += [word_list[1], word_list[-2], "plant ", " plant", "plantplant", FIRST + LAST]
    for i, word in enumerate([FIRST, LAST, *word_list[::150]]):
        place, letter = i % WORD_LENGTH, ascii_lowercase[i % 26]
        guesses += [word[:place] + letter + word[place + 1 :], word[::-1], word[:4] + "q"]
        guesses += [word[:4], word[1:], word + "s", letter + word]
    guesses += [word_list[i][2:] + word_list[i + 1][:2] for i in range(0, len(word_list) - 1, 400)]
    return ((guess,) for guess in dict.fromkeys([*guesses, *word_list[::30]]))


def near_misses_and_every_word() -> Iterable[Arguments]:
    return dict.fromkeys([*near_misses_and_some_words(), *((word,) for word in word_list)])


def wrongly(seen: Evidence, answer: bool) -> set[str]:
    """The guesses that wrongly got this answer; none if any other sort of answer was wrong."""
    if all(miss.got is answer for miss in seen.misses):
        return {miss.arguments[0] for miss in seen.misses}
    return set()


@wrong.shows(common.RETURN_IN_LOOP)
def first_word_decides(guess: str) -> object:
    return guess == FIRST


@wrong.mistake(
    "last-word-decides",
    "Only the last word of the list counts",
    "Once you have found the guess, can a later word undo that?",
)
def last_word_decides(guess: str) -> object:
    return guess == LAST


@wrong.mistake(
    "valid-inverted",
    "True and False are the wrong way round",
    "What should the function give for a word that is in the list?",
)
def inverted(guess: str) -> object:
    return guess not in word_list


@wrong.mistake(
    "nothing-is-valid",
    "Every guess is refused",
    "Even real words fail your test. The list holds lower-case strings: what exactly do you "
    "compare with what?",
)
def upper_case(guess: str) -> object:
    return guess.upper() in word_list


@wrong.mistake(
    "everything-is-valid",
    "Every guess is accepted",
    "Even nonsense passes your test. Can it ever be false, and does the loop's variable have a "
    "name of its own?",
)
def always_true(guess: str) -> object:
    return True


@wrong.mistake(
    "shape-not-membership",
    "Any five letters are accepted",
    "Five letters don't make a word. Where are the real words kept, and must the guess be there "
    "in every case?",
    lambda seen: {"qwert", "zzzzz"} <= wrongly(seen, True),
)
def five_long(guess: str) -> object:
    return len(guess) == WORD_LENGTH


@wrong.mistake(
    "part-of-a-word",
    "Part of a word is taken for the word",
    "Between two strings, `in` looks for a piece of text. Between a string and a list, it looks "
    "for a whole item. Do you compare the whole guess with whole words?",
    lambda seen: bool({"plan", "plants"} & wrongly(seen, True)),
)
def inside_any_word(guess: str) -> object:
    return guess in " ".join(word_list)


@wrong.variant
def first_five_letters(guess: str) -> object:
    return guess[:WORD_LENGTH] in word_list


@wrong.mistake(
    "misses-an-end",
    "The search misses an end of the list",
    "At which positions does your search start and stop? The first word is at 0, and the last "
    "one just before the length.",
    lambda seen: set() < wrongly(seen, False) <= {FIRST, LAST},
)
def all_but_the_last(guess: str) -> object:
    return guess in word_list and guess != LAST


@wrong.mistake(
    "misses-some-words",
    "Some real words are refused",
    "Every word of the list is valid, with no further condition. Can your search reach all of "
    "them?",
    lambda seen: bool(wrongly(seen, False)),
)
def no_repeated_letters(guess: str) -> object:
    return guess in word_list and len(set(guess)) == WORD_LENGTH


@wrong.mistake(
    "index-raises",
    "It fails on a word that isn't there",
    "`index` raises an error when it finds nothing. Which operator simply answers yes or no?",
    lambda seen: seen.raised("ValueError", "not in"),
)
def uses_index(guess: str) -> object:
    return word_list.index(guess) >= 0


@wrong.shows(common.ASKS_FOR_INPUT)
def asks(guess: str) -> object:
    return input("Your guess: ") in word_list


@wrong.shows(common.NO_RETURN)
def drops_the_answer(guess: str) -> None:
    is_valid_guess(guess)


PROBLEM = Problem(
    id="p5",
    title="Problem 5",
    points=1,
    solution=is_valid_guess,
    examples=[("plant",), ("qwert",), ("plan",)],
    hidden_cases=near_misses_and_every_word,
    hints=(
        "The set-up cell gave you a name that holds every word that the game knows.",
        "In Problem 2 you asked whether a letter is in a string. The same operator works for an "
        "item and a tuple.",
        "One test is enough: is the guess among the game's words? A test is already `True` or "
        "`False`, so you can return it as it is.",
    ),
    wrong=wrong,
    screening=near_misses_and_some_words,  # a search of the list is slow to do for every word
)

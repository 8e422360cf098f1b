"""The first Stretch: expected_information."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from autograder import common_mistakes as common
from autograder.judges import SameAs
from autograder.labs.solver.word_lists import word_lists
from autograder.mistakes import Program, WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.words import word_list
from wordle_solutions.expected_information import expected_information
from wordle_solutions.score_guess import score_guess
from wordle_solutions.score_guess_simple import score_guess as simple_score_guess

TOLERANCE = 1e-6
RHYMES = ["light", "might", "night", "sight"]

wrong = WrongPrograms()


def words_and_guesses() -> Iterator[Arguments]:
    """Even groups, uneven groups and a single one, for guesses in the list and outside it."""
    rng = random.Random(0)
    yield ["plant", "crane"], "plant"
    for size in (2, 3, 4, 1):
        for guess in ("light", "melon", "crane"):
            yield RHYMES[:size], guess
    yield ["abide", "dense", "older", "dream"], "speed"
    for words in filter(None, word_lists()):
        for guess in (words[0], rng.choice(word_list), rng.choice(["geese", "mamma", "label"])):
            yield words, guess


def is_close(value: Any, expected: float) -> bool:
    return type(value) in (int, float) and expected - TOLERANCE <= value <= expected + TOLERANCE


def mistake(mistake_id: str, title: str, question: str, *programs: Program) -> None:
    """Sums of decimals differ in their last digits, so here a program need only come close."""
    keep = wrong.mistake(
        mistake_id,
        title,
        question,
        lambda seen: any(
            all(is_close(got, program(*arguments)) for arguments, got, _ in seen.calls)
            for program in programs
        ),
    )
    for program in programs:
        keep(program)


def bits(chances: Sequence[float]) -> float:
    return -sum(chance * math.log2(chance) for chance in chances)


def chances_of(outcomes: Sequence[object]) -> list[float]:
    return [size / len(outcomes) for size in Counter(outcomes).values()]


def summing(total: Callable[[list[float]], float]) -> Program:
    """A program that finds the right groups, and makes this of their chances."""
    return lambda words, guess: total(
        chances_of([tuple(score_guess(word, guess)) for word in words])
    )


def grouping(outcome: Callable[[str, str], object]) -> Program:
    """A program that has the right formula, and groups the words by this."""
    return lambda words, guess: bits(chances_of([outcome(word, guess) for word in words]))


mistake(
    "negative-bits",
    "The sign is wrong",
    "The logarithm of a number below 1 is negative. Which number does the formula take it of?",
    summing(lambda chances: -bits(chances)),
)
mistake(
    "wrong-logarithm",
    "The logarithm has another base",
    "One bit is one halving. Which of the logarithms in `math` gives 1 for the number 2?",
    summing(lambda chances: bits(chances) * math.log(2)),
    summing(lambda chances: bits(chances) * math.log10(2)),
)
mistake(
    "groups-not-weighted",
    "Every group weighs the same",
    "The target is more likely to be in a large group. What should each group's bits be "
    "multiplied by?",
    summing(lambda chances: -sum(map(math.log2, chances))),
    summing(lambda chances: -sum(map(math.log2, chances)) / len(chances)),
    summing(lambda chances: math.log2(len(chances))),
)
mistake(
    "one-group-only",
    "Only one group is counted",
    "Every group adds its share. Do you add to the total, and return it after the loop?",
    summing(lambda chances: bits(chances[:1])),
    summing(lambda chances: bits(chances[-1:])),
)
mistake(
    "bits-rounded",
    "The answer is rounded",
    "Good guesses differ by tiny amounts. What happens if you return the number as it is?",
    *(summing(lambda chances, n=n: round(bits(chances), n)) for n in range(6)),  # type: ignore[misc]
)
mistake(
    "groups-by-word-as-guess",
    "The word and the guess have swapped roles",
    "Each of the words takes a turn as the target. Which of the two does `score_guess` take first?",
    grouping(lambda word, guess: tuple(score_guess(guess, word))),
)
mistake(
    "groups-too-coarse",
    "Different scorings end up in one group",
    "Two words share a group only if all five tiles match. Does your key keep all that "
    "`score_guess` says, in order?",
    grouping(lambda word, guess: frozenset(score_guess(word, guess))),
    grouping(lambda word, guess: tuple(sorted(score_guess(word, guess), key=str))),
    grouping(lambda word, guess: tuple(simple_score_guess(word, guess))),
)


@wrong.mistake(
    "list-as-key",
    "A list is used as a key",
    "Keys and the items of a set must never change, so they can't be lists. What is like a list, "
    "but can't change?",
    common.raises("TypeError", "unhashable type"),
)
def keys_are_lists(words: Sequence[str], guess: str) -> object:
    return bits(chances_of([score_guess(word, guess) for word in words]))


@wrong.shows(common.MISSING_KEY)
def adds_to_nothing(words: Sequence[str], guess: str) -> object:
    sizes: dict[object, int] = {}
    sizes[tuple(score_guess(words[0], guess))] += 1
    return sizes


PROBLEM = Problem(
    id="s6",
    title="Stretch 1",
    points=1,
    solution=expected_information,
    examples=[(RHYMES, "fight"), (RHYMES, "light"), (RHYMES, "melon")],
    hidden_cases=words_and_guesses,
    judged_by=lambda problem: SameAs(problem.cases, expected_information, agrees=is_close),
    hints=(
        "Sort the four words of the examples into groups by hand, for the guess `light`. What do "
        "you need to know about each group?",
        "This is a tally, as in Problem 2, but of scorings. A list can't be a dictionary's key, "
        "and a tuple can.",
        "First loop: tally the scoring that each word would give as the target. Second loop: turn "
        "each tally into a chance, and add that group's share to a total. Return the total.",
    ),
    wrong=wrong,
)

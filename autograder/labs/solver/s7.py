"""The second Stretch: rank_by_information."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from autograder import common_mistakes as common
from autograder.labs.solver.rankings import Scores, highest_first, wrong_rankings
from autograder.labs.solver.s6 import RHYMES
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.words import word_list
from wordle_solutions.expected_information import expected_information
from wordle_solutions.rank_by_information import rank_by_information
from wordle_solutions.score_guess import score_guess

CLEAR_GAP = 1e-3  # bits


def words_and_guesses() -> Iterator[Arguments]:
    rng = random.Random(0)
    yield RHYMES, ["crane", "light"]
    yield RHYMES, ["light", "melon", "crane"]
    yield RHYMES, ["light"]
    yield RHYMES, ["night", "sight", "light"]
    yield RHYMES, ["sight", "jumpy", "melon", "light", "abbey", "might"]
    yield RHYMES, []
    yield ["plant"], ["slant", "plant", "crane"]
    yield tuple(RHYMES), ("light", "melon")
    for size in (2, 3, 5, 8, 12, 20) * 3 + (60,):
        words = rng.sample(word_list, size)
        guesses = rng.sample([*words[:2], *rng.sample(word_list, 7)], 9)
        yield words, _without_close_calls(words, guesses)


def _without_close_calls(words: Sequence[str], guesses: Sequence[str]) -> list[str]:
    """Leave out guesses whose order could hang on how a right answer happens to add decimals."""
    bits = scores(words, guesses)
    kept: list[str] = []
    for guess in bits:
        rivals = [other for other in kept if abs(bits[other] - bits[guess]) < CLEAR_GAP]
        if all(_always_tie(words, guess, rival) for rival in rivals):
            kept.append(guess)
    return kept


def _always_tie(words: Sequence[str], *guesses: str) -> bool:
    """If all their groups have one size, guesses add up the very same numbers in any order."""
    groups = Counter((guess, *score_guess(word, guess)) for guess in guesses for word in words)
    return len(set(groups.values())) == 1


def scores(words: Sequence[str], guesses: Sequence[str]) -> Scores:
    return {guess: expected_information(words, guess) for guess in guesses}


wrong = wrong_rankings(scores)


@wrong.mistake(
    "ranks-the-words",
    "It ranks `words` instead of `guesses`",
    "One list holds the possible targets, and the other what you might play. Which is sorted?",
)
def words_for_guesses(words: Sequence[str], guesses: Sequence[str]) -> object:
    return rank_by_information(words, words)


@wrong.mistake(
    "measures-the-guesses",
    "It measures against `guesses` instead of `words`",
    "A guess is good if it tells the possible targets apart. Which list holds those?",
)
def guesses_for_words(words: Sequence[str], guesses: Sequence[str]) -> object:
    return highest_first(scores(guesses, guesses))


@wrong.variant
def guesses_for_words_rounded(words: Sequence[str], guesses: Sequence[str]) -> object:
    return rank_by_information(guesses, guesses)


@wrong.shows(common.CHANGES_ARGUMENTS)
def sorts_in_place(words: Sequence[str], guesses: list[str]) -> object:
    guesses[:] = rank_by_information(words, guesses)
    return guesses


PROBLEM = Problem(
    id="s7",
    title="Stretch 2",
    points=1,
    solution=rank_by_information,
    examples=[(RHYMES, ["fight", "light", "melon"]), (RHYMES, ["sight", "light"])],
    hidden_cases=words_and_guesses,
    hints=(
        "Which earlier problem had the same shape? What is different this time?",
        "A `key` function gets one item only, but the information depends on the words too. A "
        "function defined inside yours can see them.",
        "Define a small function that gives one guess's expected information about the words. "
        "Return the guesses sorted with that as the key, largest first.",
    ),
    wrong=wrong,
)

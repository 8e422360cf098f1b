"""Problem 5: filter_by_colours, which never loses the answer."""

from collections.abc import Sequence

from autograder.labs.solver import s4
from autograder.labs.solver.filters import filter_cases, turn, wrong_filters
from autograder.problem import Problem
from wordle_panel.status import CORRECT, Status
from wordle_solutions.filter_by_clues import filter_by_clues
from wordle_solutions.filter_by_colours import filter_by_colours
from wordle_solutions.score_guess import score_guess

wrong = wrong_filters(filter_by_colours)


@wrong.mistake(
    "word-as-guess",
    "The word and the guess have swapped roles",
    "You are asking what would happen if the word were the target. Which of the two does "
    "`score_guess` take first?",
)
def scores_the_word(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words if score_guess(guess, word) == scored]


@wrong.mistake(
    "still-reads-clues",
    "It still reads the tiles one by one",
    "That goes wrong when the guess repeats a letter. Which function that you were given knows "
    "the whole rule already?",
)
def clue_by_clue(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return filter_by_clues(words, guess, scored)


wrong.variant(s4.spares_repeated_letters)
wrong.variant(s4.skips_spare_grays)


@wrong.mistake(
    "colours-in-any-order",
    "The places of the colours are ignored",
    "Two scorings can have the same colours on different tiles. When are they really the same?",
)
def same_numbers(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    wanted = sorted(scored, key=str)
    return [word for word in words if sorted(score_guess(word, guess), key=str) == wanted]


@wrong.variant
def same_kinds(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words if set(score_guess(word, guess)) == set(scored)]


@wrong.mistake(
    "compares-some-tiles",
    "Only some of the tiles are compared",
    "A word fits only if all five colours match. Can you compare two whole lists at once?",
)
def any_tile(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words if any(_matches(word, guess, scored))]


@wrong.variant
def greens_only(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    greens = [i for i, status in enumerate(scored) if status is CORRECT]
    return [word for word in words if all(word[i] == guess[i] for i in greens)]


@wrong.variant
def last_tile(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words if _matches(word, guess, scored)[-1]]


def _matches(word: str, guess: str, scored: list[Status]) -> list[bool]:
    return [a is b for a, b in zip(score_guess(word, guess), scored, strict=True)]


PROBLEM = Problem(
    id="s5",
    title="Problem 5",
    points=2,
    solution=filter_by_colours,
    examples=[
        turn("speed", "abide", ["dense", "abide", "plant"]),
        turn("geese", "those", ["those", "these", "house"]),
    ],
    hidden_cases=filter_cases,
    hints=(
        "Suppose that one of the words is the target. What would the game have shown for this "
        "guess?",
        "You don't need any rule about colours: `score_guess` knows them all. Two lists are equal "
        "when all their items are.",
        "For each word, score the guess with that word as the target. Collect the word if the "
        "result is the scoring that you were given.",
    ),
    wrong=wrong,
)

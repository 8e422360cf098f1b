"""Problem 4: filter_by_clues, which reads each tile alone."""

from collections.abc import Callable, Sequence

from autograder import common_mistakes as common
from autograder.labs.solver.filters import filter_cases, turn, wrong_filters
from autograder.mistakes import Program
from autograder.problem import Problem
from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status
from wordle_solutions.filter_by_clues import filter_by_clues
from wordle_solutions.filter_by_colours import filter_by_colours

Clue = Callable[[bool, bool], bool]  # given: is the letter at this place? is it in the word?

RIGHT_CLUES: dict[Status, Clue] = {
    CORRECT: lambda here, anywhere: here,
    PRESENT: lambda here, anywhere: anywhere and not here,
    ABSENT: lambda here, anywhere: not anywhere,
}

wrong = wrong_filters(filter_by_clues)


def obeyed(
    word: str, guess: str, scored: list[Status], clues: dict[Status, Clue] = RIGHT_CLUES
) -> list[bool]:
    tiles = zip(word, guess, scored, strict=True)
    return [clues[status](letter == ch, ch in word) for letter, ch, status in tiles]


def misreading(status: Status, clue: Clue) -> Program:
    """A filter that has one colour's clue wrong."""
    clues = RIGHT_CLUES | {status: clue}
    return lambda words, guess, scored: [
        word for word in words if all(obeyed(word, guess, scored, clues))
    ]


def deciding_by(verdict: Callable[[list[bool]], bool]) -> Program:
    """A filter that reads each tile rightly, and draws the wrong conclusion from the five."""
    return lambda words, guess, scored: [
        word for word in words if verdict(obeyed(word, guess, scored))
    ]


wrong.mistake(
    "yellow-may-stay",
    "A yellow letter may stay in its place",
    "Yellow tells you two things. If the letter were at that very position, which colour would "
    "the tile have had?",
)(misreading(PRESENT, lambda here, anywhere: anywhere))

wrong.mistake(
    "yellow-not-required",
    "A word needn't have the yellow letter",
    "Yellow tells you two things. Besides where the letter isn't, what must be true of the word?",
)(misreading(PRESENT, lambda here, anywhere: not here))
wrong.variant(misreading(PRESENT, lambda here, anywhere: True))

wrong.mistake(
    "gray-only-here",
    "A gray letter is allowed elsewhere in the word",
    "In this problem, does gray speak of one position or of the whole word?",
)(misreading(ABSENT, lambda here, anywhere: not here))

wrong.mistake(
    "gray-ignored",
    "Gray tiles rule nothing out",
    "Most tiles are gray, and they are clues too. What do they say about the word?",
)(misreading(ABSENT, lambda here, anywhere: True))

wrong.mistake(
    "green-not-in-place",
    "A green letter needn't be in its place",
    "Which one letter of the word should a green tile be compared with?",
)(misreading(CORRECT, lambda here, anywhere: anywhere))
wrong.variant(misreading(CORRECT, lambda here, anywhere: True))

wrong.mistake(
    "one-clue-is-enough",
    "One clue is enough to keep a word",
    "A word must obey all five tiles. At what point in your loops do you know that it does?",
)(deciding_by(any))

wrong.mistake(
    "last-clue-decides",
    "Only the last tile decides",
    "Once a word has broken one clue, can a later tile make it good again?",
)(deciding_by(lambda tiles: tiles[-1]))

wrong.mistake(
    "skips-a-clue",
    "A tile at one end is never looked at",
    "Five tiles have the positions 0 to 4. Which of them does your loop visit?",
)(deciding_by(lambda tiles: all(tiles[:-1])))
wrong.variant(deciding_by(lambda tiles: all(tiles[1:])))

wrong.shows(common.RETURN_IN_LOOP)(deciding_by(lambda tiles: tiles[0]))


@wrong.mistake(
    "kept-once-per-clue",
    "A word is added once for each clue that it obeys",
    "Is the word added inside the loop over the tiles? When do you know that it obeys all five?",
)
def adds_in_the_inner_loop(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words for fits in obeyed(word, guess, scored) if fits]


@wrong.mistake(
    "ahead-of-the-clues",
    "It is cleverer than this problem asks",
    "You have seen the trouble with repeated letters coming. Keep that idea for Problem 5: what "
    "does the table here say about every gray tile?",
)
def spares_repeated_letters(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    return [word for word in words if all(obeyed(word, guess, _spare_grays(guess, scored)))]


def _spare_grays(guess: str, scored: list[Status]) -> list[Status]:
    coloured = {ch for ch, status in zip(guess, scored, strict=True) if status is not ABSENT}
    tiles = zip(guess, scored, strict=True)
    return [PRESENT if status is ABSENT and ch in coloured else status for ch, status in tiles]


@wrong.variant
def skips_spare_grays(words: Sequence[str], guess: str, scored: list[Status]) -> object:
    spared = _spare_grays(guess, scored)
    return [
        word
        for word in words
        if all(fits or spared[i] != scored[i] for i, fits in enumerate(obeyed(word, guess, spared)))
    ]


wrong.variant(filter_by_colours)

PROBLEM = Problem(
    id="s4",
    title="Problem 4",
    points=2,
    solution=filter_by_clues,
    examples=[
        turn("crane", "plant", ["slant", "plane", "stamp", "plant"]),
        turn("crane", "about", ["small", "about", "moist"]),
    ],
    hidden_cases=filter_cases,
    hints=(
        "Start with one word and one tile. For each colour, what would rule the word out?",
        "A helper function that says whether one word fits keeps the loops apart. It needs "
        "positions, to look at the word, the guess and the scoring together.",
        "In the helper, go through the five positions and answer no as soon as a tile's clue is "
        "broken. Answer yes after the loop. Then collect the words that the helper accepts.",
    ),
    wrong=wrong,
)

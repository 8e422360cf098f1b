"""When no word fits, finding the clues to blame."""

from collections.abc import Callable
from itertools import product
from string import ascii_lowercase

from wordle_panel.solver.clues import Clue, format_clue
from wordle_panel.solver.game import Game
from wordle_panel.status import ABSENT, History
from wordle_panel.words import WORD_LENGTH


def explain_no_fit(game: Game, history: History) -> str:
    """Tell clues that can't all be true from an answer that the word list lacks."""
    if is_possible(history):
        culprits = fewest_clues(history, lambda clues: bool(game.position(clues).targets))
        return (
            f"No word in the list fits {name(culprits)}. "
            "Check the colours. If they are right, the answer needs a longer word list."
        )
    culprits = fewest_clues(history, is_possible)
    if len(culprits) == 1:
        return f"No answer can give the clue {name(culprits)}. Check its colours."
    return f"The clues {name(culprits)} contradict each other. Check their letters and colours."


def is_possible(history: History) -> bool:
    """Whether any five letters, a word or not, would give these clues."""
    tiles = [tile for guess, scored in history for tile in zip(guess, scored, strict=True)]
    revealed = {letter for letter, status in tiles if status != ABSENT}
    if len(revealed) > WORD_LENGTH:
        return False
    unplayed = sorted(set(ascii_lowercase) - {letter for letter, _ in tiles})
    letters = revealed.union(unplayed[:1])  # one unplayed letter can stand for them all
    spellings = map("".join, product(letters, repeat=WORD_LENGTH))
    return bool(Game(spellings, (), hard=False).position(history).targets)


def fewest_clues(history: History, can_be_met: Callable[[History], bool]) -> list[Clue]:
    """Clues that can't be met together, but could be if any one of them were dropped."""
    culprits = list(history)
    for index in reversed(range(len(culprits))):
        others = culprits[:index] + culprits[index + 1 :]
        if not can_be_met(others):
            culprits = others
    return culprits


def name(clues: History) -> str:
    return " and ".join(map(format_clue, clues))

"""A finished game as text to paste anywhere. It shows the colours and none of the letters."""

from wordle_panel.game import Game
from wordle_panel.status import CORRECT, PRESENT, SQUARES
from wordle_panel.words import MAX_GUESSES

CONTRAST_SQUARES = {**SQUARES, CORRECT: "🟧", PRESENT: "🟦"}


def share_text(game: Game, name: str, *, hard: bool, contrast: bool) -> str:
    squares = CONTRAST_SQUARES if contrast else SQUARES
    score = len(game.guesses) if game.won else "X"
    heading = f"Wordle Lab {name} {score}/{MAX_GUESSES}{'*' if hard else ''}"
    rows = ["".join(squares[status] for status in scored) for _, scored in game.guesses]
    return "\n".join([heading, "", *rows])

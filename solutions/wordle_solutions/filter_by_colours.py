"""The solver lab's Problem 5."""

from collections.abc import Sequence

from wordle_panel.status import Status
from wordle_solutions.score_guess import score_guess


def filter_by_colours(words: Sequence[str], guess: str, scored: list[Status]) -> list[str]:
    """List the words that, as the target, would have given the guess these colours."""
    kept = []
    for word in words:
        if score_guess(word, guess) == scored:
            kept.append(word)
    return kept

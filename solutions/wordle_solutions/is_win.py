"""Problem 3."""

from wordle_panel.status import CORRECT, Scoring


def is_win(scored: Scoring) -> bool:
    """Say whether every letter is CORRECT."""
    for status in scored:
        if status != CORRECT:
            return False
    return True

"""Problem 5."""

from wordle_panel.words import word_list


def is_valid_guess(guess: str) -> bool:
    """Say whether the guess is one of the game's words."""
    return guess in word_list

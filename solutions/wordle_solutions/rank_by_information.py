"""The solver lab's second Stretch."""

from collections.abc import Sequence

from wordle_solutions.expected_information import expected_information


def rank_by_information(words: Sequence[str], guesses: Sequence[str]) -> list[str]:
    """Sort the guesses so that those which tell the most about the words come first."""

    def score(guess: str) -> float:
        # Rounding keeps a tiny error in the last digit from breaking a tie.
        return round(expected_information(words, guess), 9)

    return sorted(guesses, key=score, reverse=True)

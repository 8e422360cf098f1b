"""The solver lab's Problem 3."""

from collections.abc import Sequence

from wordle_solutions.letter_counts import letter_counts


def rank_by_frequency(words: Sequence[str]) -> list[str]:
    """Sort the words so that those with the commonest letters come first."""
    counts = letter_counts(words)  # once, not once for each word

    def score(word: str) -> int:
        total = 0
        for ch in set(word):
            total += counts[ch]
        return total

    return sorted(words, key=score, reverse=True)

"""The solver lab's Problem 2."""

from collections.abc import Sequence


def letter_counts(words: Sequence[str]) -> dict[str, int]:
    """Count, for each letter, how many of the words contain it."""
    counts: dict[str, int] = {}
    for word in words:
        for ch in sorted(set(word)):  # each letter once, however often the word has it
            counts[ch] = counts.get(ch, 0) + 1
    return counts

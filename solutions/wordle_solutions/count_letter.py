"""Problem 6."""


def count_letter(word: str, ch: str) -> int:
    """Count how often ch occurs in word."""
    count = 0
    for letter in word:
        if letter == ch:
            count += 1
    return count

"""The solver lab's Problem 4. It loses the answer on some repeated letters, on purpose."""

from collections.abc import Sequence

from wordle_panel.status import CORRECT, PRESENT, Scoring


def fits_clues(word: str, guess: str, scored: Scoring) -> bool:
    for i in range(len(guess)):
        ch = guess[i]
        if scored[i] == CORRECT:
            fits = word[i] == ch
        elif scored[i] == PRESENT:
            fits = ch in word and word[i] != ch
        else:
            fits = ch not in word
        if not fits:
            return False
    return True


def filter_by_clues(words: Sequence[str], guess: str, scored: Scoring) -> list[str]:
    """List the words that obey the clue of every tile."""
    kept = []
    for word in words:
        if fits_clues(word, guess, scored):
            kept.append(word)
    return kept

"""The Stretch: scoring as the real game does it."""

from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status
from wordle_solutions.count_letter import count_letter


def score_guess(target: str, guess: str) -> list[Status]:
    """Score a guess so that each letter of the target is claimed at most once."""
    scored = [ABSENT] * len(guess)
    claimed = ""

    # Greens claim their letters first.
    for i in range(len(guess)):
        if guess[i] == target[i]:
            scored[i] = CORRECT
            claimed += guess[i]

    # Then yellows, from left to right, while the target has that letter to spare.
    for i in range(len(guess)):
        ch = guess[i]
        if scored[i] != CORRECT and count_letter(claimed, ch) < count_letter(target, ch):
            scored[i] = PRESENT
            claimed += ch
    return scored

"""Problem 1."""

import random
from collections.abc import Sequence


def random_target(words: Sequence[str]) -> str:
    """Pick one of the words, each as likely as any other."""
    return random.choice(words)

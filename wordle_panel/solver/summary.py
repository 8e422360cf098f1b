"""How well a strategy did over many games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordle_panel.words import MAX_GUESSES


class Summary(NamedTuple):
    mean: float  # guesses per game, counting all the guesses of a lost game
    worst: int
    losses: int


def summarise(plays: Mapping[str, Sequence[str]]) -> Summary:
    """Sum up the guesses that were played for each target."""
    lengths = [len(guesses) for guesses in plays.values()]
    losses = sum(length > MAX_GUESSES for length in lengths)
    return Summary(sum(lengths) / len(lengths), max(lengths), losses)

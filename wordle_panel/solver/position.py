"""What a strategy is given, and what it gives back."""

from typing import NamedTuple

from wordle_panel.hard_mode import Rule
from wordle_panel.solver.groups import Group

SUGGESTION_COUNT = 5


class Position(NamedTuple):
    """All that matters about a game so far."""

    targets: Group  # those that fit the clues
    turns_left: int
    rules: frozenset[Rule]  # empty unless in hard mode


class Suggestion(NamedTuple):
    """A guess, and its score by the measure of the strategy that suggests it."""

    word: str
    score: float

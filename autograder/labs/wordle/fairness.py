"""The statistical test of `random_target`. docs/checker.md has the calculation."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Any

from autograder.judges import Failure
from wordle_panel.runtime.faults import Fault
from wordle_panel.runtime.requests import Arguments, Cases
from wordle_panel.words import word_list

FALSE_ALARM_PER_COUNT = 1e-9
REQUIRED_FULL_DRAWS = 40
OPTIONAL_FULL_DRAWS = 3480  # a function that shuffles 4,615 words at each call is spared these
LARGEST_LIST_FOR_PAIRS = 3
LARGEST_LIST_FOR_SINGLES = 20
EARLY_DRAWS = 120  # few enough that a repeat is rare
STRETCHES = 12

_SAMPLE = ["plant", "crane", "pearl", "house", "abbey", "proud", "light"]
DRAWS: list[tuple[Sequence[str], int]] = [
    (_SAMPLE[:3], 1200),
    (tuple(_SAMPLE[:2]), 2400),
    (tuple(_SAMPLE[1:5]), 2000),
    (tuple(_SAMPLE), 1400),
    (tuple(word_list[100::230]), 600),
    (["zebra"], 5),
    (word_list, REQUIRED_FULL_DRAWS + OPTIONAL_FULL_DRAWS),
]


@dataclass(frozen=True)
class Count:
    """How often something happened, where fairness says how often it should."""

    what: str
    hits: int
    trials: int
    chance: float
    only_too_many: bool = False

    @property
    def surprise(self) -> float:
        """By the Chernoff bound, a fair count strays this far with probability <= 2·e^-surprise."""
        share = self.hits / self.trials
        if not 0 < self.chance < 1 or (self.only_too_many and share <= self.chance):
            return 0.0
        outcomes = ((share, self.chance), (1 - share, 1 - self.chance))
        return self.trials * sum(seen * math.log(seen / fair) for seen, fair in outcomes if seen)

    @property
    def is_unfair(self) -> bool:
        return self.surprise > math.log(2 / FALSE_ALARM_PER_COUNT)


def draw_cases() -> list[Arguments]:
    return [case for words, draws in DRAWS for case in [(words,)] * draws]


def draws_by_list(values: Sequence[Any]) -> Iterator[tuple[int, Sequence[str], Sequence[Any]]]:
    """For each list: the index of its first call, its words, and what was drawn from it."""
    starts = accumulate((draws for _, draws in DRAWS), initial=0)
    for start, (words, draws) in zip(starts, DRAWS, strict=False):
        if drawn := values[start : start + draws]:
            yield start, words, drawn


def counts(words: Sequence[str], drawn: Sequence[str]) -> Iterator[Count]:
    """Everything that is tested about the draws from one list, the plainest first."""
    size, trials, times = len(words), len(drawn), Counter(drawn)
    if size <= LARGEST_LIST_FOR_SINGLES:
        for word in sorted(words, key=times.__getitem__):
            yield Count(f'picked "{word}"', times[word], trials, 1 / size)
    else:
        early = drawn[:EARLY_DRAWS]
        repeats, chance = len(early) - len(set(early)), len(early) / size
        yield Count("repeated an earlier word", repeats, len(early), chance, only_too_many=True)

    tallies = [times.get(word, 0) for word in words]
    for cut in sorted({size * i // STRETCHES for i in range(1, STRETCHES)} - {0}):
        yield Count(f"picked one of the first {cut} words", sum(tallies[:cut]), trials, cut / size)
    for step in (2, 3, 5):
        chosen = tallies[::step]
        what = f"picked a position divisible by {step}"
        yield Count(what, sum(chosen), trials, len(chosen) / size)

    if size <= LARGEST_LIST_FOR_PAIRS and trials > 1:
        pairs = Counter(zip(drawn[::2], drawn[1::2], strict=False))
        for first, second in product(words, repeat=2):
            what = f'picked "{first}" and then "{second}"'
            yield Count(what, pairs[first, second], trials // 2, 1 / size**2)


class Fairness:
    """Right if every value is one of the words, and no count is too far from its fair share."""

    expected: Sequence[Any] = ()
    optional = OPTIONAL_FULL_DRAWS

    def __init__(self) -> None:
        self.cases = Cases(draw_cases())

    def failure(self, values: Sequence[Any]) -> Failure | None:
        return self._stray_value(values) or self._unfair_count(values)

    def _stray_value(self, values: Sequence[Any]) -> Failure | None:
        for start, words, drawn in draws_by_list(values):
            if set(map(type, drawn)) == {str} and all(map(words.__contains__, set(drawn))):
                continue
            offset = next(i for i, value in enumerate(drawn) if value not in words)
            crashed = isinstance(drawn[offset], Fault)
            return Failure(start + offset, "" if crashed else "should give one of those words")
        return None

    def _unfair_count(self, values: Sequence[Any]) -> Failure | None:
        for start, words, drawn in draws_by_list(values):
            for count in counts(words, drawn):
                if count.is_unfair:
                    reason = (
                        f"{count.what} {count.hits:,} times in {count.trials:,} tries, where a "
                        f"fair pick would do so about {round(count.chance * count.trials):,} times"
                    )
                    return Failure(start, reason, shows_value=False)
        return None

    def credit(self, values: Sequence[Any]) -> float:
        return 0.0  # an unfair pick is not partly fair

"""A right answer gives one of the words, and no count is too far from its fair share."""

import math
from collections import Counter
from itertools import product, repeat
from typing import NamedTuple

optional_cases = 3480  # a function that shuffles the whole list at each call is spared these

FALSE_ALARM_PER_COUNT = 1e-9
LARGEST_LIST_FOR_PAIRS = 3
LARGEST_LIST_FOR_SINGLES = 20
EARLY_DRAWS = 120  # few enough that a repeat is rare
STRETCHES = 12


def judge(result, words):
    is_listed = result in (word_list if len(words) == len(word_list) else words)
    return is_listed or "should give one of those words"


def judge_repeats(results, words):
    for count in counts(words, results):
        if count.is_unfair:
            return (
                f"{count.what} {count.hits:,} times in {count.trials:,} tries, where a "
                f"fair pick would do so about {round(count.chance * count.trials):,} times"
            )
    return True


class Count(NamedTuple):
    """How often something happened, where fairness says how often it should."""

    what: str
    hits: int
    trials: int
    chance: float
    only_too_many: bool = False

    @property
    def surprise(self):
        """By the Chernoff bound, a fair count strays this far with probability <= 2·e^-surprise."""
        share = self.hits / self.trials
        if not 0 < self.chance < 1 or (self.only_too_many and share <= self.chance):
            return 0.0
        outcomes = ((share, self.chance), (1 - share, 1 - self.chance))
        return self.trials * sum(seen * math.log(seen / fair) for seen, fair in outcomes if seen)

    @property
    def is_unfair(self):
        return self.surprise > math.log(2 / FALSE_ALARM_PER_COUNT)


def counts(words, drawn):
    """Everything that is tested about the draws from one list, the plainest first."""
    size, trials, times = len(words), len(drawn), Counter(drawn)
    if size <= LARGEST_LIST_FOR_SINGLES:
        for word in sorted(words, key=times.__getitem__):
            yield Count(f'picked "{word}"', times[word], trials, 1 / size)
    else:
        early = drawn[:EARLY_DRAWS]
        repeats, chance = len(early) - len(set(early)), len(early) / size
        yield Count("repeated an earlier word", repeats, len(early), chance, only_too_many=True)

    tallies = list(map(times.get, words, repeat(0)))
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

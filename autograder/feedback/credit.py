"""The rule of partial credit. docs/checker.md has examples."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from autograder.feedback.comparing import Comparison, lines
from autograder.feedback.verdict import Verdict
from autograder.running.requests import Results
from autograder.values.codec import Codec

Credit = tuple[float, str]  # a share from 0 to 1, and the sentence that explains it
Parts = dict[object, Any]
ALL_OR_NOTHING = (0.0, "This problem has no single right answer, so it is all or nothing.")


def credit_for(verdict: Verdict) -> Credit:
    """Each item of a result counts, and giving an answer too often costs as much as missing it."""
    if (seen := verdict.seen) is None:
        return float(verdict.passed), ""
    if seen.judges:
        return ALL_OR_NOTHING
    share, reason = max(_by_parts(seen, key) for key in seen.keys)
    if share and (seen.results.overwritten or seen.changes_unasked):
        return share / 2, f"{reason} That is halved, because it changes a list that it shouldn't."
    return share, reason


def _by_parts(seen: Comparison, key: Results) -> Credit:
    codec = seen.lab.codec
    tally = _Tally(seen.results, key, codec, seen.same)
    floor = max(tally.best_constant, seen.round.floor)
    share = max(0.0, (tally.overlap - floor) / (1 - floor)) if floor < 1 else 0.0
    rival = "the earlier problem's rule" if floor == seen.round.floor else "a constant answer"
    return share, (
        f"{tally.right.total():,} of the {tally.wanted.total():,} parts of the results are right. "
        f"With every kind of answer weighing the same, it scores {tally.overlap:.0%}, where "
        f"{rival} scores {floor:.0%}. That is {share:.0%} of the way from there to a pass."
    )


def overlap(results: Results, key: Results, codec: Codec) -> float:
    return _Tally(results, key, codec, lambda got, expected: bool(got == expected)).overlap


class _Tally:
    """For each right value of a part: how often it is wanted, is given rightly, or wrongly."""

    def __init__(
        self, results: Results, key: Results, codec: Codec, same: Callable[[Any, Any], bool]
    ) -> None:
        self.wanted: Counter[str] = Counter()
        self.right: Counter[str] = Counter()
        self.stray: Counter[str] = Counter()
        self._surplus = 0
        for (got_text, expected_text), times in _outcome_pairs(results, key).items():
            got, expected = _parts(got_text, codec), _parts(expected_text, codec)
            self._surplus += times * len(got.keys() - expected.keys()) if got_text else 0
            for place, part in expected.items():
                self.wanted[repr(part)] += times
                if place in got and same(got[place], part):
                    self.right[repr(part)] += times
                elif place in got:
                    self.stray[repr(got[place])] += times

    @property
    def overlap(self) -> float:
        shares = [self.right[part] / (n + self.stray[part]) for part, n in self.wanted.items()]
        total = self.wanted.total()
        return sum(shares) / len(shares) * total / (total + self._surplus)

    @property
    def best_constant(self) -> float:
        return max(self.wanted.values()) / self.wanted.total() / len(self.wanted)


Outcome = tuple[str, ...]  # the encoded value, the encoded changed arguments, the printed lines


def _outcome_pairs(results: Results, key: Results) -> Counter[tuple[Outcome, Outcome]]:
    def outcomes(each: Results) -> Iterator[Outcome]:
        if not (key.printed or key.changed):
            yield from zip(each.texts)
        else:
            for i, text in enumerate(each.texts):
                changed = each.changed.get(i, "") if key.changed else ""
                yield text, changed, *(lines(each.printed, i) if key.printed else ())
        while each is results:
            yield ()  # a call that was never made

    return Counter(zip(outcomes(results), outcomes(key), strict=False))


def _parts(outcome: Outcome, codec: Codec) -> Parts:
    if not outcome:
        return {}
    value, changed, *printed = (*outcome, "") if len(outcome) == 1 else outcome
    parts: Parts = {("line", i): line for i, line in enumerate(printed)}
    for i, argument in enumerate(codec.decode(changed) if changed.startswith('{"tu') else ()):
        parts |= {(i, place): item for place, item in _items(argument).items()}
    # The None that a printing function returns is no part of its work.
    return parts if parts and value == "null" else parts | _items(codec.decode(value))


def _items(value: Any) -> Parts:
    if isinstance(value, (list, tuple)) and value:
        return dict(enumerate(value))
    if isinstance(value, (dict, set)) and value:
        return dict(value) if isinstance(value, dict) else {item: item for item in value}
    return {"whole": value}

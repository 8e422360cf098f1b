"""The rule of partial credit. docs/checker.md has examples."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from autograder.exercises.outcomes import Outcomes
from autograder.feedback.comparing import Comparison
from autograder.feedback.verdict import Verdict
from autograder.values.codec import NONE, Codec
from autograder.values.kinds import Equality, kind_of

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
    if share and (seen.outcomes.overwritten or seen.changes_unasked):
        return share / 2, f"{reason} That is halved, because it changes a list that it shouldn't."
    return share, reason


def _by_parts(seen: Comparison, key: Outcomes) -> Credit:
    codec = seen.lab.codec
    tally = _Tally(seen.outcomes, key, codec, seen.same, counts_none=not seen.problem.has_lines)
    if not tally.wanted:
        return ALL_OR_NOTHING
    floor = max(tally.best_constant, seen.round.floor)
    share = max(0.0, (tally.overlap - floor) / (1 - floor)) if floor < 1 else 0.0
    rival = "the earlier problem's rule" if floor == seen.round.floor else "a constant answer"
    return share, (
        f"{tally.right.total():,} of the {tally.wanted.total():,} parts of the results are right. "
        f"With every kind of answer weighing the same, it scores {tally.overlap:.0%}, where "
        f"{rival} scores {floor:.0%}. That is {share:.0%} of the way from there to a pass."
    )


def overlap(results: Outcomes, key: Outcomes, codec: Codec) -> float:
    return _Tally(results, key, codec, Equality().same).overlap


class _Tally:
    """For each right value of a part: how often it is wanted, is given rightly, or wrongly."""

    def __init__(
        self,
        results: Outcomes,
        key: Outcomes,
        codec: Codec,
        same: Callable[[Any, Any], bool],
        *,
        counts_none: bool = True,
    ) -> None:
        self.wanted: Counter[str] = Counter()
        self.right: Counter[str] = Counter()
        self.stray: Counter[str] = Counter()
        self._surplus = 0
        for (got_text, expected_text), times in _outcome_pairs(results, key).items():
            if not counts_none and expected_text in ((NONE,), (NONE, "")):
                continue  # such as `c = Counter()`, which only prepares for later steps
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


def _outcome_pairs(results: Outcomes, key: Outcomes) -> Counter[tuple[Outcome, Outcome]]:
    def outcomes(each: Outcomes) -> Iterator[Outcome]:
        if not (key.printed or key.changed):
            yield from zip(each.texts)
        else:
            for i, text in enumerate(each.texts):
                changed = each.changed.get(i, "") if key.changed else ""
                yield text, changed, *(each.lines(i) if key.printed else ())
        while each is results:
            yield ()  # a call that was never made

    return Counter(zip(outcomes(results), outcomes(key), strict=False))


def _parts(outcome: Outcome, codec: Codec) -> Parts:
    if not outcome:
        return {}
    value, changed, *printed = (*outcome, "") if len(outcome) == 1 else outcome
    parts: Parts = {("line", i): line for i, line in enumerate(printed)}
    arguments = codec.decode(changed) if changed else ()
    for i, argument in enumerate(arguments if type(arguments) is tuple else ()):
        parts |= {(i, place): item for place, item in _items(argument).items()}
    # The None that a printing function returns is no part of its work.
    return parts if parts and value == NONE else parts | _items(codec.decode(value))


def _items(value: Any) -> Parts:
    return kind_of(value).parts(value) or {"whole": value}

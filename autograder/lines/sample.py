"""The few cases that each draft is tried on. Outcomes are compared here, outside its process."""

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from autograder.exercises.case import Step
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem, Round
from autograder.feedback.comparing import Comparison
from autograder.values.codec import NONE
from autograder.values.raised import kind_raised

SAMPLE_SIZE = 12
FEWEST_CASES = 3
PLENTY_OF_CASES = 40
# How near an outcome is to being right. A draft that comes nearer is worth a second edit.
RIGHT, REARRANGED, RIGHT_TYPE, A_VALUE, NOTHING, AN_ERROR = 1.0, 0.6, 0.45, 0.3, 0.2, 0.0


class Place(NamedTuple):
    """Where a case is."""

    round: Round
    number: int  # among the round's cases
    steps: range


@dataclass(eq=False)
class Probe:
    """One case, as a round of its own."""

    lab: Lab
    problem: Problem
    round: Round
    steps: list[Step]
    _known: dict[str, float] = field(default_factory=dict)

    @classmethod
    def at(cls, lab: Lab, problem: Problem, place: Place) -> "Probe":
        round_, number, steps = place
        keys = [key.of_steps(steps) for key in round_.keys]
        alone = Round([(round_.cases[number][0], 1)], keys, {})
        return cls(lab, problem, alone, lab.steps(round_)[steps.start : steps.stop])

    def nearness(self, outcomes: Outcomes) -> float:
        if (key := repr(outcomes)) not in self._known:
            self._known[key] = self._nearness(outcomes)
        return self._known[key]

    def _nearness(self, outcomes: Outcomes) -> float:
        if len(outcomes.texts) < len(self.steps):
            return AN_ERROR
        seen = Comparison(self.lab, self.problem, self.round, outcomes)
        if not (seen.failure and seen.failure.shows_value):  # one call can't be judged for chance
            return RIGHT
        index = seen.failure.case
        text, (got, expected) = outcomes.texts[index], seen.outcome_at(index)
        if kind_raised(text):
            grade = AN_ERROR
        elif type(got) is not type(expected):
            grade = NOTHING if text == NONE else A_VALUE
        else:
            grade = REARRANGED if sorted(text) == sorted(seen.key.texts[index]) else RIGHT_TYPE
        return (index + grade) / len(self.steps)


def places_in(lab: Lab, round_: Round) -> Iterator[Place]:
    start = 0
    for number, (_, times) in enumerate(round_.cases):
        steps = lab.case_at(round_, start)
        yield Place(round_, number, steps)
        start += len(steps) * times


def place_of(lab: Lab, round_: Round, index: int) -> Place:
    """Of the case that has a step at this position."""
    return [each for each in places_in(lab, round_) if each.steps.start <= index][-1]


def first_places(lab: Lab, problem: Problem) -> list[Place]:
    """Those of the first different cases, which are the simplest."""
    places: dict[str, Place] = {}
    for round_ in problem.public_rounds:
        for each in islice(places_in(lab, round_), PLENTY_OF_CASES):
            places.setdefault(round_.cases[each.number][0], each)
    return list(places.values())


def evidence(places: Sequence[Place]) -> float:
    """Roughly how many halvings of the odds it takes for wrong code to pass these by luck."""
    answers = [json.dumps(vars(each.round.keys[0].of_steps(each.steps))) for each in places]
    blank = len(json.dumps(vars(Outcomes())))
    if len(places) >= PLENTY_OF_CASES:
        return float("inf")
    if len(places) < FEWEST_CASES or len(set(answers)) < 2:
        return 0
    if len(set(answers)) == 2:
        return len(answers)
    return sum(min(4, max(2, (len(each) - blank) / 2)) for each in answers)


def edge_calls(probes: Sequence[Probe]) -> list[Step]:
    """New calls in which a number is at one end of the list beside it, and within its usual range.

    Nobody knows their right values here. But if every case has a value, these should have one too.
    """
    calls = [step for probe in probes for step in probe.steps if isinstance(step, tuple)]
    if not all(has_values(probe.round.keys[0]) for probe in probes):
        return []
    edges: list[Step] = []
    for call in calls:
        ends = [a[end] for a in call if isinstance(a, list | tuple) and a for end in (0, -1)]
        for i in range(len(call)):
            usual = [each[i] for each in calls if each[i:] and type(each[i]) is int]
            fitting = [
                n for n in ends if type(n) is int and usual and min(usual) <= n <= max(usual)
            ]
            edges += [deepcopy((*call[:i], n, *call[i + 1 :])) for n in fitting]
    return edges


def has_values(outcomes: Outcomes) -> bool:
    return not any(text == NONE or kind_raised(text) for text in outcomes.texts)

"""A case is steps. A call is the commonest step, and is just the tuple of its arguments.

steps_of(("plant", "p"))                        one call
steps_of({"steps": ["c = Counter()", "c.n"]})   two statements
steps_of({"runs": True, "input": ["12"]})       the answer's cell, as a program
"""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Arguments = tuple[Any, ...]
RUN_THE_CELL = ""


@dataclass(frozen=True, eq=False)
class Scene:
    """What one case's statements start with."""

    typed: Sequence[str] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str | bytes] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Line:
    """A step that isn't a bare call."""

    code: str  # one statement, or RUN_THE_CELL
    scene: Scene
    number: int  # of the steps before it in its case
    is_last: bool


Step = Arguments | Line


def steps_of(case: Arguments | Mapping[str, Any]) -> list[Step]:
    if isinstance(case, tuple):
        return [case]
    scene = Scene(case.get("input", ()), case.get("given", {}), case.get("files", {}))
    codes = [RUN_THE_CELL] * case.get("runs", False) + case.get("steps", [])
    return [Line(code, scene, n, n == len(codes) - 1) for n, code in enumerate(codes)]


def arguments_of(step: Step) -> Arguments:
    return step if isinstance(step, tuple) else ()


@dataclass(frozen=True)
class Cases:
    """The steps of many cases, packed once so that they can be sent often."""

    packed: bytes
    count: int
    watched: frozenset[int]  # the calls after which we look whether the arguments have changed

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Cases":
        """Of many calls in a row on the very same tuple, the first and the last are watched."""
        padded = [None, *steps, None]
        ends = [i for i, step in enumerate(steps) if not (padded[i] is step is padded[i + 2])]
        watched = frozenset(i for i in ends if can_change(steps[i]))
        return cls(pickle.dumps(list(steps)), len(steps), watched)


def can_change(step: Step) -> bool:
    try:
        hash(step)
    except TypeError:
        return True
    return False

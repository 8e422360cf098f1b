"""What can be asked of a student's code, and the results that come back."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from autograder.values.faults import TIMEOUT

SECONDS_PER_CALL = 1.0
SECONDS_PER_PROBLEM = 20.0
SECONDS_PER_NOTEBOOK = 60.0
PRINTED_PER_CALL = 600  # characters that are kept, where printing isn't what is tested
CUT_MARK = "\n… (the rest is cut)"

Arguments = tuple[Any, ...]
Message = dict[str, Any]
Files = Mapping[str, bytes | None]  # by path from the notebook's folder; None if past the limits


class Snippet(NamedTuple):
    """One top-level statement, and the cell around it."""

    cell_source: str
    first_line: int
    text: str
    stub_of: str = ""  # the function that it defines with an empty body, if it does
    is_output: bool = False  # the expression that ends a cell


@dataclass(frozen=True)
class Cases:
    """The arguments of many calls, packed once so that they can be sent often."""

    packed: bytes
    count: int
    watched: frozenset[int]  # the calls after which we look whether the arguments have changed

    @classmethod
    def of(cls, cases: Sequence[Arguments]) -> "Cases":
        """Of many calls in a row on the very same tuple, the first and the last are watched."""
        padded = [None, *cases, None]
        ends = [i for i, case in enumerate(cases) if not (padded[i] is case is padded[i + 2])]
        watched = frozenset(i for i in ends if can_change(cases[i]))
        return cls(pickle.dumps(list(cases)), len(cases), watched)


def can_change(arguments: Arguments) -> bool:
    try:
        hash(arguments)
    except TypeError:
        return True
    return False


@dataclass(frozen=True)
class Store:
    """Write files into the scratch folder. The one value lists those that couldn't be written."""

    files: Mapping[str, bytes]
    count = 1
    seconds_in_all = SECONDS_PER_NOTEBOOK

    def seconds_for(self, index: int) -> float:
        return self.seconds_in_all


@dataclass(frozen=True)
class Load:
    """Run statements. Each one's value lists the lab's functions that it defined."""

    snippets: Sequence[Snippet]
    seconds_each: Sequence[float]
    shielded: frozenset[str] | None = None  # see Workspace.shield
    seconds_in_all: float = SECONDS_PER_NOTEBOOK

    @property
    def count(self) -> int:
        return len(self.snippets)

    def seconds_for(self, index: int) -> float:
        return self.seconds_each[min(index, self.count - 1)]


@dataclass(frozen=True)
class Call:
    """Call a function once for each case."""

    name: str
    cases: Cases
    seconds: float = SECONDS_PER_CALL
    seconds_in_all: float = SECONDS_PER_PROBLEM
    seed: int | None = None  # makes `random` repeatable for these calls alone
    optional: int = 0  # so many of the last cases are dropped if the function is slow
    most_printed: int = PRINTED_PER_CALL
    stepped: bool = False  # the last call's value is the record of each line that it ran
    secret: bool = False  # some of the cases are

    @property
    def count(self) -> int:
        return self.cases.count

    def seconds_for(self, index: int) -> float:
        return self.seconds


Request = Store | Load | Call


@dataclass
class Results:
    """An encoded value or Fault for each call, up to the first call that had to be stopped."""

    texts: list[str] = field(default_factory=list)
    printed: dict[int, str] = field(default_factory=dict)
    changed: dict[int, str] = field(default_factory=dict)  # arguments as the call left them
    overwritten: bool = False  # a call changed the list that the one before it had returned
    exact: bool = True  # False if the last Fault may belong to a later call

    @classmethod
    def of(cls, message: Message) -> "Results":
        results = cls()
        results.absorb(message)
        return results

    def absorb(self, message: Message) -> None:
        """Add a progress message. It comes from the student's process, so trust nothing."""
        self.texts += message["texts"]
        for own, sent in (self.printed, message["printed"]), (self.changed, message["changed"]):
            own.update(zip(map(int, sent), map(str, sent.values()), strict=True))
        self.overwritten |= bool(message["overwritten"])

    def after(self, earlier: "Results", count: int) -> "Results":
        """These results, preceded by the first `count` of some earlier ones."""

        def joined(first: dict[int, str], second: dict[int, str]) -> dict[int, str]:
            kept = {index: text for index, text in first.items() if index < count}
            return kept | {count + index: text for index, text in second.items()}

        return replace(
            self,
            texts=earlier.texts[:count] + self.texts,
            printed=joined(earlier.printed, self.printed),
            changed=joined(earlier.changed, self.changed),
        )

    def ends_in(self, kind: str = "") -> bool:
        """Whether the last result is a Fault: of this kind, if one is given."""
        return bool(self.texts) and self.texts[-1].startswith(f'{{"fault": ["{kind}')

    @property
    def timed_out(self) -> bool:
        return self.ends_in(f'{TIMEOUT}"')


class Runner(Protocol):
    """A way to reach a student's code."""

    alive: bool

    def run(self, request: Request) -> Results: ...

    def close(self) -> None: ...

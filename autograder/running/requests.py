"""What can be asked of a student's code. Each request is answered with Outcomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from autograder.exercises.case import Cases
from autograder.exercises.outcomes import Outcomes

SEED = 5  # so that code which uses `random` gets the same verdict every time
SECONDS_PER_CALL = 1.0
SECONDS_PER_PROBLEM = 20.0
SECONDS_PER_NOTEBOOK = 60.0
PRINTED_PER_CALL = 600  # characters that are kept, where printing isn't what is tested
MOST_PRINTED = 20_000  # and where it is

Files = Mapping[str, bytes | None]  # by path from the notebook's folder; None if past the limits


class Snippet(NamedTuple):
    """One top-level statement, and the cell around it."""

    cell_source: str
    first_line: int
    text: str
    stub_of: str = ""  # the function that it defines with an empty body, if it does
    is_output: bool = False  # the expression that ends a cell
    sets: frozenset[str] = frozenset()  # the names that it plainly sets, as `price = 50` does
    program_uses: frozenset[str] | None = None  # if it marks the start of a program: its names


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
    """Run the steps of some cases."""

    name: str  # of the function that the calls among them are to
    cases: Cases
    seconds: float = SECONDS_PER_CALL
    seconds_in_all: float = SECONDS_PER_PROBLEM
    seed: int | None = None  # makes `random` repeatable for these calls alone
    optional: int = 0  # so many of the last cases are dropped if the function is slow
    most_printed: int = PRINTED_PER_CALL
    stepped: int = 0  # so many of the last steps give one value: the record of each line run
    cell: tuple[Snippet, ...] = ()  # the answer's, for the cases that run it as a program
    secret: bool = False  # some of the cases are
    # Versions of the answer, each run on all the cases. Each gives one value: a report of that.
    variants: tuple[tuple[Snippet, ...], ...] = ()

    @property
    def count(self) -> int:
        return len(self.variants) or self.cases.count

    def seconds_for(self, index: int) -> float:
        return self.seconds


Request = Store | Load | Call


class Runner(Protocol):
    """A way to reach a student's code."""

    alive: bool

    def run(self, request: Request) -> Outcomes: ...

    def close(self) -> None: ...

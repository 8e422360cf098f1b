"""What can be asked of a student's code, and the results that come back."""

import json
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from wordle_panel.runtime.faults import TIMEOUT, Fault
from wordle_panel.runtime.values import decode

SECONDS_PER_CALL = 1.0
SECONDS_PER_REQUEST = 20.0
FAULT_MARK = "!"

Arguments = tuple[Any, ...]
Message = dict[str, Any]


class Snippet(NamedTuple):
    """One top-level statement, and the cell around it."""

    cell_source: str
    first_line: int
    text: str


class Cases:
    """The arguments of many calls, packed once so that they can be sent often."""

    def __init__(self, arguments: Iterable[Arguments]) -> None:
        self.arguments = list(arguments)
        distinct = {id(case): case for case in self.arguments}
        mutable = {key for key, case in distinct.items() if _can_change(case)}
        self.watched = frozenset(i for i, case in enumerate(self.arguments) if id(case) in mutable)
        self.packed = pickle.dumps(self.arguments)


def _can_change(arguments: Arguments) -> bool:
    try:
        hash(arguments)
    except TypeError:
        return True
    return False


@dataclass(frozen=True)
class Load:
    """Run statements. Each one's value lists the watched names that it bound to a function."""

    snippets: tuple[Snippet, ...]
    called_names: frozenset[str]
    seconds: float = SECONDS_PER_CALL


@dataclass(frozen=True)
class Call:
    """Call a function once for each case."""

    name: str
    packed: bytes
    count: int
    watched: frozenset[int]  # the cases whose arguments a function could change
    seconds: float = SECONDS_PER_CALL
    seed: int | None = None  # makes `random` repeatable for these calls alone
    optional: int = 0  # so many of the last cases are dropped if the function is slow
    tiny: bool = False  # no case gives a function any cause to be slow

    @classmethod
    def of(cls, name: str, cases: Cases, **options: Any) -> "Call":
        return cls(name, cases.packed, len(cases.arguments), cases.watched, **options)


@dataclass(frozen=True)
class Trace:
    """Make one call. Its value is the record of each line that ran."""

    name: str
    arguments: Arguments
    seconds: float = SECONDS_PER_CALL
    seed: int | None = None


Request = Load | Call | Trace


@dataclass
class Results:
    """One value or Fault for each call, up to the first call that had to be stopped."""

    values: list[Any] = field(default_factory=list)
    printed: dict[int, str] = field(default_factory=dict)
    changed: dict[int, Any] = field(default_factory=dict)  # arguments as the call left them
    overwritten: bool = False  # a call changed the list that the one before it had returned
    exact: bool = True  # False if the last Fault may belong to a later call

    @property
    def timed_out(self) -> bool:
        return any(isinstance(last, Fault) and last.kind == TIMEOUT for last in self.values[-1:])

    def absorb(self, message: Message) -> None:
        """Add a progress message. It comes from the student's process, so trust nothing."""
        texts = message["values"]
        decoded = {text: _read_value(text) for text in set(texts)}
        self.values += map(decoded.__getitem__, texts)
        self.printed |= {int(i): str(text) for i, text in message["printed"].items()}
        self.changed |= {int(i): decode(text) for i, text in message["changed"].items()}
        self.overwritten |= bool(message["overwritten"])


def _read_value(text: str) -> Any:
    if not text.startswith(FAULT_MARK):
        return decode(text)
    kind, message, line, code, function = json.loads(text[1:])
    return Fault(str(kind)[:80], str(message)[:300], int(line), str(code)[:300], str(function)[:80])


class Runner(Protocol):
    """A way to reach a student's code."""

    alive: bool

    def run(self, request: Request) -> Results: ...

    def close(self) -> None: ...

"""The plain record that the checker returns, and that every renderer reads."""

from dataclasses import dataclass
from typing import Any, Literal

from autograder.mistakes import Mistake
from wordle_panel.runtime.faults import Fault
from wordle_panel.runtime.requests import Arguments

VerdictStatus = Literal["passed", "failed", "error", "timeout", "missing"]


@dataclass(frozen=True)
class Diagnosis:
    """A recognised mistake, in words."""

    id: str
    title: str
    question: str

    @classmethod
    def of(cls, mistake: Mistake) -> "Diagnosis":
        return cls(mistake.id, mistake.title, mistake.question)


@dataclass(frozen=True)
class Shown:
    """Wraps a value, because None is a value too."""

    value: Any


@dataclass(frozen=True)
class FailingCall:
    function_name: str
    arguments: Arguments
    got: Shown | None = None
    expected: Shown | None = None
    reason: str = ""  # continues a sentence that starts with the call
    printed: str = ""


@dataclass(frozen=True)
class Verdict:
    status: VerdictStatus
    summary: str  # here and in all our sentences, `backticks` mark code
    call: FailingCall | None = None
    fault: Fault | None = None
    diagnosis: Diagnosis | None = None
    notes: tuple[str, ...] = ()
    credit: float = 0.0  # from 0 to 1: what partial credit would give
    behaviour: str = ""  # equal for wrong functions that gave the same answers throughout

    @property
    def passed(self) -> bool:
        return self.status == "passed"

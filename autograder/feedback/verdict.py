"""The plain record that the checker returns, and that every renderer reads."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from autograder.exercises.problem import Mistake
from autograder.feedback.comparing import Comparison
from autograder.values.faults import Fault

WORD = re.compile(r"\w+")
QUOTED = re.compile(r"""["'“‘]\w+["'”’]|\d\d+""")  # noqa: RUF001 (curly quotes are meant)
LONGEST_COMMON_WORD = 3  # "a" and "the" are in any sentence by chance

VerdictStatus = Literal["passed", "failed", "error", "timeout", "missing", "unmarked"]


@dataclass(frozen=True)
class Row:
    """One thing that a call did or should do, such as "should give" and "3"."""

    label: str
    text: str
    picture: str = ""  # the same in HTML, where that says more
    is_printout: bool = False


@dataclass(frozen=True)
class FailingCall:
    text: str  # as a student would type it
    round: int
    index: int
    picture: str = ""
    style: str = ""  # the CSS for the pictures
    rows: tuple[Row, ...] = ()
    reason: str = ""  # continues a sentence that starts with the call
    difference: str = ""  # what looking at the rows might not show
    lead_up: tuple[Row, ...] = ()  # its case's scene and steps, unless it is a bare call


@dataclass(frozen=True)
class Mend:
    """The line at fault, and the edits that showed it to be."""

    cell: str  # its id
    number: int  # within the cell
    text: str
    question: str  # about the kind of change
    diff: str = ""  # for the instructor alone
    likeness: str = ""  # equal for answers that need the same edits
    cells: tuple[str, ...] = field(default=(), repr=False)  # the notebook's, with the edits


@dataclass(frozen=True)
class Verdict:
    status: VerdictStatus
    summary: str  # here and in all our sentences, `backticks` mark code
    call: FailingCall | None = None
    fault: Fault | None = None
    diagnosis: Mistake | None = None
    notes: tuple[str, ...] = ()
    behaviour: str = ""  # equal for wrong functions that gave the same answers throughout
    timed: bool = False  # a time limit decided it
    share: float = 0.0  # of the points, for the parts that a failed answer passes
    held: str = ""  # why a person must confirm its mark
    secret: bool = False  # it is about a secret case
    mend: Mend | None = None  # looked for only when someone asks
    also_fits: str | None = None  # see mistakes.Diagnosis
    seen: Comparison | None = field(default=None, compare=False, repr=False)  # the failed round

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def concealed(self) -> "Verdict":
        """What a student may see: nothing that came from a process which has met a secret case."""
        if not self.secret:
            return self
        summary = "It passes the tests that Check runs, but fails one of those kept for grading."
        diagnosis = None if self._names_an_argument else self.diagnosis
        concealed = Verdict(self.status, summary, diagnosis=diagnosis, timed=self.timed)
        return replace(concealed, share=self.share, held=self.held, secret=True)

    @property
    def _names_an_argument(self) -> bool:
        """A mistake's words are the lab's own, but its author may have quoted the case."""
        if not (self.diagnosis and self.seen and self.seen.failure):
            return False
        index = self.call.index if self.call else self.seen.failure.case
        arguments = set(WORD.findall(repr(self.seen.lab.steps(self.seen.round)[index])))
        text = f"{self.diagnosis.title} {self.diagnosis.question}"
        quoted = WORD.findall(" ".join(QUOTED.findall(text)))
        long = [word for word in WORD.findall(text) if len(word) > LONGEST_COMMON_WORD]
        return not arguments.isdisjoint([*quoted, *long])

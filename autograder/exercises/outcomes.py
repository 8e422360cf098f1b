"""What each step did: its value or exception, what it printed and asked, and what it changed."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

from autograder.values.faults import TIMEOUT
from autograder.values.raised import kind_raised

# In what was printed, a call of `input` is one line: its prompt, ASKED, and what was typed.
ASKED, BREAK_IN_PROMPT, DIGEST = "\x05", "\x06", "\x07"
CUT_MARK = "\n… (the rest is cut)"

Message = dict[str, Any]


@dataclass
class Outcomes:
    """By step, up to the first that had to be stopped. In columns, as there may be thousands."""

    texts: list[str] = field(default_factory=list)  # each one's encoded value or Fault
    printed: dict[int, str] = field(default_factory=dict)
    changed: dict[int, str] = field(default_factory=dict)  # arguments as the call left them
    overwritten: bool = False  # a call changed the list that the one before it had returned
    exact: bool = True  # False if the last Fault may belong to a later step
    passes: list[object] = field(default_factory=list, init=False, compare=False)  # rounds, so far

    @classmethod
    def of(cls, message: Message) -> "Outcomes":
        outcomes = cls()
        outcomes.absorb(message)
        return outcomes

    def absorb(self, message: Message) -> None:
        """Add a progress message. It comes from the student's process, so trust nothing."""
        self.texts += message["texts"]
        for own, sent in (self.printed, message["printed"]), (self.changed, message["changed"]):
            own.update(zip(map(int, sent), map(str, sent.values()), strict=True))
        self.overwritten |= bool(message["overwritten"])

    def after(self, earlier: "Outcomes", count: int) -> "Outcomes":
        """These outcomes, preceded by the first `count` of some earlier ones."""

        def joined(first: dict[int, str], second: dict[int, str]) -> dict[int, str]:
            kept = {index: text for index, text in first.items() if index < count}
            return kept | {count + index: text for index, text in second.items()}

        return replace(
            self,
            texts=earlier.texts[:count] + self.texts,
            printed=joined(earlier.printed, self.printed),
            changed=joined(earlier.changed, self.changed),
        )

    def of_steps(self, steps: range) -> "Outcomes":
        """Those of some steps alone."""

        def within(column: dict[int, str]) -> dict[int, str]:
            return {i - steps.start: column[i] for i in steps if i in column}

        texts = self.texts[steps.start : steps.stop]
        return Outcomes(texts, within(self.printed), within(self.changed))

    @property
    def last_raised(self) -> str:
        """The kind of Fault that the last outcome is, if it is one."""
        return kind_raised(self.texts[-1]) if self.texts else ""

    @property
    def timed_out(self) -> bool:
        return self.last_raised == TIMEOUT

    def lines(self, index: int) -> list[str]:
        """What counts of a step's printing: no prompt's wording, and no trailing space."""
        lines = [line.rstrip() for line in self.printed.get(index, "").splitlines()]
        return [line[line.find(ASKED) :] if ASKED in line else line for line in lines]

    def digest_of_lines(self, index: int) -> str:
        return DIGEST + hashlib.sha256(ascii(self.lines(index)).encode()).hexdigest()[:16]

    def prints_as(self, key: "Outcomes", index: int) -> bool:
        is_hidden = key.printed.get(index, "").startswith(DIGEST)
        own = [self.digest_of_lines(index)] if is_hidden else self.lines(index)
        return own == key.lines(index)


def as_on_screen(printed: str) -> str:
    return printed.replace(ASKED, "").replace(BREAK_IN_PROMPT, "\n")

"""What one problem asks for, and what its solution does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq
from typing import Any

from autograder.exercises.outcomes import Outcomes
from autograder.values.codec import NONE
from autograder.values.kind import Tolerance
from autograder.values.kinds import Equality
from autograder.values.raised import kind_raised

STUB_BODY = "# Replace the next line with your code.\nraise NotImplementedError"
UNSAID = "unsaid"  # in place of a rule that the lab must state, and hasn't


class Record:
    """Only the fields are pickled. What was worked out from them is quick to work out again."""

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}  # type: ignore[arg-type]


@dataclass(frozen=True)
class Mistake:
    id: str  # stored in results, so it never changes
    title: str
    question: str  # leads to the fix without giving it


@dataclass(frozen=True, eq=False)
class Round(Record):
    """Cases that are run in one go, with all that is known about them beforehand."""

    cases: list[tuple[str, int]]  # each one encoded, and how many times in a row it is used
    keys: list[Outcomes]  # what the solution does, then what each accepted alternative does
    wrong: dict[str, tuple[str, bool]]  # by fingerprint: a mistake's id, and whether it prints
    first_secret: int | None = None  # the steps from this position on are secret
    floor: float = 0.0  # how well an earlier problem's answer would do, which earns no credit
    part: int = 0

    @property
    def is_secret(self) -> bool:
        return self.first_secret is not None


@dataclass(frozen=True, eq=False)
class Problem(Record):
    id: str
    title: str  # as it stands in a sentence: "Problem 2", "the Stretch"
    points: float
    text: str
    extra_credit: bool = False
    stub: str = ""  # none for a question that is answered in words
    solution: str = ""
    afterword: str = ""  # another good way to write it
    hints: Sequence[str] = ()

    # What the cases reach
    function_name: str = ""  # the function that is called, if any case is a call
    parameters: Sequence[str] = ()
    has_lines: bool = False  # some case is more than a call
    changes_data: bool = False  # some step may do more than look at the notebook's variables
    is_program: bool = False  # some case runs the answer's cell afresh
    functions: Sequence[str] = ()  # the other functions and classes that the answer must define
    variables: Sequence[str] = ()
    uses: Sequence[str] = ()  # all the notebook's names that the steps read
    placeholders: Sequence[str] = ()  # the stub's statements that are there to be replaced

    # What it must do
    rounds: Sequence[Round] = ()  # of each part, the first that an answer fails gives the verdict
    parts: Sequence[float] = (1.0,)  # each one's share of the points
    examples: Sequence[int] = ()  # positions among the steps of `example_round`
    has_secret_cases: bool = False
    banned: Sequence[str] = ()
    required: Sequence[str] = ()
    changes: str = ""  # to its arguments: "same" as the solution's, "none", "any" or UNSAID
    prints: str = ""  # "same", "any" or UNSAID
    tolerance: Tolerance | None = None  # if there are floats
    same_message: bool = False
    python_equality: bool = False
    hide_expected: bool = False
    seconds: float | None = None  # for one step
    small_cases: bool = False  # no case gives a function any cause to be slow
    large_case: tuple[str, str] | None = None  # arguments, and what to say if they take too long

    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    symptom_files: Sequence[str] = ()
    playable: bool = False  # the lab's panel can show its calls

    @property
    def heading(self) -> str:
        """The title as it stands alone, outside a sentence."""
        return self.title.removeprefix("the ")

    @property
    def answer_id(self) -> str:
        return f"{self.id}-answer"

    @property
    def is_manual(self) -> bool:
        """Whether a person marks it."""
        return not (self.function_name or self.has_lines)

    @property
    def is_written(self) -> bool:
        """Whether it is answered in words."""
        return self.is_manual and not self.stub

    @property
    def names(self) -> list[str]:
        """All that the answer must define."""
        return [*filter(None, [self.function_name]), *self.functions, *self.variables]

    @property
    def subject(self) -> str:
        """What a notebook is loaded for: the one function, or else all that the steps reach."""
        return self.answer_id if self.has_lines else self.function_name

    @property
    def label(self) -> str:
        """What a verdict calls the answer."""
        if self.is_program and not self.names:
            return "your program"
        return f"`{self.names[0]}`" if len(self.names) == 1 else "your code"

    @property
    def may_change_data(self) -> bool:
        """Whether its cases could. Those that only read variables needn't have a fresh start."""
        return bool(self.function_name or self.functions or self.is_program or self.changes_data)

    @cached_property
    def equality(self) -> Equality:
        tolerance = self.tolerance and (self.tolerance[0], self.tolerance[1])
        return Equality(tolerance, self.same_message, self.python_equality)

    @property
    def public_rounds(self) -> list[Round]:
        return [each for each in self.rounds if not each.is_secret]

    @cached_property
    def repeated_calls(self) -> dict[Round, int]:
        """For each round, how many calls it starts with as the one before it did."""

        def shared(earlier: Round, later: Round) -> int:
            pairs = zip(later.cases[:-1], earlier.cases, strict=False)  # one must be left to make
            return sum(times for (_, times), _ in takewhile(lambda pair: eq(*pair), pairs))

        return {later: shared(earlier, later) for earlier, later in pairwise(self.rounds)}

    @property
    def example_round(self) -> Round:
        return [each for each in self.public_rounds if each.part == 0][-1]

    @property
    def unsaid(self) -> list[str]:
        return [rule for rule in ("changes", "prints") if getattr(self, rule) == UNSAID]

    def with_default_rules(self) -> "Problem":
        """A function that returns a value may change or print things by accident."""
        keys = [each.keys[0] for each in self.rounds]

        def effect(column: str, otherwise: str) -> str:
            texts = [key.texts[i] for key in keys for i in getattr(key, column)]
            if texts and not self.has_lines:  # all the calls are of one function
                texts = [text for key in keys for text in key.texts]
            returns = any(text != NONE and not kind_raised(text) for text in set(texts))
            return otherwise if not texts else UNSAID if returns else "same"

        changes = self.changes or effect("changed", "none")
        return replace(self, changes=changes, prints=self.prints or effect("printed", "any"))

    def as_judged(self, outcomes: Outcomes) -> Outcomes:
        """Without the changes to arguments, unless those count."""
        return outcomes if self.changes in ("same", "none") else replace(outcomes, changed={})

    def as_key(self, outcomes: Outcomes) -> Outcomes:
        """A solution's outcomes, without what it merely happens to do."""
        if not (outcomes.changed or outcomes.printed):
            return outcomes
        changed = outcomes.changed if self.changes == "same" else {}
        printed = outcomes.printed if self.prints == "same" else {}
        return replace(outcomes, changed=changed, printed=printed)

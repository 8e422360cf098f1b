"""A lab in its built form: plain data that Check, `grade`, nbgrader and Gradescope all share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from itertools import takewhile
from typing import Any

from autograder.exercises.lab_modules import LabModules
from autograder.running.requests import Arguments, Cases, Results
from autograder.running.workspace import Given
from autograder.values.codec import Codec

ANSWER_PROMPT = "Double-click here, and write your answer in place of this line."
USUAL_INTRO = """\
# {title}

Click the cell below and press **Shift+Enter** to start. Do this again whenever you come back.
Write each function in its cell, and press **Check** to test it.
"""
USUAL_OUTRO = """\
## Handing in

Save the notebook, and hand in this `.ipynb` file. Keep all of your code above the cells below.
"""
UNSAID = "unsaid"  # in place of a rule that the lab must state, and hasn't


class Record:
    """Only the fields are stored. What was worked out from them is quick to work out again."""

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}  # type: ignore[arg-type]


@dataclass(frozen=True)
class Mistake:
    id: str  # stored in results, so it never changes
    title: str
    question: str  # leads to the fix without giving it


@dataclass(frozen=True, eq=False)
class Round(Record):
    """Calls that are made in one go, with all that is known about them beforehand."""

    cases: list[tuple[str, int]]  # encoded arguments, and how many times in a row they are used
    keys: list[Results]  # what the solution does, then what each accepted alternative does
    wrong: dict[str, tuple[str, bool]]  # by fingerprint: a mistake's id, and whether it prints
    first_secret: int | None = None  # the cases from this position on are secret
    floor: float = 0.0  # how well an earlier problem's answer would do, which earns no credit

    def calls_shared_with(self, earlier: "Round") -> int:
        """How many calls the two start with alike. The last one is never counted."""
        pairs = zip(self.cases[:-1], earlier.cases, strict=False)
        return sum(times for (_, times), _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


@dataclass(frozen=True, eq=False)
class Problem(Record):
    id: str
    title: str  # as it stands in a sentence: "Problem 2", "the Stretch"
    points: float
    text: str
    extra_credit: bool = False
    function_name: str = ""  # none for a written question
    parameters: Sequence[str] = ()
    stub: str = ""
    solution: str = ""
    afterword: str = ""  # another good way to write it
    hints: Sequence[str] = ()
    banned: Sequence[str] = ()
    required: Sequence[str] = ()
    changes: str = ""  # to its arguments: "same" as the solution's, "none", "any" or UNSAID
    prints: str = ""  # "same", "any" or UNSAID
    examples: Sequence[int] = ()  # positions among the cases of the last public round
    rounds: Sequence[Round] = ()  # the first that an answer fails gives the verdict
    has_secret_cases: bool = False
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    symptom_files: Sequence[str] = ()
    tolerance: tuple[float, float] | None = None  # relative and absolute, if there are floats
    small_cases: bool = False  # no case gives a function any cause to be slow
    large_case: tuple[str, str] | None = None  # arguments, and what to say if they take too long
    playable: bool = False  # the lab's panel can show its calls

    @property
    def heading(self) -> str:
        """The title as it stands alone, outside a sentence."""
        return self.title.removeprefix("the ")

    @property
    def answer_id(self) -> str:
        return f"{self.id}-answer"

    @property
    def is_written(self) -> bool:
        return not self.function_name

    @property
    def public_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.first_secret is None]

    @property
    def unsaid(self) -> list[str]:
        return [rule for rule in ("changes", "prints") if getattr(self, rule) == UNSAID]

    def with_default_rules(self) -> "Problem":
        """A solution that returns a value may change or print things by accident."""
        keys = [each.keys[0] for each in self.rounds]
        texts = {text for key in keys for text in key.texts} - {"null"}
        effect = "same" if all(text.startswith('{"fault"') for text in texts) else UNSAID
        return replace(
            self,
            changes=self.changes or (effect if any(key.changed for key in keys) else "none"),
            prints=self.prints or (effect if any(key.printed for key in keys) else "any"),
        )

    def as_judged(self, results: Results) -> Results:
        """Without the changes to arguments, unless those count."""
        return results if self.changes in ("same", "none") else replace(results, changed={})

    def as_key(self, results: Results) -> Results:
        """A solution's results, without what it merely happens to do."""
        changed = results.changed if self.changes == "same" else {}
        return replace(
            results, changed=changed, printed=results.printed if self.prints == "same" else {}
        )


@dataclass(frozen=True, eq=False)
class Lab(Record):
    id: str
    title: str
    problems: Sequence[Problem]
    panel: str = ""
    intro: str = ""
    outro: str = ""
    words: Sequence[str] = ()
    stand_ins: str = ""  # the solutions to dropped problems whose functions are still needed
    files: Mapping[str, str] = field(default_factory=dict)  # those that are used while checking
    show_secret_cases: bool = False

    @cached_property
    def function_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(p.function_name for p in self.problems if not p.is_written))

    @property
    def opening(self) -> str:
        return self.intro or USUAL_INTRO.format(title=self.title)

    @property
    def closing(self) -> str:
        return self.outro or USUAL_OUTRO

    @property
    def points(self) -> float:
        """The maximum, which leaves out extra credit."""
        total = round(sum(each.points for each in self.problems if not each.extra_credit), 6)
        return int(total) if total == int(total) else total

    @property
    def outline(self) -> dict[str, float]:
        """What a notebook records of the lab that it came from."""
        return {problem.id: problem.points for problem in self.problems}

    def problem(self, problem_id: str) -> Problem:
        return {problem.id: problem for problem in self.problems}[problem_id]

    def namesakes(self, problem: Problem) -> list[Problem]:
        """The problems that ask for the same function, this one included, in order."""
        return [each for each in self.problems if each.function_name == problem.function_name]

    def with_points(self, points: Mapping[str, float]) -> "Lab":
        problems = [replace(p, points=points.get(p.id, p.points)) for p in self.problems]
        return replace(self, problems=problems)

    def without_secrets(self) -> "Lab":
        """The lab for practice."""
        return replace(self, problems=[replace(p, rounds=p.public_rounds) for p in self.problems])

    def public(self) -> "Lab":
        """The lab for credit, with no solution and no secret case."""
        problems = self.without_secrets().problems
        return replace(self, problems=[replace(p, solution="", afterword="") for p in problems])

    @cached_property
    def given(self) -> Given:
        source = self.files.get("provided.py", "")
        return Given(source, self.words, self.function_names, self.stand_ins)

    @cached_property
    def modules(self) -> LabModules:
        return LabModules(self.files, self.given, place=self.id)

    @property
    def provided(self) -> Mapping[str, Any]:
        return self.modules.provided

    @property
    def codec(self) -> Codec:
        return self.modules.codec

    def arguments(self, round_: Round) -> list[Arguments]:
        """The arguments of each of a round's calls. They are shared, so never change one."""
        return self._arguments(round_)

    def cases(self, round_: Round, start: int = 0) -> Cases:
        """A round's calls from a position on."""
        return self._cases(round_, start)

    @cached_property
    def _arguments(self) -> Callable[[Round], list[Arguments]]:
        return cache(lambda round_: decode_cases(round_.cases, self.codec))

    @cached_property
    def _cases(self) -> Callable[[Round, int], Cases]:
        return cache(lambda round_, start: Cases.of(self.arguments(round_)[start:]))


def decode_cases(cases: Sequence[tuple[str, int]], codec: Codec) -> list[Arguments]:
    return [case for text, times in cases for case in [codec.decode_anew(text)] * times]

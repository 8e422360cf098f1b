"""A lab in its built form: plain data that Check, `grade`, nbgrader and Gradescope all share."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any

from autograder.errors import InputError
from autograder.exercises.case import Cases, Step, steps_of
from autograder.exercises.given import Given
from autograder.exercises.lab_modules import LabModules
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem, Record, Round
from autograder.shell import command
from autograder.values.codec import NONE, Codec
from autograder.values.hidden import hide
from autograder.values.raised import kind_raised

WORD_LIST = "word_list"  # the name under which everyone gets a lab's words.txt
OWN_PANEL = "panel.py"  # any other panel is one of the word games
# In a lab's Markdown, these lines stand for cells. `code` takes the fenced block below it.
CELL_MARK = re.compile(
    r"^<!-- (?:(setup|answer)|code ([\w-]+) -->\s*^```\w*\n(.*?)^```)(?: -->)? *$", re.M | re.S
)
TASK_MARK = "<!-- task -->"  # a person marks this problem even if its cell is left empty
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
    data: Mapping[str, bytes] = field(default_factory=dict)  # by path, such as "data/prices.csv"
    requires: Sequence[str] = ()  # as pip knows them
    packages: Sequence[str] = ()  # the same, as Python imports them
    find_lines: bool = True
    before_each_cell: str = ""  # code that checking runs first, such as the setting of a seed

    @cached_property
    def function_names(self) -> tuple[str, ...]:
        """Of the functions and classes that the student writes."""
        names = (name for each in self.problems for name in (each.function_name, *each.functions))
        return tuple(dict.fromkeys(filter(None, names)))

    @cached_property
    def variable_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.problems for name in each.variables))

    @cached_property
    def code_cells(self) -> list[tuple[str, str]]:
        """The id and source of each cell of the solved notebook that holds code."""

        def cells_in(text: str, answer: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
            for found in CELL_MARK.finditer(text):
                if found[2]:
                    yield found[2], found[3].strip()
                elif found[1] == "answer" and answer:
                    yield answer.pop()
            yield from answer

        cells = list(cells_in(self.intro, []))
        for each in self.problems:
            cells += cells_in(each.text, [(each.answer_id, each.solution)] * bool(each.stub))
        return [*cells, *cells_in(self.outro, [])]

    def require_packages(self) -> None:
        if not all(find_spec(each.partition(".")[0]) for each in self.packages):
            raise missing_packages(self.id, self.requires)

    @property
    def has_own_panel(self) -> bool:
        return self.panel == OWN_PANEL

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
        """The problems that ask for the same name, this one included, in order."""
        name = problem.names[:1]
        return [each for each in self.problems if each.names[:1] == name] if name else [problem]

    def with_points(self, points: Mapping[str, float]) -> "Lab":
        problems = [replace(p, points=points.get(p.id, p.points)) for p in self.problems]
        return replace(self, problems=problems)

    def without_secrets(self) -> "Lab":
        """The lab for practice."""
        return replace(self, problems=[replace(p, rounds=p.public_rounds) for p in self.problems])

    def public(self) -> "Lab":
        """The lab for credit, with no solution and no secret case."""
        problems = map(self._with_digests, self.without_secrets().problems)
        return replace(self, problems=[replace(p, solution="", afterword="") for p in problems])

    def _with_digests(self, problem: Problem) -> Problem:
        """In place of the right values, where the problem hides them. Its examples show theirs."""
        if not problem.hide_expected:
            return problem

        def digest(text: str) -> str:
            is_plain = text == NONE or kind_raised(text)
            return (
                text
                if is_plain
                else self.codec.encode(hide(self.codec.decode(text), problem.equality))
            )

        def hidden(key: Outcomes, shown: set[int]) -> Outcomes:
            return replace(
                key,
                texts=[text if i in shown else digest(text) for i, text in enumerate(key.texts)],
                printed={
                    i: t if i in shown else key.digest_of_lines(i) for i, t in key.printed.items()
                },
                changed={i: t if i in shown else digest(t) for i, t in key.changed.items()},
            )

        examples = {
            i for start in problem.examples for i in self.case_at(problem.example_round, start)
        }
        rounds = []
        for each in problem.rounds:
            shown = examples if examples and each is problem.example_round else set()
            rounds.append(replace(each, keys=[hidden(key, shown) for key in each.keys]))
        return replace(problem, rounds=rounds)

    @cached_property
    def given(self) -> Given:
        return Given(
            self.files.get("provided.py", ""),
            {WORD_LIST: self.words} if self.words else {},
            self.function_names,
            self.variable_names,
            self.stand_ins,
            self.packages,
        )

    @cached_property
    def modules(self) -> LabModules:
        return LabModules(self.files, self.given, place=self.id)

    @property
    def provided(self) -> Mapping[str, Any]:
        return self.modules.provided

    @property
    def codec(self) -> Codec:
        return self.modules.codec

    def steps(self, round_: Round) -> list[Step]:
        """The steps of all of a round's cases. They are shared, so never change one."""
        return self._steps(round_)

    def case_at(self, round_: Round, index: int) -> range:
        """The positions of all the steps of the case that has a step here."""
        steps = self.steps(round_)
        if isinstance(step := steps[index], tuple):
            return range(index, index + 1)
        lines = enumerate(steps[index:], index)
        last = next(i for i, each in lines if not isinstance(each, tuple) and each.is_last)
        return range(index - step.number, last + 1)

    def cases(self, round_: Round, start: int = 0) -> Cases:
        """A round's steps from a position on."""
        return self._cases(round_, start)

    @cached_property
    def _steps(self) -> Callable[[Round], list[Step]]:
        return cache(lambda round_: decode_cases(round_.cases, self.codec))

    @cached_property
    def _cases(self) -> Callable[[Round, int], Cases]:
        return cache(lambda round_, start: Cases.of(self.steps(round_)[start:]))


def decode_cases(cases: Sequence[tuple[str, int]], codec: Codec) -> list[Step]:
    return [step for text, times in cases for step in steps_of(codec.decode_anew(text)) * times]


def missing_packages(lab_id: str, requires: Sequence[str]) -> InputError:
    return InputError(
        f"The lab {lab_id} needs packages that aren't all installed in this Python. Install them "
        f"with `{command(sys.executable, '-m', 'pip', 'install', *requires)}`, and try again."
    )

"""Causes that show in the failing run itself, in any lab. Each is told with the student's own line.

The code says which lines are suspect. Only if there are any is a failing case run again, line by
line, to see whether it went that way.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from autograder.exercises.case import arguments_of
from autograder.exercises.outcomes import Message
from autograder.exercises.problem import Mistake
from autograder.feedback.comparing import Comparison
from autograder.values.faults import Fault

MOST_REPLAYS = 3
MOST_QUOTED = 60
RESIZING = "append|insert|extend|remove|pop"
IN_PLACE = f"{RESIZING}|add|update"
# These change nothing, whether they are functions or methods.
PURE = {"upper", "lower", "strip", "replace", "split", "join", "capitalize", "title", "union"}
PURE |= {"sorted", "reversed", "round", "abs", "int", "float", "str", "list", "tuple", "set", "sum"}

RETURN_IN_LOOP = Mistake(
    "return-in-loop",
    "It returns on the first pass of the loop",
    "`return` ends the function at once, so only the first item is looked at. Which answer can "
    "you give only after the loop has finished?",
)
MISSING_RETURN = Mistake(
    "missing-return",
    "One path has no return",
    "Some calls give a value, and others give `None`. What does your function return when "
    "none of its `if` tests is true?",
)
CHANGED_IN_LOOP = Mistake(
    "list-changed-in-loop",
    "A list changes while the loop goes through it",
    "The loop counts positions, and the items move. Could you build a new list instead?",
)
RESET_IN_LOOP = Mistake(
    "reset-in-loop",
    "A variable starts again on each pass",
    "How many times should it get its starting value?",
)
THROWN_AWAY = Mistake(
    "result-thrown-away",
    "A result is worked out, but not kept",
    "That line changes nothing by itself. Where should its result go?",
)
ONLY_EMPTY = Mistake(
    "only-empty-fails",
    "Only an empty input goes wrong",
    "What does your code do when there is nothing to go through?",
)
CAUSES = RETURN_IN_LOOP, MISSING_RETURN, CHANGED_IN_LOOP, RESET_IN_LOOP, THROWN_AWAY, ONLY_EMPTY

Loop = ast.For | ast.While
Recorder = Callable[[int], Message]  # runs the case up to a step, as `record_steps` does


class Cause(NamedTuple):
    mistake: Mistake
    case: int  # the position of the step that shows it


class Moment(NamedTuple):
    """Just before a line runs, or as it returns."""

    event: str
    node: ast.stmt
    line: int
    text: str
    variables: dict[str, str]
    outcome: str

    def __str__(self) -> str:
        return f"line {self.line}, `{_short(self.text)}`,"


@dataclass
class FailingRun:
    seen: Comparison
    record: Recorder

    def returned_in_loop(self) -> Cause | None:
        if not any(map(_has_one_pass, self._statements)):
            return None
        for case, moments in self._replays():
            sizes = [len(each) for each in self._arguments(case) if isinstance(each, Sized)]
            loops = [each.node for each in moments if _has_one_pass(each.node)]
            has_raised = isinstance(self.seen.outcome_at(case)[0], Fault)
            if loops and max(sizes, default=2) > 1 and not has_raised:
                inside = list(ast.walk(loops[-1]))
                for each in moments:
                    if (
                        each.event == "return"
                        and each.node in inside
                        and each.node is not loops[-1]
                    ):
                        what = f"Here {each} returned `{_short(each.outcome)}` in the first pass."
                        return _told(RETURN_IN_LOOP, what, case)
        return None

    def changed_in_loop(self) -> Cause | None:
        if not (
            re.search(f"del |{RESIZING}", self.seen.code) and any(map(_resizers, self._statements))
        ):
            return None
        for case, moments in self._replays():
            for at, (each, after) in enumerate(pairwise(moments)):
                for loop in {m.node for m in moments[:at]}:
                    name = _resizers(loop).get(each.node, "")
                    old, new = each.variables.get(name), after.variables.get(name)
                    if old and new and old != new and any(m.node is loop for m in moments[at:]):
                        what = f"Here {each} turned `{name}` from `{_short(old)}` into "
                        return _told(CHANGED_IN_LOOP, f"{what}`{_short(new)}`.", case)
        return None

    def reset_in_loop(self) -> Cause | None:
        if not any(map(_resets, self._statements)):
            return None
        for case, moments in self._replays():
            resets = {k: v for each in moments for k, v in _resets(each.node).items()}
            for at, (each, after) in enumerate(pairwise(moments)):
                name = resets.get(each.node, "")
                old, new = each.variables.get(name), after.variables.get(name)
                if old and new and old != new and any(m.node is each.node for m in moments[:at]):
                    what = f"`{name}` had got to `{_short(old)}` when {each} set it back."
                    return _told(RESET_IN_LOOP, what, case)
        return None

    def thrown_away(self) -> Cause | None:
        if not any(map(self._is_idle, self._statements)):
            return None
        for case, moments in self._replays():
            for each, after in pairwise(moments):
                if self._is_idle(each.node) and after.event != "exception":
                    return _told(THROWN_AWAY, f"Here {each} ran, and its value was lost.", case)
        return None

    def ended_without_return(self) -> Cause | None:
        """While other calls give a value."""
        case, (arguments, got, expected) = self._failing[0], self.seen.call
        if got is not None or expected is None or isinstance(expected, Fault) or not arguments:
            return None
        if all(value is None or isinstance(value, Fault) for value in self.seen.values):
            return None
        last = self._replay(case)[-1:]
        if not last or last[0].event != "return" or isinstance(last[0].node, ast.Return):
            return None
        question = (
            f"Here the function ran out of code after {last[0]} and so it gave `None`. "
            "Should one of its `return` lines have been reached, or is one missing?"
        )
        return Cause(replace(MISSING_RETURN, question=question), case)

    def only_empty(self) -> Cause | None:
        seen = self.seen
        if seen.judges or len(seen) < len(seen.key.texts):
            return None
        others = {repr(self._arguments(i)) for i in range(len(seen)) if i not in self._wrong}
        for position, name in enumerate(seen.problem.parameters):
            given = [self._arguments(i)[position : position + 1] for i in self._failing]
            if len(others) > 1 and all(each and _is_empty(each[0]) for each in given):
                what = f"It fails only where `{name}` is empty, as `{given[0][0]!r}` is."
                return _told(ONLY_EMPTY, what, self._failing[0])
        return None

    def _is_idle(self, node: ast.stmt) -> bool:
        """Whether it is an expression that can have no effect, and isn't there to be shown."""
        if not isinstance(node, ast.Expr) or node.col_offset == 0:
            return False
        calls = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        names = {getattr(each, "attr", None) or getattr(each, "id", "") for each in calls}
        is_work = isinstance(node.value, ast.BinOp | ast.Compare | ast.Call)
        is_a_trial = any(isinstance(each, ast.Try) for each in self._statements)  # as in `int(s)`
        return is_work and names <= {*PURE, "len"} and not is_a_trial

    @cached_property
    def _statements(self) -> list[ast.stmt]:
        return _statements_of(self.seen.code)

    @cached_property
    def _wrong(self) -> frozenset[int]:
        seen = self.seen
        return (
            frozenset()
            if seen.judges
            else seen.wrong_values(seen.key) | seen.wrong_effects(seen.key)
        )

    @cached_property
    def _failing(self) -> list[int]:
        assert self.seen.failure
        first = self.seen.failure.case
        return [first, *sorted(self._wrong - {first})] if len(self.seen.keys) == 1 else [first]

    def _arguments(self, case: int) -> tuple[object, ...]:
        return arguments_of(self.seen.lab.steps(self.seen.round)[case])

    def _replays(self) -> Iterator[tuple[int, list[Moment]]]:
        return ((case, self._replay(case)) for case in self._failing[:MOST_REPLAYS])

    @cached_property
    def _recorded(self) -> dict[int, list[Moment]]:
        return {}

    def _replay(self, case: int) -> list[Moment]:
        if case not in self._recorded:
            self._recorded[case] = []
            with suppress(LookupError, TypeError, ValueError, AttributeError):  # trust nothing
                self._recorded[case] = list(_moments(self.record(case)))
        return self._recorded[case]


def _moments(recording: Message) -> Iterator[Moment]:
    cells = recording["cells"]
    starting = {
        (cell, node.lineno): node for cell, text in cells.items() for node in _statements_of(text)
    }
    for step in recording["steps"]:
        if node := starting.get((step["cell"], step["line"])):
            text = cells[step["cell"]].split("\n")[node.lineno - 1].strip()
            variables = {name: str(value) for name, value in step["variables"].items()}
            yield Moment(step["event"], node, node.lineno, text, variables, str(step["outcome"]))


@lru_cache(maxsize=16)
def _statements_of(code: str) -> list[ast.stmt]:
    try:
        return [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.stmt)]
    except (SyntaxError, ValueError, RecursionError):  # a cell with IPython's own syntax
        return []


def _has_one_pass(node: ast.stmt) -> bool:
    """Whether it is a loop whose body returns whichever way it goes."""

    def always_returns(block: list[ast.stmt]) -> bool:
        return any(
            isinstance(each, ast.Return)
            or (
                isinstance(each, ast.If)
                and always_returns(each.body)
                and always_returns(each.orelse)
            )
            for each in block
        )

    return (
        isinstance(node, Loop)
        and always_returns(node.body)
        and not any(isinstance(each, ast.Continue) for each in ast.walk(node))
    )


def _resizers(loop: ast.stmt) -> dict[ast.stmt, str]:
    """The lines of a `for` that add to or take from its own list, each with that list's name."""
    if not isinstance(loop, ast.For):
        return {}
    found = re.fullmatch(
        r"(?:enumerate\(|range\((?:\d, )?len\()?(\w+)[\d)+ -]*", ast.unparse(loop.iter)
    )
    name = found[1] if found else ""
    change = re.compile(rf"del {name}\[|.*\b{name}\.(?:{RESIZING})\(")
    simple = [n for n in ast.walk(loop) if isinstance(n, ast.Expr | ast.Assign | ast.Delete)]
    return {each: name for each in simple if name and change.match(ast.unparse(each))}


def _resets(loop: ast.stmt) -> dict[ast.stmt, str]:
    """The lines of a loop that clear a variable which the loop builds up, but never uses."""
    resets: dict[ast.stmt, str] = {}
    for node in loop.body if isinstance(loop, Loop) else ():
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if _is_a_start(value):
                builds = re.compile(
                    rf"{name}(?:\[.*\] [-+]?=| [-+*|]=| = .*\b{name}\b|\.(?:{IN_PLACE})\()"
                )
                simple = [
                    n for n in ast.walk(loop) if isinstance(n, ast.stmt) and not hasattr(n, "body")
                ]
                lines = [ast.unparse(each) for each in simple if each is not node]
                uses = [line for line in lines if re.search(rf"\b{name}\b", line)]
                tests = [
                    ast.unparse(n.test) for n in ast.walk(loop) if isinstance(n, ast.If | ast.While)
                ]
                is_tested = any(re.search(rf"(?<! in )\b{name}\b", test) for test in tests)
                if uses and all(map(builds.match, uses)) and not is_tested:
                    resets[node] = name
    return resets


def _is_a_start(value: ast.expr) -> bool:
    return ast.unparse(value) in ("0", "0.0", "1", "''", "[]", "()", "{}", "set()", "dict()")


def _is_empty(value: object) -> bool:
    return isinstance(value, Sized) and len(value) == 0


def _short(text: str) -> str:
    text = text.replace("`", "'")
    return text if len(text) <= MOST_QUOTED else f"{text[:MOST_QUOTED]}…"


def _told(mistake: Mistake, what_happened: str, case: int) -> Cause:
    return Cause(replace(mistake, question=f"{what_happened} {mistake.question}"), case)

"""The `student` that a lab's panel.py is given. docs/panels.md describes it.

student.call("winner", board, otherwise=None)
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Message
from autograder.running.requests import SECONDS_PER_CALL
from autograder.values.raised import kind_raised
from wordle_lab.student_functions import StudentFunctions
from wordle_panel.student_code import Wanted

Needs = tuple[str, Callable[[Any], object]]  # what a value must be, in words and as a test
SORTS = {
    type(None): "`None`",
    bool: "`True` or `False`",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "a list",
    tuple: "a list",
    dict: "a dictionary",
    set: "a set",
}


class Student:
    def __init__(self, lab: Lab, code: StudentFunctions, state: Message) -> None:
        self.state = state
        self.message = ""
        self.listeners: list[Callable[[], object]] = []
        self._lab = lab
        self._code = code
        self._is_new_turn = False

    def has(self, name: str) -> bool:
        """Whether the function is written."""
        return self._code.functions[self._known(name)].exists

    def call(
        self, name: str, *arguments: Any, otherwise: Any = None, needs: Needs | None = None
    ) -> Any:
        """What the function returns, or `otherwise` if it isn't written or goes wrong."""
        if (values := self.call_each(name, [arguments], needs=needs)) is None:
            return otherwise
        if any(each.changes == "same" for each in self._code.functions[name].problems):
            for argument, after in zip(arguments, self._code.changed_arguments, strict=False):
                _fill(argument, after)
        return values[0]

    def call_each(
        self, name: str, calls: Iterable[Iterable[Any]], *, needs: Needs | None = None
    ) -> list[Any] | None:
        """The values of many calls, in one trip to the student's process, or None."""
        problems = self._code.functions[self._known(name)].problems
        if self._is_new_turn:  # an action that calls nothing leaves the last error on show
            self._is_new_turn = False
            self._code.start_turn()
        wanted = _wanted(*needs) if needs else _like_the_solution(self._lab, name)
        seconds = max((each.seconds or 0 for each in problems), default=0) or SECONDS_PER_CALL
        return self._code.call_each(name, list(map(tuple, calls)), wanted, seconds)

    def say(self, text: str) -> None:
        """Show a line of text above the widget. Screen readers read it out."""
        self.message = str(text)

    def on_change(self, listener: Callable[[], object]) -> None:
        """Have `listener()` called whenever the code of one of the functions changes."""
        self.listeners.append(listener)

    def start_turn(self) -> None:
        self._is_new_turn = True

    def _known(self, name: str) -> str:
        if name not in self._code.functions:
            known = ", ".join(self._code.functions)
            raise LookupError(f"no problem asks for a function {name!r}. There are: {known}")
        return name


def _fill(argument: Any, content: Any) -> None:
    """The function changed a copy, in another process."""
    if type(argument) is type(content) and isinstance(argument, (list, dict, set)):
        argument.clear()
        (argument.extend if isinstance(argument, list) else argument.update)(content)


def _wanted(description: str, test: Callable[[Any], object]) -> Wanted:
    def fits(value: object) -> bool:
        try:
            return bool(test(value))
        except (TypeError, ValueError, LookupError):  # the value isn't even of the right shape
            return False

    return Wanted(description, fits)


@cache
def _like_the_solution(lab: Lab, name: str) -> Wanted:
    """The sorts of value that the solution gives in its public calls, if those are all plain."""
    problems = [each for each in lab.problems if each.function_name == name]
    texts = {
        text
        for round_ in (each for problem in problems for each in problem.public_rounds)
        for step, text in zip(lab.steps(round_), round_.keys[0].texts, strict=False)
        if isinstance(step, tuple)
    }
    sorts = {SORTS.get(type(lab.codec.decode(t)), "") for t in texts if not kind_raised(t)}
    if "" in sorts or sorts <= {SORTS[type(None)]}:
        return Wanted("a value", lambda value: True)
    return Wanted(" or ".join(sorted(sorts)[::-1]), lambda value: SORTS.get(type(value)) in sorts)

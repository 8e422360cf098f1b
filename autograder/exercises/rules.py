"""What a problem asks beyond the right value, as the notebook states it under the problem."""

from collections.abc import Iterator, Sequence

from autograder.exercises.case import arguments_of, can_change
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import ASKED
from autograder.exercises.problem import Problem
from autograder.values.faults import Fault

RECURSION, COMPREHENSION = "recursion", "comprehension"
IDEAS = {RECURSION: "recursion", COMPREHENSION: "a comprehension"}
LOOK_ALIKES = {bool: "`True` or `False`", int: "a whole number"}  # though `True == 1`


def stated_rules(lab: Lab, problem: Problem) -> Iterator[str]:
    """One sentence for each rule."""
    rounds = problem.public_rounds
    cases = [arguments_of(step) for each in rounds for step in lab.steps(each)]
    lists = [
        f"`{name}`"
        for position, name in enumerate(problem.parameters)
        if any(can_change(case[position : position + 1]) for case in cases)
    ]
    if lists and problem.changes == "none":
        yield f"Don't change {listed(lists, 'or')}."
    elif lists and problem.changes == "same":
        yield f"What your function does to {listed(lists, 'and')} is checked."
    if problem.prints == "same":
        is_silent = not any(each.keys[0].printed for each in rounds)
        whose = "your code" if problem.has_lines else "your function"
        yield (
            "Don't print anything." if rounds and is_silent else f"What {whose} prints is checked."
        )
        if any(ASKED in text for each in rounds for text in each.keys[0].printed.values()):
            yield "Word the prompt of each `input` as you like."
    outcomes = list(map(lab.codec.decode, {text for each in rounds for text in each.keys[0].texts}))
    types = {type(each) for each in outcomes} - {Fault}
    if (
        len(types) == 1
        and not problem.has_lines
        and not problem.python_equality
        and (wanted := LOOK_ALIKES.get(types.pop()))
    ):
        yield f"Return {wanted}."
    if kinds := sorted({f"`{each.kind}`" for each in outcomes if isinstance(each, Fault)}):
        message = ", with the right message" * problem.same_message
        yield f"Some calls must raise {listed(kinds, 'or')}{message}."
    if problem.banned:
        yield f"Don't use {listed(list(map(quoted, problem.banned)), 'or')}."
    if problem.required:
        yield f"Use {listed(list(map(quoted, problem.required)), 'and')}."


def listed(items: Sequence[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def quoted(entry: str) -> str:
    return IDEAS.get(entry, f"`{entry}`")


def word_of(entry: str) -> str:
    """What to look for, given an entry of `banned` or `required` such as "list.sort()"."""
    return entry.strip().removesuffix("()").rpartition(".")[2]

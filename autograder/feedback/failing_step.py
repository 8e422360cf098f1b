"""Lays out the step that went wrong: what led up to it, what it did, and what it should do."""

from collections.abc import Iterator
from html import escape
from itertools import zip_longest
from typing import Any

from autograder.exercises.case import RUN_THE_CELL, Arguments, Line, arguments_of
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import ASKED, Outcomes, as_on_screen
from autograder.feedback import wording
from autograder.feedback.comparing import Comparison, Failure
from autograder.feedback.verdict import FailingCall, Row
from autograder.running.requests import PRINTED_PER_CALL
from autograder.values.faults import Fault
from autograder.values.kind import MOST_ITEMS
from autograder.values.kinds import kind_of, python_text

MOST_LINES_OF_A_LOOP = 8
LINES_AROUND = 6  # the first difference in a long printout
NOTHING = "(nothing)"


def failing_step(seen: Comparison, failure: Failure) -> FailingCall:
    lab, problem, index = seen.lab, seen.problem, failure.case
    step = lab.steps(seen.round)[index]
    rows = list(_value_rows(seen, failure))
    differences = []
    if len(rows) == 2:
        differences.append(wording.difference(*seen.outcome_at(index), problem.equality))
    rows += [*_printing_rows(seen, index), *_change_rows(seen, index)]
    if problem.hide_expected:
        rows, differences = [row for row in rows if not row.label.startswith("should")], []
    if index in seen.wrong_printouts(seen.key) and not seen.outcomes.timed_out:
        differences.append(_printed_difference(seen, index))
    pictures = "".join(_picture(seen, each, (), None) for each in arguments_of(step))
    is_drawn = pictures or any(row.picture for row in rows)
    is_hidden = problem.hide_expected and not failure.reason and len(rows) == 1
    return FailingCall(
        wording.step_text(problem, step, lab.given.lists),
        list(problem.rounds).index(seen.round),
        index,
        pictures,
        lab.files.get("drawing.css", "") if is_drawn else "",
        tuple(rows),
        "should give something else" if is_hidden and rows[0].label == "gave" else failure.reason,
        " ".join(filter(None, differences)),
        tuple(_lead_up(seen, step, index)) if isinstance(step, Line) else (),
    )


def _lead_up(seen: Comparison, line: Line, index: int) -> Iterator[Row]:
    """The case's scene, and its steps up to this one as Python's own prompt would show them."""
    scene = line.scene
    for name, value in scene.given.items():
        yield Row("with", f"{name} = {python_text(value)}", _picture(seen, value, (), None))
    for name, content in scene.files.items():
        text = content if isinstance(content, str) else python_text(content)
        yield Row(f"the file {name}", text[:PRINTED_PER_CALL] or "(empty)", is_printout=True)
    if scene.typed:
        yield Row("typing", ", ".join(map(python_text, scene.typed[: 2 * MOST_ITEMS])))
    transcript = []
    for position in range(index - line.number, index + 1):
        step = seen.lab.steps(seen.round)[position]
        assert isinstance(step, Line)
        if step.code != RUN_THE_CELL:
            transcript.append(">>> " + step.code.replace("\n", "\n... "))
        if position < index:
            value, printed = seen.outcome_at(position)[0], seen.outcomes.printed.get(position, "")
            transcript += as_on_screen(printed).splitlines()[:MOST_LINES_OF_A_LOOP]
            transcript += [] if value is None else [python_text(value)]
    if transcript:
        yield Row("the steps", "\n".join(transcript), is_printout=True)


def _value_rows(seen: Comparison, failure: Failure) -> Iterator[Row]:
    got, expected = seen.outcome_at(failure.case)
    if seen.same(got, expected):
        return
    arguments, lists = arguments_of(seen.lab.steps(seen.round)[failure.case]), seen.lab.given.lists
    shows_got = failure.shows_value and not isinstance(got, Fault)
    if shows_got and (got is not None or not isinstance(expected, Fault) or arguments):
        other = None if seen.problem.hide_expected else expected
        yield Row("gave", python_text(got, lists), _picture(seen, got, arguments, other))
    if failure.reason:
        return
    if isinstance(expected, Fault):
        if seen.problem.same_message and isinstance(got, Fault):
            yield Row("raised", python_text(got))
        yield Row(
            "should raise", python_text(expected) if seen.problem.same_message else expected.kind
        )
    elif not seen.is_judged(failure.case) and (shows_got or expected is not None):
        picture = _picture(seen, expected, arguments, got)
        yield Row("should give", python_text(expected, lists), picture)


def _printing_rows(seen: Comparison, index: int) -> Iterator[Row]:
    is_wrong = index in seen.wrong_printouts(seen.key)
    own, right = (each.printed.get(index, "").splitlines() for each in (seen.outcomes, seen.key))
    if seen.outcomes.timed_out:  # a process that had to be killed can't say what it printed
        own = own[:MOST_LINES_OF_A_LOOP] + ["…"] * (len(own) > MOST_LINES_OF_A_LOOP)
        own, marked = [line[:PRINTED_PER_CALL] for line in own], None
    else:
        marked = _first_difference(seen.outcomes, seen.key, index) if is_wrong else None
    if own or marked is not None:
        yield _printout("printed", own, None if seen.problem.hide_expected else marked)
    if is_wrong:
        yield _printout("should print", right, marked)


def _first_difference(outcomes: Outcomes, key: Outcomes, index: int) -> int:
    pairs = zip_longest(outcomes.lines(index), key.lines(index))
    return next(number for number, (own, right) in enumerate(pairs) if own != right)


def _printout(label: str, lines: list[str], marked: int | None) -> Row:
    """A dialogue, with what was typed set apart and the first difference marked."""
    start = max(0, (marked or 0) - LINES_AROUND)
    shown = ["…"] * bool(start) + lines[start : start + 5 * LINES_AROUND]
    shown += ["…"] * (len(lines) > start + 5 * LINES_AROUND)
    html = []
    for number, line in enumerate(shown, start - bool(start)):
        prompt, asked, typed = (escape(part) for part in line.partition(ASKED))
        drawn = as_on_screen(prompt) + f"<kbd>{typed}</kbd>" * bool(asked)
        html.append(f"<mark>{drawn or ' '}</mark>" if number == marked else drawn)
    text = as_on_screen("\n".join(shown)) if lines else NOTHING
    return Row(label, text, "\n".join(html), is_printout=True)


def _printed_difference(seen: Comparison, index: int) -> str:
    if seen.problem.hide_expected:
        return "That isn't what it should print."
    own, right = seen.outcomes.lines(index), seen.key.lines(index)
    if not (own and right):
        return ""
    number = _first_difference(seen.outcomes, seen.key, index)
    got, expected = ("".join(each[number : number + 1]) for each in (own, right))
    if got.startswith(ASKED) != expected.startswith(ASKED):
        verb = (
            "asks for input where it shouldn't" if got.startswith(ASKED) else "should ask for input"
        )
        return f"On line {number + 1}, it {verb}."
    is_near = got != expected and got.lower().split() == expected.lower().split()
    detail = ", only in capitals or in spaces" * is_near
    return f"The printouts first differ on line {number + 1}{detail}."


def _change_rows(seen: Comparison, index: int) -> Iterator[Row]:
    if index not in seen.wrong_changes(seen.key) or seen.outcomes.timed_out:
        return
    left, wanted = seen.after(seen.outcomes, index), seen.after(seen.key, index)
    if type(wanted) is not tuple:  # it is hidden, so show all that has changed
        wanted = seen.lab.steps(seen.round)[index]
    left = left if type(left) is tuple else [left] * len(wanted)  # it may have grown huge
    for name, got, expected in zip(seen.problem.parameters, left, wanted, strict=False):
        if not seen.same(got, expected):
            for label, value, other in ("left", got, expected), ("should leave", expected, got):
                other = value if seen.problem.hide_expected else other
                picture = kind_of(value).picture(value, other, seen.problem.equality)
                yield Row(f"{label} {name} as", python_text(value, seen.lab.given.lists), picture)


def _picture(seen: Comparison, value: Any, arguments: Arguments, other: Any) -> str:
    own = kind_of(value).picture(value, other, seen.problem.equality)
    return own or draw(seen.lab, value, arguments, other)


def draw(lab: Lab, value: Any, arguments: Arguments, other: Any, how: str = "picture") -> str:
    """What the lab's drawing.py makes of a value, if anything."""
    function = lab.modules.functions("drawing.py").get(how)
    with lab.modules.blaming("drawing.py"):
        return str(function(value, arguments, other) or "") if function else ""

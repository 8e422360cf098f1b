"""The sentences that describe a failing step, shared by the page and by plain text."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from autograder.exercises.case import RUN_THE_CELL, Step
from autograder.exercises.problem import Problem
from autograder.feedback.explain import explain, place, python_words, quote_values
from autograder.feedback.verdict import FailingCall, Mend, Row, Verdict
from autograder.values.faults import Fault
from autograder.values.kind import Inside, Standard
from autograder.values.kinds import kind_of, python_text
from autograder.values.objects import Other
from autograder.values.plain import printable

THE_PROGRAM = "The program"
TYPE_NAMES = {
    "NoneType": "None",
    "bool": "a boolean",
    "dict": "a dictionary",
    "float": "a decimal number",
    "int": "a whole number",
    "ndarray": "an array",
    "str": "a string",
}


def step_text(
    problem: Problem,
    step: Step,
    named: Mapping[str, Sequence[Any]] | None = None,
    *,
    whole: bool = False,
) -> str:
    """A step as a student would type it."""
    if not isinstance(step, tuple):
        return THE_PROGRAM if step.code == RUN_THE_CELL else step.code
    arguments = ", ".join(python_text(each, named, whole=whole) for each in step)
    return f"{problem.function_name}({arguments})"


def difference(got: Any, expected: Any, standard: Standard, at: str = "") -> str:
    """How two values differ, where looking at them might not show it. `at` is as in "[2][1]"."""
    subject = f"At `{at}` it has" if at else "It gave"
    if (got is None and not at) or isinstance(expected, Fault):
        return ""
    if expected is None and not at:
        return f"{subject} a string, not the value `None`." if repr(got) == "'None'" else ""
    contrast = kind_of(expected).contrast(got, expected, standard)
    if isinstance(contrast, str):
        return f"{subject} {contrast}."
    if isinstance(contrast, Inside):
        if at or type(got) not in (list, tuple) or not all(isinstance(e, Enum) for e in got):
            return difference(contrast.got, contrast.expected, standard, at + contrast.place)
        wrong = [str(i) for i, item in enumerate(got) if not standard.same(item, expected[i])]
        return (
            f"They differ at position{'s' * (len(wrong) > 1)} {', '.join(wrong)}, counting from 0."
        )
    own, wanted = _describe_type(got), _describe_type(expected)
    is_another_number = standard.tolerance and {type(got), type(expected)} == {int, float}
    if own != wanted and not is_another_number:
        return f"{subject} {own}, where {wanted} is needed."
    if isinstance(got, str) and got.strip().lower() == expected.strip().lower():
        return f"{subject} a string that differs only in capitals or in white space."
    return f"{subject} `{python_text(got)}`, not `{python_text(expected)}`." if at else ""


def _describe_type(value: object) -> str:
    name = value.type_name if isinstance(value, Other) else type(value).__name__
    return TYPE_NAMES.get(name, f"{'an' if name[:1] in 'aeiouAEIOU' else 'a'} {name}")


def verdict_text(verdict: Verdict) -> str:
    """The whole verdict, for a terminal or a results file."""
    lines = [verdict.summary]
    if call := verdict.call:
        lines += [_row_text(row.label.capitalize(), row) for row in call.lead_up]
        lines.append(_call_sentence(call))
        lines += [_row_text(f"It {row.label}", row) for row in call.rows if row.is_printout]
        lines.append(call.difference)
    if fault := verdict.fault:
        lines += [f"{place(fault)}: {fault.code}" if fault.line else "", about_fault(verdict)]
        lines.append(f"Python says: {python_words(fault)}" if python_words(fault) else "")
    if diagnosis := verdict.diagnosis:
        lines.append(f"{diagnosis.title}. {diagnosis.question}")
    if mend := verdict.mend:
        lines += [line_text(mend), mend.question]
    return printable("\n".join(filter(None, [*lines, *verdict.notes])))


def line_text(mend: Mend) -> str:
    return f"Look at line {mend.number}: {mend.text.strip()}"


def _row_text(label: str, row: Row) -> str:
    return f"{label}:\n{row.text.rstrip()}" if row.is_printout else f"{label} {row.text}"


def about_fault(verdict: Verdict) -> str:
    """The values at hand, and what the error means unless the mistake's name is about to say so."""
    if not (fault := verdict.fault):
        return ""
    return f"{quote_values(fault)} {'' if verdict.diagnosis else explain(fault)}".strip()


def symptom(verdict: Verdict) -> str:
    """One line that stands for a failure which has no name."""
    if verdict.fault:
        return python_words(verdict.fault) or verdict.summary
    call = verdict.call
    return (call and (_call_sentence(call) or call.difference)) or verdict.summary


def _call_sentence(call: FailingCall) -> str:
    parts = [f"{row.label} {row.text}" for row in call.rows if not row.is_printout]
    if not (parts := parts + [call.reason] * bool(call.reason)):
        return "" if call.lead_up or call.text == THE_PROGRAM else f"The call was {call.text}."
    rest = [f", {'and' if part.startswith('left') else 'but'} {part}" for part in parts[1:]]
    return f"{call.text} {parts[0]}{''.join(rest)}."

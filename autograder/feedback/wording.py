"""The sentences that describe a failing call, shared by the page and by plain text."""

import json
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from autograder.feedback.explain import explain, place, python_words, quote_values
from autograder.feedback.verdict import FailingCall, Verdict
from autograder.running.requests import Arguments
from autograder.values.codec import Other, show
from autograder.values.faults import Fault

MOST_ITEMS = 12
MOST_CHARACTERS = 200
MOST_IN_ALL = 800
TYPE_NAMES = {
    "NoneType": "None",
    "bool": "a boolean",
    "dict": "a dictionary",
    "float": "a decimal number",
    "int": "a whole number",
    "str": "a string",
}


def python_text(value: Any, words: Sequence[str] = (), *, whole: bool = False) -> str:
    """A value as a student would type it, cut short unless `whole`. The `words` go by name."""
    most_items, most_characters = (None, None) if whole else (MOST_ITEMS, MOST_CHARACTERS)

    def joined(texts: Iterable[str]) -> str:
        is_cut = not whole and len(value) > MOST_ITEMS
        shown = ", ".join([*islice(texts, most_items), *["…"] * is_cut])
        return shown if whole or len(shown) <= MOST_IN_ALL else shown[:MOST_IN_ALL] + "…"

    inner = partial(python_text, whole=whole)
    if isinstance(value, str):
        text = json.dumps(value[:most_characters], ensure_ascii=False)
        return printable(text) + "…" * (not whole and len(value) > MOST_CHARACTERS)
    if isinstance(value, dict):
        return "{" + joined(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (set, frozenset)) and value:
        items = "{" + joined(sorted(map(inner, value))) + "}"
        return items if isinstance(value, set) else f"frozenset({items})"
    if not isinstance(value, (list, tuple)):
        return show(value)
    if len(value) == len(words) > MOST_ITEMS and list(value) == list(words):
        return "list(word_list)" if isinstance(value, list) else "word_list"
    items = joined(map(inner, value))
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def call_text(
    name: str, arguments: Arguments, words: Sequence[str] = (), *, whole: bool = False
) -> str:
    return f"{name}({', '.join(python_text(each, words, whole=whole) for each in arguments)})"


def difference(got: Any, expected: Any, same: Callable[[Any, Any], bool], at: str = "") -> str:
    """How two values differ, where looking at them might not show it. `at` is as in "[2][1]"."""
    subject = f"At `{at}` it has" if at else "It gave"
    if (got is None and not at) or isinstance(expected, Fault):
        return ""
    if expected is None:
        return f"{subject} a string, not the value `None`." if got == "None" else ""
    if isinstance(expected, (list, tuple)) and isinstance(got, (type(expected), tuple)):
        if len(got) != len(expected):
            return f"{subject} {len(got)} item{'s' * (len(got) != 1)} instead of {len(expected)}."
        wrong = [i for i, item in enumerate(got) if not same(item, expected[i])]
        if not at and all(isinstance(item, Enum) for item in got):
            where = f"position{'s' * (len(wrong) > 1)} {', '.join(map(str, wrong))}"
            return f"They differ at {where}, counting from 0."
        return difference(got[wrong[0]], expected[wrong[0]], same, f"{at}[{wrong[0]}]")
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        key = next(key for key in expected if not same(got[key], expected[key]))
        return difference(got[key], expected[key], same, f"{at}[{python_text(key)}]")
    is_another_number = type(got) is int and type(expected) is float  # an equal one would pass
    if type(got) is not type(expected) and not is_another_number:
        return f"{subject} {_describe_type(got)}, where {_describe_type(expected)} is needed."
    if isinstance(got, str) and got.strip().lower() == expected.strip().lower():
        return f"{subject} a string that differs only in capitals or in white space."
    return f"{subject} `{python_text(got)}`, not `{python_text(expected)}`." if at else ""


def _describe_type(value: object) -> str:
    name = value.type_name if isinstance(value, Other) else type(value).__name__
    return TYPE_NAMES.get(name, f"{'an' if name[:1] in 'aeiouAEIOU' else 'a'} {name}")


def printed_difference(got: str, expected: str) -> str:
    pairs = zip_longest(*(map(str.rstrip, text.splitlines()) for text in (got, expected)))
    number = next(n for n, (first, second) in enumerate(pairs, 1) if first != second)
    return f"The printouts first differ on line {number}." if got and expected else ""


def verdict_text(verdict: Verdict) -> str:
    """The whole verdict, for a terminal or a results file."""
    lines = [verdict.summary]
    call = verdict.call
    if call:
        lines.append(_call_sentence(call))
        lines += [f"It {row.label}:\n{row.text.rstrip()}" for row in call.rows if row.is_printout]
        lines.append(call.difference)
    if fault := verdict.fault:
        lines += [f"{place(fault)}: {fault.code}" if fault.line else "", about_fault(verdict)]
        lines.append(f"Python says: {python_words(fault)}" if python_words(fault) else "")
    if diagnosis := verdict.diagnosis:
        lines.append(f"{diagnosis.title}. {diagnosis.question}")
    return printable("\n".join(filter(None, [*lines, *verdict.notes])))


def about_fault(verdict: Verdict) -> str:
    """The values at hand, and what the error means unless the mistake's name is about to say so."""
    if not (fault := verdict.fault):
        return ""
    return f"{quote_values(fault)} {'' if verdict.diagnosis else explain(fault)}".strip()


def symptom(verdict: Verdict) -> str:
    """One line that stands for a failure which has no name."""
    if verdict.fault:
        return python_words(verdict.fault) or verdict.summary
    return _call_sentence(verdict.call) if verdict.call else verdict.summary


def printable(text: str) -> str:
    """A student's control characters could otherwise rewrite the instructor's terminal."""
    return "".join(ch if ch.isprintable() or ch == "\n" else ascii(ch)[1:-1] for ch in text)


def _call_sentence(call: FailingCall) -> str:
    parts = [f"{row.label} {row.text}" for row in call.rows if not row.is_printout]
    if not (parts := parts + [call.reason] * bool(call.reason)):
        return f"The call was {call.text}."
    rest = [f", {'and' if part.startswith('left') else 'but'} {part}" for part in parts[1:]]
    return f"{call.text} {parts[0]}{''.join(rest)}."

"""The sentences that describe a failing call, shared by the page and by plain text."""

import json
from typing import Any

from autograder.verdict import FailingCall, Verdict
from wordle_panel.runtime.explain import explain, place, python_words
from wordle_panel.runtime.requests import Arguments
from wordle_panel.runtime.values import describe_type, is_scoring, show
from wordle_panel.words import word_list

MOST_ITEMS = 12
MOST_CHARACTERS = 200


def python_text(value: Any) -> str:
    """A value as a student would type it."""
    if isinstance(value, str):
        text = json.dumps(value[:MOST_CHARACTERS], ensure_ascii=not value.isprintable())
        return text + ("…" if len(value) > MOST_CHARACTERS else "")
    if isinstance(value, dict):
        return "{" + _items([f"{python_text(k)}: {python_text(v)}" for k, v in value.items()]) + "}"
    if not isinstance(value, (list, tuple)):
        return show(value)
    if len(value) == len(word_list) and tuple(value) == word_list:
        return "word_list"
    items = _items([python_text(item) for item in value[: MOST_ITEMS + 1]])
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def _items(texts: list[str]) -> str:
    shown = ", ".join(texts[:MOST_ITEMS] + ["…"] * (len(texts) > MOST_ITEMS))
    return shown if len(shown) <= 4 * MOST_CHARACTERS else shown[: 4 * MOST_CHARACTERS] + "…"


def call_text(function_name: str, arguments: Arguments) -> str:
    return f"{function_name}({', '.join(map(python_text, arguments))})"


def difference(call: FailingCall) -> str:
    """How two values differ, where looking at them might not show it."""
    if call.got is None or call.expected is None or call.got.value is None:
        return ""
    return _difference(call.got.value, call.expected.value, "It gave")


def _difference(got: Any, expected: Any, subject: str) -> str:
    if expected is None:
        return f"{subject} a string, not the value `None`." if got == "None" else ""
    if not (isinstance(got, (list, tuple)) and isinstance(expected, (list, tuple))):
        if type(got) is not type(expected):
            return f"{subject} {describe_type(got)}, where {describe_type(expected)} is needed."
        if isinstance(got, str) and got != expected and got.strip().lower() == expected.lower():
            return f"{subject} a string that differs only in capitals or in white space."
        return ""
    if len(got) != len(expected):
        return f"{subject} {len(got)} item{'s' * (len(got) != 1)} instead of {len(expected)}."
    if is_scoring(got):
        places = [str(i) for i, status in enumerate(got) if status is not expected[i]]
        where = f"position{'s' * (len(places) > 1)} {', '.join(places)}"
        return f"They differ at {where}, counting from 0." if places else ""
    for i, (item, wanted) in enumerate(zip(got, expected, strict=True)):
        if found := _difference(item, wanted, f"At position {i} it has"):
            return found
        if item != wanted:
            return f"At position {i} it has `{python_text(item)}`, not `{python_text(wanted)}`."
    return ""


def verdict_text(verdict: Verdict) -> str:
    """The whole verdict, for a terminal or a results file."""
    lines = [verdict.summary]
    if call := verdict.call:
        lines += [_call_sentence(call), difference(call)]
    if fault := verdict.fault:
        lines += [f"{place(fault)}: {fault.code}" if fault.line else "", explain(fault)]
        lines.append(f"Python says: {python_words(fault)}" if python_words(fault) else "")
    if call and call.printed:
        lines.append(f"It printed: {call.printed.rstrip()}")
    if diagnosis := verdict.diagnosis:
        lines.append(f"{diagnosis.title}. {diagnosis.question}")
    return printable("\n".join(filter(None, [*lines, *verdict.notes])))


def symptom(verdict: Verdict) -> str:
    """One line that stands for a failure which has no name."""
    if verdict.fault:
        return python_words(verdict.fault) or verdict.summary
    return _call_sentence(verdict.call) if verdict.call else verdict.summary


def printable(text: str) -> str:
    """A student's control characters could otherwise rewrite the instructor's terminal."""
    return "".join(ch if ch.isprintable() or ch == "\n" else ascii(ch)[1:-1] for ch in text)


def _call_sentence(call: FailingCall) -> str:
    parts = []
    if call.got:
        parts.append(f"gave {python_text(call.got.value)}")
    if call.expected:
        parts.append(f"should give {python_text(call.expected.value)}")
    if call.reason:
        parts.append(call.reason)
    text = call_text(call.function_name, call.arguments)
    return f"{text} {', but '.join(parts)}." if parts else f"The call was {text}."

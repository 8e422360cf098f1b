"""Writes a problem's checks.py as a person would have."""

import ast
import json
import textwrap

from autograder.importing.cases import Case, Part, Step

USUAL_SECONDS, LONGEST_SECONDS = 5, 30  # nbgrader allows the second for a whole cell
MOST_EXAMPLES = 3
INDENT = "    "


def checks_text(parts: list[Part]) -> str:
    steps = [step for part in parts for case in (*part.public, *part.secret) for step in case]
    uses_equals = any(step.compares == "==" for step in steps)
    compares_output = all(part.test.output is not None for part in parts)
    hides_values = any(part.test.hides_values for part in parts)

    def listed(cases: list[Case]) -> str:
        return _bracketed([_quoted(_code(case, uses_equals)) for case in cases], "[]")

    lines = ["python_equality = True  # as `==` has it: 1 equals 1.0"] * uses_equals
    lines += ["tolerance = 0"] * uses_equals
    lines += ["hide_expected = True"] * hides_values
    lines.append(f'prints = "{"same" if compares_output else "any"}"')
    lines.append(f"seconds = {LONGEST_SECONDS if any(p.is_slow for p in parts) else USUAL_SECONDS}")
    if hints := list(dict.fromkeys(hint for part in parts for hint in part.hints)):
        lines.append(f"hints = {_bracketed([_quoted(each.strip()) for each in hints], '[]')}")
    examples = [case for case in parts[0].public if len(case) == 1 and _is_an_example(case[0])]
    if examples and not hides_values:
        lines.append(f"examples = {listed(examples[:MOST_EXAMPLES])}")
    if parts[1:] and not all(part.test.is_all_or_nothing for part in parts):
        is_unmarked = not any(part.test.points for part in parts)
        entries = []
        for part in parts:
            items = [f'"points": {1 if is_unmarked else part.test.points:.10g}']
            items += [f'"cases": {listed(part.public)}'] * bool(part.public)
            items += [f'"secret_cases": {listed(part.secret)}'] * bool(part.secret)
            name = " ".join(part.test.name.split())
            entries.append(f"# {name}\n" * bool(name) + _bracketed(items, "{}"))
        lines.append(f"\nparts = {_bracketed(entries, '[]')}")
    else:
        public = [case for part in parts for case in part.public]
        secret = [case for part in parts for case in part.secret]
        for name, cases in ("cases", public), ("secret_cases", secret):
            body = textwrap.indent(f"return {listed(cases)}", INDENT)
            lines += [f"\n\ndef {name}():\n{body}"] * bool(cases)
    return "\n".join(lines)


def _code(case: Case, uses_equals: bool) -> str:
    """One problem has one kind of equality, so beside `==` the stricter kind compares text."""
    return "\n".join(
        f"repr({code})" if compares == "written" and uses_equals else code
        for code, compares in case
    )


def _is_an_example(step: Step) -> bool:
    """A call on plain values, which students could read in the test's cell."""
    names = [each for each in ast.walk(ast.parse(step.code)) if isinstance(each, ast.Name)]
    return step.compares == "==" and len(names) == 1 and step.code.startswith(f"{names[0].id}(")


def _bracketed(items: list[str], brackets: str) -> str:
    if len(one_line := ", ".join(items)) < 70 and "\n" not in one_line:
        return f"{brackets[0]}{one_line}{brackets[1]}"
    inside = textwrap.indent("".join(f"{each},\n" for each in items), INDENT)
    return f"{brackets[0]}\n{inside}{brackets[1]}"


def _quoted(text: str) -> str:
    if "\n" not in text:
        return repr(text) if '"' in text else json.dumps(text, ensure_ascii=False)
    for quotes in ('"""', "'''"):
        if quotes not in text:
            return f"{'r' * (chr(92) in text)}{quotes}\n{text}\n{quotes}"
    return repr(text)

"""Given a way to call a function, says whether it solves a problem.

verdict = run_cases(lab, lab.problem("p3"), runner.run)
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from autograder.exercises.lab import Lab, Problem, Round
from autograder.feedback import wording
from autograder.feedback.comparing import JUDGE_FAILED, MOST_PRINTED, Comparison, Failure
from autograder.feedback.mistakes import recognise
from autograder.feedback.verdict import FailingCall, Row, Verdict, VerdictStatus
from autograder.running.requests import (
    PRINTED_PER_CALL,
    SECONDS_PER_CALL,
    Arguments,
    Call,
    Cases,
    Results,
)
from autograder.running.worker_requests import SEED
from autograder.values.faults import TIMEOUT, Fault

SECONDS_PER_SMALL_CALL = 0.15
SECONDS_FOR_LARGE_CASE = 0.5
SECRETS_FOLLOW = "More cases will be run when your work is graded."

QUESTIONS = {
    "changes": "it doesn't change its arguments as the solution does. Must it? Set `changes` in "
    '{}/checks.py to "same" or "any".',
    "prints": "it doesn't print what the solution prints. Must it? Set `prints` in "
    '{}/checks.py to "same" or "any".',
}
JUDGE_HOLDS = "The lab's judge.py failed on this answer. Check both."
MOST_LINES_OF_A_LOOP = 8

Caller = Callable[[Call], Results]


def run_cases(
    lab: Lab, problem: Problem, call: Caller, code: str = "", *, is_stateless: bool = False
) -> Verdict:
    """A stateless function has no one-off work to excuse a slow call, and is asked nothing anew."""
    seconds = SECONDS_PER_SMALL_CALL if problem.small_cases and is_stateless else SECONDS_PER_CALL
    seen: Comparison | None = None
    results, held, count = Results(), "", 0
    for round_ in problem.rounds:
        known = 0
        if is_stateless and seen and not seen.judges:  # a judge may weigh random results
            known = round_.calls_shared_with(seen.round)
        latest = call(replace(request_for(lab, problem, round_, known), seconds=seconds))
        results = latest.after(results, known) if known else latest
        seen = Comparison(lab, problem, round_, results, code)
        if seen.failure:
            return _verdict_on_failure(seen, seen.failure)
        count = len(results.texts) + (count if round_.first_secret == 0 else 0)
        held = held or _open_question(lab, problem, round_, results)
    notes = [SECRETS_FOLLOW] if problem.has_secret_cases and round_.first_secret is None else []
    summary = f"Passed all {count:,} hidden tests."
    if problem.large_case:
        arguments, advice = problem.large_case
        cases = Cases.of([lab.codec.decode(arguments)])
        if call(Call(problem.function_name, cases, SECONDS_FOR_LARGE_CASE)).timed_out:
            notes.append(f"It is right, but too slow. {advice}")
    return Verdict("passed", summary, notes=tuple(notes), held=held)


def _open_question(lab: Lab, problem: Problem, round_: Round, results: Results) -> str:
    """What the lab has left unsaid, if an answer with the right values would fail on it."""
    for rule in problem.unsaid:
        strict = replace(problem, **{rule: "same"})  # type: ignore[arg-type]
        if Comparison(lab, strict, round_, results).failure:
            return f"Its values are right, but {QUESTIONS[rule].format(problem.id)}"
    return ""


def request_for(lab: Lab, problem: Problem, round_: Round, start: int = 0) -> Call:
    is_secret, judge = round_.first_secret is not None, lab.modules.load(f"{problem.id}/judge.py")
    return Call(
        problem.function_name,
        lab.cases(round_, start),
        seed=SEED,
        optional=0 if is_secret else judge.get("optional_cases", 0),
        most_printed=PRINTED_PER_CALL if problem.prints == "any" else MOST_PRINTED,
        secret=is_secret,
    )


def _verdict_on_failure(seen: Comparison, failure: Failure) -> Verdict:
    mistake, telling_call = recognise(seen)
    if telling_call:  # the call that is shown must show the mistake that is named
        failure = Failure(seen.calls.index(telling_call))
    _, got, expected = telling_call or seen.call
    fault = got if isinstance(got, Fault) and not seen.same(got, expected) else None
    status, summary = headline(seen.problem.function_name, fault)
    return Verdict(
        status,
        summary,
        _failing_call(seen, failure) if seen.results.exact or not fault else None,
        fault,
        mistake,
        behaviour=seen.behaviour,
        timed=status == "timeout",
        held=JUDGE_HOLDS if failure.reason.startswith(JUDGE_FAILED) else "",
        secret=seen.round.first_secret is not None,
        seen=seen,
    )


def headline(name: str, fault: Fault | None) -> tuple[VerdictStatus, str]:
    if fault is None:
        return "failed", f"Not yet: `{name}` doesn't pass this test."
    if fault.kind == TIMEOUT:
        return "timeout", f"`{name}` didn't finish, so it was stopped."
    return "error", f"`{name}` stopped with an error."


def _failing_call(seen: Comparison, failure: Failure) -> FailingCall:
    lab, index = seen.lab, failure.case
    arguments = lab.arguments(seen.round)[index]
    got, expected = (lab.codec.decode(each.texts[index]) for each in (seen.results, seen.key))
    is_wrong = not seen.same(got, expected)
    shows_got = failure.shows_value and not isinstance(got, Fault)
    shows_expected = not failure.reason and (not seen.judges or isinstance(expected, Fault))
    rows = []
    if shows_got and is_wrong:
        picture = draw(lab, got, arguments, expected)
        rows.append(Row("gave", wording.python_text(got, lab.words), picture))
    if shows_expected and isinstance(expected, Fault) and is_wrong:
        rows.append(Row("should raise", expected.kind))
    elif shows_expected and is_wrong and (shows_got or expected is not None):
        picture = draw(lab, expected, arguments, got)
        rows.append(Row("should give", wording.python_text(expected, lab.words), picture))
    differences = [wording.difference(got, expected, seen.same)] if len(rows) == 2 else []
    if index in seen.wrong_printouts(seen.key) and not seen.results.timed_out:
        printouts = (each.printed.get(index, "") for each in (seen.results, seen.key))
        differences.append(wording.printed_difference(*printouts))
    rows += _effect_rows(seen, index)
    pictures = "".join(draw(lab, each, (), None) for each in arguments)
    return FailingCall(
        wording.call_text(seen.problem.function_name, arguments, lab.words),
        list(seen.problem.rounds).index(seen.round),
        index,
        pictures,
        lab.files.get("drawing.css", "") if pictures or any(row.picture for row in rows) else "",
        tuple(rows),
        failure.reason,
        " ".join(filter(None, differences)),
    )


def _effect_rows(seen: Comparison, index: int) -> Iterator[Row]:
    printed, wrong_printout = seen.results.printed.get(index, ""), seen.wrong_printouts(seen.key)
    if seen.results.timed_out:  # a process that had to be killed can't say what it printed
        start = printed.splitlines()[:MOST_LINES_OF_A_LOOP]
        ending = ["…"] * (len(start) < len(printed.splitlines()))
        printed = "\n".join(line[:PRINTED_PER_CALL] for line in start + ending)
    if printed or (index in wrong_printout and not seen.results.timed_out):
        yield Row("printed", printed or "(nothing)", is_printout=True)
    if index in wrong_printout:
        yield Row("should print", seen.key.printed.get(index, "(nothing)"), is_printout=True)
    if index in seen.wrong_changes(seen.key) and not seen.results.timed_out:
        left, wanted = seen.after(seen.results, index), seen.after(seen.key, index)
        left = left if isinstance(left, tuple) else [left] * len(wanted)  # it may have grown huge
        for name, got, expected in zip(seen.problem.parameters, left, wanted, strict=False):
            if not seen.same(got, expected):
                words = seen.lab.words
                yield Row(f"left {name} as", wording.python_text(got, words))
                yield Row(f"should leave {name} as", wording.python_text(expected, words))


def draw(lab: Lab, value: Any, arguments: Arguments, other: Any, how: str = "picture") -> str:
    """What the lab's drawing.py makes of a value, if anything."""
    function = lab.modules.functions("drawing.py").get(how)
    with lab.modules.blaming("drawing.py"):
        return str(function(value, arguments, other) or "") if function else ""

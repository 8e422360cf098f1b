"""Given a way to run cases on an answer, says whether it solves a problem.

verdict = run_cases(lab, lab.problem("p3"), runner.run)
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from autograder.exercises.case import Cases
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Message, Outcomes
from autograder.exercises.problem import Problem, Round
from autograder.feedback.comparing import JUDGE_FAILED, Comparison, Failure
from autograder.feedback.failing_step import failing_step
from autograder.feedback.mistakes import looks_endless, recognise
from autograder.feedback.verdict import Verdict, VerdictStatus
from autograder.running.requests import (
    MOST_PRINTED,
    PRINTED_PER_CALL,
    SECONDS_PER_CALL,
    SECONDS_PER_PROBLEM,
    SEED,
    Call,
)
from autograder.values.faults import TIMEOUT, TOO_SLOW, Fault
from autograder.values.kind import counted

SECONDS_PER_SMALL_CALL = 0.15
SECONDS_FOR_LARGE_CASE = 0.5
SECRETS_FOLLOW = "More cases will be run when your work is graded."
ONLY_SECRETS = "Your answer is there. Its tests are run only when your work is graded."
QUESTIONS = {
    "changes": "it doesn't change its arguments as the solution does. Must it? Set `changes` in "
    '{}/checks.py to "same" or "any".',
    "prints": "it doesn't print what the solution prints. Must it? Set `prints` in "
    '{}/checks.py to "same" or "any".',
}
JUDGE_HOLDS = "The lab's judge.py failed on this answer. Check both."

Caller = Callable[[Call], Outcomes]


def run_cases(
    lab: Lab,
    problem: Problem,
    call: Caller,
    code: str = "",
    *,
    is_stateless: bool = False,
    secrets: bool = True,
) -> Verdict:
    """A stateless function has no one-off work to excuse a slow call, and is asked nothing anew."""
    if not problem.rounds:
        return Verdict("unmarked", ONLY_SECRETS)
    rounds = problem.rounds if secrets else problem.public_rounds
    parts = [[r for r in rounds if r.part == part] for part in range(len(problem.parts))]
    runs = [_run_part(lab, problem, each, call, code, is_stateless) for each in parts]
    # Naming a mistake may call the answer again, which must not come before another part's cases.
    results = [
        (each if isinstance(each, Verdict) else _verdict_on_failure(each, call), count)
        for each, count in runs
    ]
    held = next((verdict.held for verdict, _ in results if verdict.held), "")
    if failed := [verdict for verdict, _ in results if not verdict.passed]:
        passes = [verdict.passed for verdict, _ in results]
        share = sum(part for part, passed in zip(problem.parts, passes, strict=True) if passed)
        return replace(min(failed, key=lambda verdict: verdict.secret), share=share, held=held)
    has_more = problem.has_secret_cases and problem.rounds == problem.public_rounds
    notes = [SECRETS_FOLLOW] * has_more
    if problem.large_case:
        arguments, advice = problem.large_case
        cases = Cases.of([lab.codec.decode(arguments)])
        if call(Call(problem.subject, cases, SECONDS_FOR_LARGE_CASE)).timed_out:
            notes.append(f"It is right, but too slow. {advice}")
    count = sum(count for _, count in results)
    summary = f"Passed {'all' if count > 1 else 'the'} {counted(count, 'hidden test')}."
    return Verdict("passed", summary.replace("the 1 ", "the "), notes=tuple(notes), held=held)


def _run_part(
    lab: Lab, problem: Problem, rounds: list[Round], call: Caller, code: str, is_stateless: bool
) -> tuple[Verdict | Comparison, int]:
    """One part's pass or else its failed round, and how many cases it passed."""
    seen: Comparison | None = None
    outcomes, held, count = Outcomes(), "", 0
    for round_ in rounds:
        known = 0
        is_afresh = is_stateless or (round_.is_secret and not problem.has_lines)
        if is_afresh and seen and not seen.judges:  # a judge may weigh random results
            known = problem.repeated_calls[round_]
        request = request_for(lab, problem, round_, known)
        if problem.small_cases and is_stateless and not problem.seconds:
            request = replace(request, seconds=SECONDS_PER_SMALL_CALL)
        latest = call(request)
        outcomes = latest.after(outcomes, known) if known else latest
        seen = Comparison(lab, problem, round_, outcomes, code)
        if round_ not in latest.passes and seen.failure:
            return seen, 0
        latest.passes.append(round_)
        made = len(round_.cases) if problem.has_lines else len(outcomes.texts)
        count = made + (count if round_.first_secret == 0 else 0)
        held = held or _open_question(lab, problem, round_, outcomes)
    return Verdict("passed", "", held=held), count


def _open_question(lab: Lab, problem: Problem, round_: Round, outcomes: Outcomes) -> str:
    """What the lab has left unsaid, if an answer with the right values would fail on it."""
    for rule in problem.unsaid:
        strict = replace(problem, **{rule: "same"})  # type: ignore[arg-type]
        if Comparison(lab, strict, round_, outcomes).failure:
            return f"Its values are right, but {QUESTIONS[rule].format(problem.id)}"
    return ""


def request_for(lab: Lab, problem: Problem, round_: Round, start: int = 0) -> Call:
    judge, seconds = lab.modules.load(f"{problem.id}/judge.py"), problem.seconds or SECONDS_PER_CALL
    return Call(
        problem.function_name,
        lab.cases(round_, start),
        seconds,
        SECONDS_PER_PROBLEM * max(1.0, seconds),
        seed=SEED,
        optional=0 if round_.is_secret else judge.get("optional_cases", 0),
        most_printed=PRINTED_PER_CALL if problem.prints == "any" else MOST_PRINTED,
        secret=round_.is_secret,
    )


def _verdict_on_failure(seen: Comparison, call: Caller) -> Verdict:
    failure = seen.failure
    assert failure
    mistake, telling_case, also_fits = recognise(seen, partial(_record, seen, call))
    if telling_case not in (None, failure.case):  # the call must show the mistake that is named
        failure = Failure(telling_case or 0)
    got, expected = seen.outcome_at(failure.case)
    fault = got if isinstance(got, Fault) and not seen.same(got, expected) else None
    if fault and fault.kind == TIMEOUT and not fault.message and not looks_endless(seen):
        fault = replace(fault, message=TOO_SLOW)
    if fault and isinstance(expected, Fault) and expected.kind in (fault.kind, *fault.bases):
        fault = None  # only its message is wrong
    status, summary = headline(seen.problem.label, fault)
    return Verdict(
        status,
        summary,
        failing_step(seen, failure) if seen.outcomes.exact or not fault else None,
        fault,
        mistake,
        behaviour=seen.behaviour,
        timed=status == "timeout",
        held=JUDGE_HOLDS if failure.reason.startswith(JUDGE_FAILED) else "",
        secret=seen.round.is_secret,
        also_fits=also_fits,
        seen=seen,
    )


def _record(seen: Comparison, call: Caller, index: int) -> Message:
    """Run a case again up to this step, line by line."""
    lab, round_ = seen.lab, seen.round
    steps = lab.steps(round_)[lab.case_at(round_, index).start : index + 1]
    request = request_for(lab, seen.problem, round_)
    outcomes = call(replace(request, cases=Cases.of(steps), optional=0, stepped=len(steps)))
    recording = lab.codec.decode(outcomes.texts[-1])
    return recording if isinstance(recording, dict) else {}


def headline(label: str, fault: Fault | None) -> tuple[VerdictStatus, str]:
    if fault is None:
        return "failed", f"Not yet: {label} doesn't pass this test."
    if fault.kind == TIMEOUT:
        return "timeout", f"{opening(label)} didn't finish, so it was stopped."
    return "error", f"{opening(label)} stopped with an error."


def opening(label: str) -> str:
    """A problem's label, at the start of a sentence."""
    return label[0].upper() + label[1:]

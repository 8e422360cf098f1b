"""The one checker: given a way to call a function, says whether it solves a problem."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from autograder import common_mistakes
from autograder.judges import Failure, Judge
from autograder.mistakes import Evidence, Mistake
from autograder.problem import Problem
from autograder.verdict import Diagnosis, FailingCall, Shown, Verdict, VerdictStatus
from wordle_panel.runtime.faults import TIMEOUT, Fault
from wordle_panel.runtime.requests import Call, Results
from wordle_panel.runtime.values import show

SEED = 5  # so that code which uses `random` gets the same verdict every time

Caller = Callable[[Call], Results]


def check_function(problem: Problem, call: Caller) -> Verdict:
    for judge in problem.rounds:
        verdict = _check_round(problem, judge, call)
        if not verdict.passed:
            break
    return verdict


def _check_round(problem: Problem, judge: Judge, call: Caller) -> Verdict:
    results = call(
        Call.of(
            problem.function_name,
            judge.cases,
            seconds=problem.seconds_per_call,
            seed=SEED,
            optional=judge.optional,
            tiny=problem.tiny_cases,
        )
    )
    failure = _find_failure(judge, results)
    if failure is None:
        return Verdict("passed", f"Passed all {len(results.values):,} hidden tests.", credit=1.0)

    evidence = Evidence(judge, problem.solution, problem.examples, results, failure)
    fault = evidence.got if isinstance(evidence.got, Fault) else None
    mistake = next(_recognise(problem, evidence), None)
    status, summary = headline(problem.function_name, fault)
    has_side_effects = results.changed or results.overwritten
    return Verdict(
        status,
        summary,
        call=_failing_call(problem, evidence) if results.exact or not fault else None,
        fault=fault,
        diagnosis=Diagnosis.of(mistake) if mistake else None,
        credit=judge.credit(results.values) / (2 if has_side_effects else 1),
        behaviour=_fingerprint(results),
    )


def headline(name: str, fault: Fault | None) -> tuple[VerdictStatus, str]:
    if fault is None:
        return "failed", f"Not yet: `{name}` doesn't pass this test."
    if fault.kind == TIMEOUT:
        return "timeout", f"`{name}` didn't finish, so it was stopped."
    return "error", f"`{name}` stopped with an error."


def _find_failure(judge: Judge, results: Results) -> Failure | None:
    values, cases = results.values, judge.cases
    if results.timed_out:
        return Failure(len(values) - 1)
    failure = judge.failure(values)
    if changed := cases.watched.intersection(results.changed, range(len(values))):
        index = min(changed)
        if failure is None or index <= failure.index or not failure.shows_value:
            after = show(results.changed[index])
            return Failure(index, f"changed its arguments, to `{after}`", shows_value=False)
    if failure is None and results.overwritten:
        reason = "returned a list that a later call then changed"
        return Failure(0, reason, shows_value=False)
    return failure


def _recognise(problem: Problem, evidence: Evidence) -> Iterator[Mistake]:
    """The mistakes that fit, the most telling first."""

    def showing(mistakes: Iterable[Mistake]) -> Iterator[Mistake]:
        return (each for each in mistakes if each.symptom and each.symptom(evidence))

    common = common_mistakes.DECISIVE + common_mistakes.GENERAL
    return chain(
        showing(common_mistakes.DECISIVE),
        problem.wrong.exact_matches(evidence),
        showing(each for each in problem.wrong.programs if each not in common),
        showing(common_mistakes.GENERAL),
    )


def _failing_call(problem: Problem, evidence: Evidence) -> FailingCall:
    judge, failure = evidence.judge, evidence.failure
    shows_got = failure.shows_value and not isinstance(evidence.got, Fault)
    shows_expected = judge.expected and not failure.reason
    return FailingCall(
        problem.function_name,
        judge.cases.arguments[failure.index],
        got=Shown(evidence.got) if shows_got else None,
        expected=Shown(judge.expected[failure.index]) if shows_expected else None,
        reason=failure.reason,
        printed=evidence.results.printed.get(failure.index, ""),
    )


def _fingerprint(results: Results) -> str:
    distinct = {id(value): value for value in results.values}
    texts = {
        identity: value.kind if isinstance(value, Fault) else repr(value)
        for identity, value in distinct.items()
    }
    answers = "\n".join([texts[id(value)] for value in results.values])
    return hashlib.sha256(answers.encode(errors="replace")).hexdigest()[:12]

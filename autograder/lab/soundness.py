"""A slip in a solution must never become what students are asked to match."""

from autograder.exercises.lab import Lab
from autograder.exercises.lab_modules import LabError
from autograder.exercises.outcomes import CUT_MARK
from autograder.exercises.problem import Problem, Round
from autograder.feedback import mistakes
from autograder.feedback.comparing import Comparison
from autograder.feedback.wording import step_text
from autograder.lab.folder import Folder
from autograder.lab.solved import Solved
from autograder.running.requests import MOST_PRINTED
from autograder.values.faults import SLIPS, TIMEOUT, Fault
from autograder.values.kinds import all_within
from autograder.values.objects import Uncomparable
from autograder.values.raised import kind_raised


def require_loaded(folder: Folder, problem: Problem, solved: Solved) -> None:
    notebook = solved.notebook
    for statement in notebook.needs[problem.subject]:
        is_own = notebook.cell_of(statement).id == problem.answer_id
        fault = notebook.faults.get(statement)
        if fault and (is_own or statement.binds) and statement not in notebook.of_programs:
            raise _error_at(folder, problem, fault, _in_words(fault))


def require_sound(folder: Folder, lab: Lab, problem: Problem, round_: Round) -> None:
    key = round_.keys[0]
    steps, always_raises = lab.steps(round_), all(map(kind_raised, key.texts))
    for step, text in zip(steps, key.texts, strict=False):
        if kind_raised(text) and "raise" not in (fault := lab.codec.decode(text)).code:
            is_failed_test = fault.kind == "AssertionError" and not fault.line
            if fault.kind in SLIPS or is_failed_test or always_raises:
                place = step_text(problem, step)
                raise _error_at(folder, problem, fault, f"in `{place}`, {_in_words(fault)}")
    is_judged, judged = f"{problem.id}/judge.py" in lab.files, problem.as_key(key)
    compared = {*judged.changed.values(), *(() if is_judged else key.texts)}
    cut = [p for t in compared for p in all_within(lab.codec.decode(t)) if type(p) is Uncomparable]
    if problem.changes == "none" and key.changed:
        cause = 'it changes an argument, and checks.py has `changes = "none"`'
    elif key.overwritten or any(text.endswith(CUT_MARK) for text in judged.printed.values()):
        cause = f"it reuses one list for all calls, or prints over {MOST_PRINTED:,} characters"
    elif cut:
        cause = f"it gives `{cut[0].shown:.60}`, which is too large or too deep to compare"
    elif not (is_judged or problem.has_lines) and mistakes.answers_change(round_.cases, key.texts):
        cause = "the same call gives different results. If it should, add a judge.py"
    elif failure := Comparison(lab, problem, round_, key).failure:
        call = step_text(problem, steps[failure.case])
        cause = f"judge.py rejects the solution's own result for `{call}`. {failure.reason}"
    else:
        return
    raise folder.error(f"{problem.id}/solution.py", problem.function_name, cause.strip())


def _error_at(folder: Folder, problem: Problem, fault: Fault, cause: str) -> LabError:
    """At the line that has the fault, in whichever of the lab's files that is."""
    files = folder.files
    if not fault.line:  # the step itself raised
        return folder.error(f"{problem.id}/checks.py", "cases", cause)
    own_first = sorted(files, key=lambda name: name != f"{problem.id}/solution.py")
    for name in [each for each in own_first if each.endswith(("solution.py", ".md"))]:
        lines = enumerate(files[name].split("\n"), 1)
        if numbers := [n for n, line in lines if line.strip() == fault.code]:
            nearest = min(numbers, key=lambda number: abs(number - fault.line))
            return LabError.at(folder.place, name, nearest, cause)
    return folder.error(f"{problem.id}/solution.py", "", cause)


def _in_words(fault: Fault) -> str:
    if fault.kind == TIMEOUT:
        return "it is too slow. If it is meant to be, set `seconds` in checks.py"
    if fault.kind == "InputCalled":
        return (
            'it calls `input()`, and the case has no line left to type. Give it more under "input"'
        )
    return f"{fault.kind}: {fault.message}"

"""Tests a lab. This is the only test that a lab needs.

with Sandbox() as sandbox:
    remarks = list(verify(folder, lab, sandbox.start))
"""

import builtins
import inspect
import keyword
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from autograder.exercises.lab import Lab, Problem
from autograder.exercises.lab_modules import file_of
from autograder.exercises.rules import IDEAS, USUAL_MODULES, word_of
from autograder.feedback.run_cases import run_cases
from autograder.feedback.verdict import Verdict
from autograder.feedback.wording import call_text, verdict_text
from autograder.lab.building import LabBuilder, mistake_id
from autograder.lab.folder import WORDS, Folder
from autograder.lab.mutants import mutants
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.notebook.loaded import StartRunner
from autograder.sandbox import Sandbox
from autograder.values.faults import Fault

MOST_MUTANTS = 100  # for each problem
OTHER_HASH_SEEDS = (1, 2, 3)
QUESTIONS = {
    "changes": "the solution changes an argument and also returns a value. Must an answer change "
    'it in the same way? Write `changes = "same"` if so, and `changes = "any"` if not.',
    "prints": "the solution prints and also returns a value. Must an answer print the same? "
    'Write `prints = "same"` if so, and `prints = "any"` if not.',
}


class Remark(NamedTuple):
    file: str
    line: int | None
    text: str
    is_fault: bool = False  # otherwise it is a warning

    def as_text(self, place: str) -> str:
        where = f"{PurePath(place, self.file)}" + (f", line {self.line}" if self.line else "")
        return f"{'Fault' if self.is_fault else 'Warning'}: {where}: {self.text}"


def verify(folder: Folder, lab: Lab, start: StartRunner) -> Iterator[Remark]:
    with ExitStack() as stack:
        sandboxes = [stack.enter_context(Sandbox(hash_seed=seed)) for seed in OTHER_HASH_SEEDS]
        yield from _verify(folder, lab, start, [each.start for each in sandboxes])


def _verify(
    folder: Folder, lab: Lab, start: StartRunner, reseeded: list[StartRunner]
) -> Iterator[Remark]:
    builder = LabBuilder(folder, lab.words)
    for problem in lab.problems:
        if problem.is_written:
            continue
        file = f"{problem.id}/solution.py"
        yield from _unclear_rules(folder, lab, problem)
        if not (verdict := verdict_among_solutions(lab, problem, problem.solution, start)).passed:
            why = " ".join(verdict_text(verdict).split("\n"))
            yield Remark(file, None, f"the solution fails its own Check. {why}", is_fault=True)
            continue
        yield from _set_order(lab, problem, reseeded)
        yield from _idle_answers(lab, problem, start)
        yield from _wrong_programs(builder, lab, problem)
        yield from _accidental_errors(lab, problem)
        for mutant in islice(mutants(folder.files[file]), MOST_MUTANTS):
            if verdict_among_solutions(lab, problem, mutant.source, start).passed:
                advice = "If that is wrong, add a case that shows it."
                yield Remark(file, mutant.line, f"it still passes {mutant.change}. {advice}")


def verdict_among_solutions(lab: Lab, problem: Problem, source: str, start: StartRunner) -> Verdict:
    """The verdict on an answer, in a notebook that has the other functions right."""
    others = [each for each in lab.problems if each.function_name != problem.function_name]
    cells = [Cell(each.answer_id, each.solution) for each in others]
    cells.append(Cell(problem.answer_id, source))
    return check_notebook(lab, cells, start, problems=[problem]).verdicts[problem.id]


def _unclear_rules(folder: Folder, lab: Lab, problem: Problem) -> Iterator[Remark]:
    file = f"{problem.id}/checks.py"
    for rule in problem.unsaid:
        yield Remark(file, None, QUESTIONS[rule], is_fault=True)
    for rule in ("banned", "required"):
        for entry in getattr(problem, rule):
            if not _can_match(entry, lab):
                cause = (
                    f"{entry!r} in `{rule}` can match nothing. Name a keyword, a function, a "
                    'method, a module, "recursion" or "comprehension".'
                )
                yield Remark(file, folder.line_of(file, rule), cause, is_fault=True)


def _can_match(entry: str, lab: Lab) -> bool:
    word, (module, dot, _) = word_of(entry), entry.strip().partition(".")
    types = [each for each in vars(builtins).values() if isinstance(each, type)]
    known = {*keyword.kwlist, *IDEAS, *lab.provided, *lab.function_names, *vars(builtins)}
    if word in known.union(*map(dir, [*types, *lab.provided.values()])):
        return True
    if not (word.isidentifier() and (module := module if dot else word).isidentifier()):
        return False
    if not dot and find_spec(word):
        return True
    homes = filter(find_spec, [*[module] * bool(dot), *USUAL_MODULES, "numpy", "pandas"])
    members = (each for home in homes for each in vars(import_module(home)).items())
    return any(
        word == name or (isinstance(each, type) and word in dir(each)) for name, each in members
    )


def _set_order(lab: Lab, problem: Problem, reseeded: list[StartRunner]) -> Iterator[Remark]:
    for start in reseeded:
        verdict = verdict_among_solutions(lab, problem, problem.solution, start)
        if not verdict.passed:
            call = f"`{verdict.call.text}`" if verdict.call else "a call"
            cause = (
                f"the result of {call} depends on the hash seed, which sets the order of a set. "
                "Right answers would fail. Sort the result, return the set, or add a judge.py."
            )
            yield Remark(f"{problem.id}/solution.py", None, cause, is_fault=True)
            return


def _idle_answers(lab: Lab, problem: Problem, start: StartRunner) -> Iterator[Remark]:
    idle = f"def {problem.function_name}(*arguments):\n    return"
    for source, what in ((problem.stub, "the stub"), (idle, "a function that does nothing")):
        if verdict_among_solutions(lab, problem, source, start).passed:
            advice = (
                "Add a case in which the solution returns, prints, changes or raises something."
            )
            yield Remark(f"{problem.id}/checks.py", None, f"{what} passes. {advice}", is_fault=True)


def _wrong_programs(builder: LabBuilder, lab: Lab, problem: Problem) -> Iterator[Remark]:
    for name, program in builder.wrong_programs(problem.id).items():
        call = partial(builder.call, program)
        verdict = run_cases(lab, problem, call, code=inspect.getsource(program))
        named = verdict.diagnosis.id if verdict.diagnosis else ""
        # Words of the instructor's own may offer no case that tells two mistakes apart.
        is_fault = verdict.passed or WORDS not in builder.folder.files
        if verdict.passed:
            cause = f"passes every case of {problem.id}. Add a case that it gets wrong"
        elif named != mistake_id(name) and is_fault:
            rival = f"is taken for `{named}`" if named else "isn't recognised"
            cause = f"{rival} in {problem.id}. Add a case that sets it apart"
        elif named != mistake_id(name):
            rival = f"and `{named}` look alike" if named else "isn't recognised"
            cause = f"{rival} in {problem.id} on these words. It fails, but the advice may not fit"
        else:
            continue
        line = program.__code__.co_firstlineno
        yield Remark(file_of(program), line, f"`{name}` {cause}.", is_fault)


def _accidental_errors(lab: Lab, problem: Problem) -> Iterator[Remark]:
    """Students must raise what the solution raises, even where it never meant to."""
    round_ = problem.rounds[-1]
    for arguments, text in zip(lab.arguments(round_), round_.keys[0].texts, strict=False):
        if isinstance(fault := lab.codec.decode(text), Fault) and "raise" not in fault.code:
            call = call_text(problem.function_name, arguments)
            cause = (
                f"`{call}` stops with {fault.kind}, so students' answers must too. Is that meant?"
            )
            yield Remark(f"{problem.id}/solution.py", fault.line, cause)
            return

"""Tests a lab. This is the only test that a lab needs.

with Sandbox() as sandbox:
    remarks = list(verify(folder, lab, sandbox.start))
"""

import builtins
import inspect
import json
import keyword
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import PurePath
from types import FunctionType
from typing import NamedTuple

from autograder.exercises.case import Line
from autograder.exercises.lab import Lab
from autograder.exercises.lab_modules import file_of
from autograder.exercises.problem import Problem
from autograder.exercises.rules import IDEAS, word_of
from autograder.feedback.run_cases import run_cases
from autograder.feedback.verdict import Verdict
from autograder.feedback.wording import step_text, verdict_text
from autograder.lab.answer_keys import wrong_answer
from autograder.lab.building import LabBuilder
from autograder.lab.folder import WORDS, Folder
from autograder.lab.loading import beside_data
from autograder.lab.mutants import mutants
from autograder.lab.problem_files import mistake_id
from autograder.lab.reuse import keep, key_of_problem, recall
from autograder.lab.solved import Solved, solved_cells
from autograder.notebook.cells import parse_cell
from autograder.notebook.checking import check_notebook
from autograder.notebook.loaded import StartRunner
from autograder.notebook.words_used import USUAL_MODULES
from autograder.running.requests import SECONDS_PER_CALL
from autograder.sandbox import Sandbox
from autograder.values.faults import Fault
from autograder.values.kinds import all_within
from autograder.values.objects import Other

MOST_MUTANTS = 100  # for each problem
OTHER_HASH_SEEDS = (1, 2, 3)
NEVER_TESTED = "no case ever reaches this line, so it is never tested. Add one that does."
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


def verify(
    folder: Folder,
    lab: Lab,
    start: StartRunner,
    working_on: Callable[[Problem], AbstractContextManager[object]] = nullcontext,
) -> Iterator[Remark]:
    """A problem that was sound is tested again only once something that bears on it has changed."""
    with ExitStack() as stack:
        tester = _Tester(folder, lab, start, stack)
        for problem in lab.problems:
            if problem.is_manual:
                continue
            key = key_of_problem(folder, lab, problem)
            try:
                remarks = [Remark(*each) for each in json.loads(recall("remarks", key))]
            except ValueError:
                with working_on(problem):
                    remarks = list(tester.remarks_on(problem))
                if not any(each.is_fault for each in remarks):
                    keep("remarks", key, json.dumps(remarks).encode())
            yield from remarks


@dataclass
class _Tester:
    folder: Folder
    lab: Lab
    start: StartRunner
    stack: ExitStack

    @cached_property
    def _builder(self) -> LabBuilder:
        return LabBuilder(self.folder, self.lab.words)

    @cached_property
    def _reseeded(self) -> list[StartRunner]:
        return [self.stack.enter_context(Sandbox(hash_seed=n)).start for n in OTHER_HASH_SEEDS]

    def remarks_on(self, problem: Problem) -> Iterator[Remark]:
        folder, lab, start = self.folder, self.lab, self.start
        with beside_data(folder):
            programs = self._builder.files[problem.id].wrong_programs
        yield from _unclear_rules(folder, lab, problem)
        began = time.monotonic()
        if not (verdict := verdict_among_solutions(lab, problem, problem.solution, start)).passed:
            why = " ".join(verdict_text(verdict).split("\n"))
            cause = f"the solution fails its own Check. {why}"
            yield Remark(f"{problem.id}/solution.py", None, cause, is_fault=True)
            return
        enough = SECONDS_PER_CALL + 2 * (time.monotonic() - began)  # for a mutant that does end
        yield from _set_order(lab, problem, self._reseeded)
        yield from _idle_answers(lab, problem, start)
        yield from _wrong_programs(self._builder, lab, problem, programs)
        yield from _weak_steps(lab, problem)
        seconds = problem.seconds and min(problem.seconds, enough)
        yield from _mutants_that_pass(folder, lab, problem, start, seconds)


def _mutants_that_pass(
    folder: Folder, lab: Lab, problem: Problem, start: StartRunner, seconds: float | None
) -> Iterator[Remark]:
    file, problem = f"{problem.id}/solution.py", replace(problem, seconds=seconds)
    lab = replace(lab, problems=[problem if p.id == problem.id else p for p in lab.problems])
    unreached = _given_lines(folder.files[file], lab, problem)
    for mutant in islice(mutants(folder.files[file]), MOST_MUTANTS):
        if any(mutant.line in each for each in unreached):
            continue
        if verdict_among_solutions(lab, problem, mutant.source, start).passed:
            unreached.append(mutant.block)
            advice = f"it still passes {mutant.change}. If that is wrong, add a case that shows it."
            yield Remark(file, mutant.line, NEVER_TESTED if mutant.block else advice)


def _given_lines(source: str, lab: Lab, problem: Problem) -> list[range]:
    """Those that set a name which the cases give a value of their own."""
    lines = [step for each in problem.rounds for step in lab.steps(each) if isinstance(step, Line)]
    given = {name for line in lines for name in line.scene.given}
    snippets = [each.snippet for each in parse_cell(source).statements]
    return [range(s.first_line, s.first_line + 1) for s in snippets if s.sets and s.sets <= given]


def verdict_among_solutions(lab: Lab, problem: Problem, source: str, start: StartRunner) -> Verdict:
    """The verdict on an answer, in a notebook that has the other problems right."""
    cells = solved_cells(lab, problem, source)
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
    known = {
        *keyword.kwlist,
        *IDEAS,
        *lab.provided,
        *lab.function_names,
        *lab.variable_names,
        *vars(builtins),
    }
    if word in known.union(*map(dir, [*types, *lab.provided.values()])):
        return True
    if not (word.isidentifier() and (module := module if dot else word).isidentifier()):
        return False
    if not dot and find_spec(word):
        return True
    homes = filter(find_spec, [*[module] * bool(dot), *USUAL_MODULES, "numpy", *lab.packages])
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
    second = (idle, "a function that does nothing") if problem.function_name else ("pass", "`pass`")
    for source, what in ((problem.stub, "the stub"), second):
        if verdict_among_solutions(lab, problem, source, start).passed:
            advice = (
                "Add a case in which the solution returns, prints, changes or raises something."
            )
            yield Remark(f"{problem.id}/checks.py", None, f"{what} passes. {advice}", is_fault=True)


def _wrong_programs(
    builder: LabBuilder, lab: Lab, problem: Problem, programs: dict[str, FunctionType]
) -> Iterator[Remark]:
    for name, program in programs.items():
        answer = wrong_answer(problem, program)
        with closing(Solved(lab, problem, builder.modules.provided, answer)) as solved:
            verdict = run_cases(lab, problem, solved.call, code=inspect.getsource(program))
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


def _weak_steps(lab: Lab, problem: Problem) -> Iterator[Remark]:
    """Students must raise what the solution raises, even by accident. An object tests little."""
    remarks = {}
    for round_ in problem.rounds:
        steps = lab.steps(round_)
        for text, step in dict(
            zip(reversed(round_.keys[0].texts), reversed(steps), strict=True)
        ).items():
            value = lab.codec.decode(text)
            objects = [
                each for each in all_within(value) if type(each) is Other and not each.identity
            ]
            if isinstance(value, Fault) and "raise" not in value.code:
                cause = f"stops with {value.kind}, so students' answers must too. Is that meant?"
                place = ("solution.py", value.line) if value.line else ("checks.py", None)
            elif objects and f"{problem.id}/judge.py" not in lab.files:
                cause = (
                    f"gives an object of the class `{objects[0].type_name}`, and any other of that "
                    "class will pass. Add a step that reads what is in it."
                )
                place = ("checks.py", None)
            else:
                continue
            text = f"`{step_text(problem, step)}` {cause}"
            remarks[cause[:5]] = Remark(f"{problem.id}/{place[0]}", place[1], text)
    yield from remarks.values()

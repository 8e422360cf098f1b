"""Runs a problem's solution and wrong programs on its cases, and keeps only their outcomes."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from types import FunctionType
from typing import Any

from autograder.exercises.lab import Lab, decode_cases
from autograder.exercises.lab_modules import LabModules
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem, Round
from autograder.feedback import credit, mistakes
from autograder.feedback.comparing import fingerprint
from autograder.feedback.run_cases import request_for
from autograder.lab.folder import Folder
from autograder.lab.problem_files import Case, ProblemFiles, mistake_id
from autograder.lab.solved import Solved
from autograder.lab.soundness import require_loaded, require_sound
from autograder.values.kind import USUAL_TOLERANCE
from autograder.values.kinds import all_within, kind_of
from autograder.values.raised import kind_raised

REPEATED_CASES = 30

Encoded = list[tuple[str, int]]
Answer = str | Callable[..., Any]


class KeyMaker:
    def __init__(self, folder: Folder, modules: LabModules, lab: Lab, files: ProblemFiles) -> None:
        self._folder = folder
        self._modules = modules
        self._lab = lab
        self._files = files

    def with_cases(self, problem: Problem) -> Problem:
        rounds, examples = self._plan(problem)
        return replace(problem, rounds=rounds, examples=examples)

    def with_keys(self, problem: Problem) -> Problem:
        checks, rounds = self._files.checks, problem.rounds
        accepted = [problem.solution, *checks.get("alternatives", [])]
        keys = zip(*(self._outcomes(problem, each) for each in accepted), strict=True)
        rounds = [replace(each, keys=list(own)) for each, own in zip(rounds, keys, strict=True)]
        problem = replace(problem, rounds=rounds).with_default_rules()
        if "large_case" in checks:
            large_case = self._lab.codec.encode(checks["large_case"]), checks.get("too_slow", "")
            problem = replace(problem, large_case=large_case)
        if "tolerance" in checks:
            problem = replace(problem, tolerance=(0.0, float(checks["tolerance"])))
        elif any(self._has_floats(problem.as_key(each.keys[0])) for each in rounds):
            problem = replace(problem, tolerance=USUAL_TOLERANCE)
        for each in rounds:
            require_sound(self._folder, self._lab, problem, each)
        return self._with_mistakes(problem)

    def _plan(self, problem: Problem) -> tuple[list[Round], list[int]]:
        """The rounds, with no outcomes yet, and the positions of the examples."""
        is_judged = f"{problem.id}/judge.py" in self._folder.files

        def encoded(cases: Sequence[Case], *, is_shared: bool = is_judged) -> Encoded:
            """Only a judge of chance needs a case thousands of times, so only it shares one."""
            runs = [list(run) for _, run in groupby(cases, key=id)]
            texts = [(self._lab.codec.encode(_as_run(run[0], problem)), len(run)) for run in runs]
            if is_shared and not problem.has_lines:
                return texts
            return [(text, 1) for text, times in texts for _ in range(times)]

        def checked_twice(cases: Encoded) -> Encoded:
            return cases if problem.has_lines else _with_repeats(cases)

        examples = encoded(self._files.examples, is_shared=False)
        rounds, positions = [], []
        if quick := encoded(self._files.quick_cases):
            rounds.append(Round(checked_twice(quick + examples), [], {}))
        for number, part in enumerate(self._files.parts):
            public = encoded(part.public)
            if number == 0:
                public += [each for each in examples if each not in public]
                positions = [self._length(public[: public.index(each)]) for each in examples]
            if public:
                rounds.append(
                    Round(public if is_judged else checked_twice(public), [], {}, part=number)
                )
            if secret := encoded(part.secret):
                again = [] if is_judged else public  # for partial credit, which a judge never gives
                rounds.append(Round(again + secret, [], {}, self._length(again), part=number))
        return rounds, positions

    def _length(self, cases: Encoded) -> int:
        return len(decode_cases(cases, self._lab.codec))

    def _outcomes(self, problem: Problem, answer: Answer) -> list[Outcomes]:
        """For each round."""
        with closing(Solved(self._lab, problem, self._modules.provided, answer)) as solved:
            requests = [request_for(self._lab, problem, each) for each in problem.rounds]
            outcomes = [solved.call(replace(each, optional=0)) for each in requests]
            if answer is problem.solution:
                require_loaded(self._folder, problem, solved)
            return outcomes

    def _with_mistakes(self, problem: Problem) -> Problem:
        """Add how each wrong program does, and how an earlier problem's solution would."""
        programs = [
            (mistake_id(name), wrong_answer(problem, program))
            for name, program in self._files.wrong_programs.items()
            # A program with a symptom of its own name only tests that symptom.
            if name not in self._files.symptoms
            and mistake_id(name) not in mistakes.KNOWN_BY_SYMPTOM
        ]
        if len(problem.parameters) == 2 and not problem.has_lines:
            functions = [self._files.function, *self._files.checks.get("alternatives", [])]
            programs += [(mistakes.SWAPPED_ARGUMENTS.id, _swapped(each)) for each in functions]
        rounds = [replace(each, wrong={}) for each in problem.rounds]
        for name, program in programs:
            for round_, outcomes in zip(rounds, self._outcomes(problem, program), strict=True):
                texts, judged = outcomes.texts, problem.as_judged(outcomes)
                is_constant = len({kind_raised(text) or text for text in texts}) < 2
                explains_anything = is_constant or texts == round_.keys[0].texts
                if name != mistakes.SWAPPED_ARGUMENTS.id or not explains_anything:
                    key = fingerprint(judged, problem, self._lab.codec)
                    round_.wrong.setdefault(key, (name, bool(outcomes.printed)))
        first = self._lab.namesakes(problem)[0]
        if first.id != problem.id and first.function_name and not problem.has_lines:
            for number, earlier in enumerate(self._outcomes(problem, first.solution)):
                key_outcomes = problem.as_key(rounds[number].keys[0])
                floor = credit.overlap(earlier, key_outcomes, self._lab.codec)
                rounds[number] = replace(rounds[number], floor=floor)
        return replace(problem, rounds=rounds)

    def _has_floats(self, key: Outcomes) -> bool:
        values = map(self._lab.codec.decode, {*key.texts, *key.changed.values()})
        return any(kind_of(part).has_floats(part) for value in values for part in all_within(value))


def _as_run(case: Case, problem: Problem) -> Case:
    """Where the answer only defines things, running its cell again would only run its tests."""
    return case | {"runs": False} if isinstance(case, dict) and not problem.is_program else case


def wrong_answer(problem: Problem, program: FunctionType) -> Answer:
    """Where no case is a call, the body of a function with no parameters is a wrong cell."""
    if problem.function_name or (inspect.signature(program).parameters and problem.functions):
        return program
    [function] = ast.parse(textwrap.dedent(inspect.getsource(program))).body
    assert isinstance(function, ast.FunctionDef)
    body = "\n".join(map(ast.unparse, function.body[bool(ast.get_docstring(function)) :]))
    return body if problem.is_program or problem.variables else f"{problem.solution}\n{body}"


def _with_repeats(cases: Encoded) -> Encoded:
    """Asking again, twice in a row, exposes state that is kept between calls."""
    repeats = [case for case in cases[:REPEATED_CASES] for _ in range(2)]
    return cases + repeats[: max(2, len(cases) // 2)]


def _swapped(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda first, second: function(second, first)

"""Builds a lab from its folder. This is the only place where a solution is run.

lab = LabBuilder(folder, words).build(panels)
"""

import ast
import inspect
import json
import random
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from types import FunctionType
from typing import Any

from autograder.exercises.lab import Lab, Mistake, Problem, Round, decode_cases
from autograder.exercises.lab_modules import LabModules
from autograder.exercises.rules import listed
from autograder.feedback import credit, mistakes
from autograder.feedback.comparing import MOST_PRINTED, Comparison, fingerprint
from autograder.feedback.wording import call_text
from autograder.lab.folder import SETTINGS, Folder, unknown
from autograder.notebook.cells import parse_cell
from autograder.running.guard import ThreadGuard
from autograder.running.local import perform_here
from autograder.running.requests import CUT_MARK, SECONDS_PER_CALL, Call, Cases, Results
from autograder.running.worker_requests import SEED
from autograder.running.workspace import Given, Workspace
from autograder.values.codec import is_comparable
from autograder.values.faults import SLIPS, Fault

STUB_BODY = "# Replace the next line with your code.\nraise NotImplementedError"
HEADING = re.compile(r"\A\s*#+ +([^:\n]+?)(?: \([^:\n]*\))? *(?::|$)", re.MULTILINE)
CHECKS = {  # what a checks.py may set
    "cases": Callable,
    "quick_cases": Callable,
    "secret_cases": Callable,
    "examples": list,
    "hints": list,
    "banned": list,
    "required": list,
    "changes": str,
    "prints": str,
    "alternatives": list,
    "shares": list,
    "title": str,
    "afterword": str,
    "too_slow": str,
    "large_case": tuple,
    "tolerance": float,
    "small_cases": bool,
    "playable": bool,
}
PRIVATE_FILES = ("solution.py", "checks.py", "mistakes.py")
LISTS_OF_TEXT = ("hints", "banned", "required", "shares")
RULES = {"changes": ("same", "none", "any"), "prints": ("same", "any")}
TOLERANCE = (1e-6, 1e-9)
REPEATED_CASES = 30
MOST_CASES = 100_000
SECONDS_TO_LOAD = 10.0

Panels = Mapping[str, Collection[str]]  # each panel's name, and the functions that it calls


class LabBuilder:
    def __init__(self, folder: Folder, words: Sequence[str]) -> None:
        self.folder = folder
        self.given = Given(folder.files.get("provided.py", ""), words, ())
        with ThreadGuard().watching(SECONDS_TO_LOAD):
            self.modules = LabModules(folder.files, self.given, folder.place)
        self._workspace = Workspace(self.given, self.modules.provided)
        in_folder = {
            name.partition("/")[0] for name in folder.files if name.endswith("/solution.py")
        }
        self._ids = list(folder.settings["points"])
        self._dropped = sorted(in_folder.difference(self._ids))
        # A solution may call any other, even one whose problem was dropped.
        ids = [each for each in [*self._dropped, *self._ids] if each in in_folder]
        self.solutions = {each: self._load_solution(each) for each in ids}

    def build(self, panels: Panels) -> Lab:
        settings, files = self.folder.settings, self.folder.files
        problems = [self._problem(each, number) for number, each in enumerate(self._ids, 1)]
        lab = Lab(
            settings["id"],
            settings["title"],
            problems,
            panel=settings.get("panel", ""),
            intro=files.get("intro.md", ""),
            outro=files.get("outro.md", ""),
            words=self.given.words,
            stand_ins=self._stand_ins(problems, panels.get(settings.get("panel", ""), ())),
            files=self._files_for_checking(problems),
            show_secret_cases=settings.get("show_secret_cases", False),
        )
        for function in self.modules.all_functions():
            # A wrong program may show a general mistake by using an unknown name.
            if mistake_id(function.__name__) not in mistakes.GENERAL:
                self.modules.require_known_names(function)
        return replace(lab, problems=[self._with_rounds(lab, each) for each in problems])

    @contextmanager
    def running(self, file: str) -> Iterator[None]:
        """For the lab's own code, which mustn't print among our output, or run for ever."""
        console = self._workspace.console
        console.seconds = SECONDS_TO_LOAD
        with (
            self.modules.blaming(file),
            ThreadGuard().watching(SECONDS_TO_LOAD),
            console.attached(MOST_PRINTED, SECONDS_TO_LOAD),
        ):
            yield

    def call(self, function: Callable[..., Any], request: Call) -> Results:
        self._workspace.functions[request.name] = function
        return perform_here(request, self._workspace, ThreadGuard())

    def _load_solution(self, problem_id: str) -> FunctionType:
        file = f"{problem_id}/solution.py"
        with self.running(file):
            names = self.modules.load(file)
        tree = ast.parse(self.folder.files[file])
        defined = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
        if not defined:
            raise self.folder.error(file, "", "it defines no function")
        if defined[-1] in self.modules.provided:
            raise self.folder.error(file, defined[-1], "provided.py has this name too")
        solution: FunctionType = names[defined[-1]]
        self.modules.shared_names[defined[-1]] = solution
        return solution

    def _problem(self, problem_id: str, number: int) -> Problem:
        settings, files = self.folder.settings, self.folder.files
        text = files[f"{problem_id}/text.md"]
        if not HEADING.match(text):
            text = f"## Problem {number}\n\n{text}"
        title = HEADING.findall(text)[0]
        is_extra = problem_id in settings.get("extra_credit", [])
        problem = Problem(problem_id, title, settings["points"][problem_id], text, is_extra)
        if problem_id not in self.solutions:
            if code := [n for n in files if n.startswith(f"{problem_id}/") and n.endswith(".py")]:
                raise self.folder.error(code[0], "", "there is no solution.py beside it")
            return problem
        solution, checks = self.solutions[problem_id], self._checks(problem_id)
        source = files[f"{problem_id}/solution.py"].strip()
        return replace(
            problem,
            title=checks.get("title", title),
            function_name=solution.__name__,
            parameters=list(inspect.signature(solution).parameters),
            stub=_stub(source),
            solution=source,
            afterword=checks.get("afterword", ""),
            hints=checks.get("hints", []),
            banned=checks.get("banned", []),
            required=checks.get("required", []),
            changes=checks.get("changes", ""),
            prints=checks.get("prints", ""),
            has_secret_cases="secret_cases" in checks,
            mistakes=self._described_mistakes(problem_id),
            symptom_files=[f for f in self._shared(problem_id, "symptoms.py") if f in files],
            small_cases=checks.get("small_cases", False),
            playable=checks.get("playable", False),
        )

    def _checks(self, problem_id: str) -> dict[str, Any]:
        file = f"{problem_id}/checks.py"
        if file not in self.folder.files:
            raise self.folder.error(file, "", "it is missing, and a solution.py needs one")
        with self.running(file):
            names = self.modules.load(file)
        checks = {name: names[name] for name in CHECKS if name in names}
        source = self.folder.files[file]
        for name in names.keys() - CHECKS.keys():
            is_unused = len(re.findall(rf"\b{name}\b", source)) == 1
            if is_unused and get_close_matches(name.lower(), CHECKS, cutoff=0.75):
                raise self.folder.error(file, name, unknown(name, "setting", CHECKS))
        for name, value in checks.items():
            kind: Any = CHECKS[name]
            if not isinstance(value, (list, tuple) if kind is list else kind):
                wanted = "function" if kind is Callable else kind.__name__
                raise self.folder.error(file, name, f"`{name}` must be a {wanted}")
            if name in LISTS_OF_TEXT and not all(type(each) is str for each in value):
                raise self.folder.error(file, name, f"`{name}` must hold only strings")
            if name in RULES and value not in RULES[name]:
                choices = listed([f'"{each}"' for each in RULES[name]], "or")
                raise self.folder.error(file, name, f"`{name}` must be {choices}")
        if "cases" not in checks:
            raise self.folder.error(file, "", "it needs a function `cases`")
        return checks

    def _shared(self, problem_id: str, name: str) -> list[str]:
        """The files of this name that a problem reads: the lab's, its families', then its own."""
        families = self._checks(problem_id).get("shares", [])
        for family in families:
            if not any(path.startswith(f"{family}/") for path in self.folder.files):
                cause = f"there is no folder `{family}`"
                raise self.folder.error(f"{problem_id}/checks.py", "shares", cause)
        return [name, *(f"{folder}/{name}" for folder in [*families, problem_id])]

    def wrong_programs(self, problem_id: str) -> dict[str, FunctionType]:
        with self.running(f"{problem_id}/mistakes.py"):
            files = self._shared(problem_id, "mistakes.py")
            return self.modules.functions(*files, solution=self.solutions[problem_id])

    def _symptoms(self, problem_id: str) -> dict[str, FunctionType]:
        with self.running(f"{problem_id}/symptoms.py"):
            return self.modules.functions(*self._shared(problem_id, "symptoms.py"))

    def _described_mistakes(self, problem_id: str) -> dict[str, Mistake]:
        functions = [*self.wrong_programs(problem_id).items(), *self._symptoms(problem_id).items()]
        described = {}
        for name, function in functions:
            title, _, question = (inspect.getdoc(function) or "").partition("\n")
            if title:
                words = title.rstrip("."), " ".join(question.split())
                described[mistake_id(name)] = Mistake(mistake_id(name), *words)
        for name, function in functions:
            if mistake_id(name) not in described.keys() | mistakes.GENERAL.keys():
                cause = f"`{name}` needs a docstring. If it is a helper, call it `_{name}`"
                raise self.modules.error_in(function, cause)
        return described

    def _with_rounds(self, lab: Lab, problem: Problem) -> Problem:
        if problem.is_written:
            return problem
        checks = self._checks(problem.id)
        examples = self._cases(problem, "examples")
        public = self._cases(problem, "cases")
        public += [each for each in examples if each not in public]
        if not public:
            raise self.folder.error(f"{problem.id}/checks.py", "cases", "there are no cases")
        is_judged = f"{problem.id}/judge.py" in lab.files
        rounds = [self._round(problem, public if is_judged else _with_repeats(public))]
        if quick := self._cases(problem, "quick_cases"):
            rounds.insert(0, self._round(problem, _with_repeats(quick + examples)))
        if secret := self._cases(problem, "secret_cases"):
            again = [] if is_judged else public  # for partial credit, which a judge never gives
            round_ = self._round(problem, again + secret)
            rounds.append(replace(round_, first_secret=sum(times for _, times in again)))
        positions = [sum(n for _, n in public[: public.index(each)]) for each in examples]
        problem = replace(problem, rounds=rounds, examples=positions).with_default_rules()
        if "large_case" in checks:
            large_case = lab.codec.encode(checks["large_case"]), checks.get("too_slow", "")
            problem = replace(problem, large_case=large_case)
        if "tolerance" in checks:
            problem = replace(problem, tolerance=(0.0, checks["tolerance"]))
        elif _has_floats(problem.as_key(rounds[-1].keys[0])):
            problem = replace(problem, tolerance=TOLERANCE)
        for each in rounds:
            self._require_sound(lab, problem, each)
        return replace(problem, rounds=[self._with_mistakes(lab, problem, each) for each in rounds])

    def _cases(self, problem: Problem, name: str) -> list[tuple[str, int]]:
        file, source = f"{problem.id}/checks.py", self._checks(problem.id).get(name, [])
        with self.running(file):
            random.seed(f"{problem.id} {name}")  # one seed would make the secret cases public
            made = source() if callable(source) else source
            cases = [case for case, _ in zip(made or (), range(MOST_CASES + 1), strict=False)]
        if len(cases) > MOST_CASES:
            raise self.folder.error(file, name, f"it is over the limit of {MOST_CASES:,} cases")
        signature, encoded = inspect.signature(self.solutions[problem.id]), []
        for _, run in groupby(cases, key=id):
            case, *copies = run
            if not isinstance(case, tuple):
                cause = (
                    f"each case is a tuple of arguments: write `({case!r:.60},)`, with the comma"
                )
                raise self.folder.error(file, name, cause)
            try:
                signature.bind(*case)
            except TypeError as error:
                cause = (
                    f"`{call_text(problem.function_name, case)}` doesn't fit the solution: {error}"
                )
                raise self.folder.error(file, name, cause) from None
            text = self.modules.codec.encode(case)
            if '{"other":' in text:
                raise self.folder.error(file, name, f"the case `{case!r:.80}` isn't plain data")
            # Only a judge of chance needs one case thousands of times, so only then is it shared.
            is_shared = f"{problem.id}/judge.py" in self.folder.files and name != "examples"
            encoded += [(text, len(copies) + 1)] if is_shared else [(text, 1)] * (len(copies) + 1)
        return encoded

    def _accepted(self, problem: Problem) -> list[Callable[..., Any]]:
        return [self.solutions[problem.id], *self._checks(problem.id).get("alternatives", [])]

    def _request(self, cases: list[tuple[str, int]]) -> Call:
        packed = Cases.of(decode_cases(cases, self.modules.codec))
        return Call("", packed, SECONDS_PER_CALL, seed=SEED, most_printed=MOST_PRINTED)

    def _round(self, problem: Problem, cases: list[tuple[str, int]]) -> Round:
        request = self._request(cases)
        return Round(cases, [self.call(each, request) for each in self._accepted(problem)], {})

    def _with_mistakes(self, lab: Lab, problem: Problem, round_: Round) -> Round:
        """Add how each wrong program does, and how an earlier problem's solution would."""
        codec, request = self.modules.codec, self._request(round_.cases)
        key = problem.as_key(round_.keys[0])
        symptoms = self._symptoms(problem.id)  # a program of the same name only tests its symptom
        programs: list[tuple[str, Callable[..., Any]]] = [
            (mistake_id(name), program)
            for name, program in self.wrong_programs(problem.id).items()
            if name not in symptoms and mistake_id(name) not in mistakes.KNOWN_BY_SYMPTOM
        ]
        if len(problem.parameters) == 2:
            swapped = map(_swapped, self._accepted(problem))
            programs += [(mistakes.SWAPPED_ARGUMENTS.id, each) for each in swapped]
        wrong: dict[str, tuple[str, bool]] = {}
        for name, program in programs:
            results = problem.as_judged(self.call(program, request))
            explains_anything = name == mistakes.SWAPPED_ARGUMENTS.id and (
                len(set(results.texts)) < 2 or results.texts == key.texts
            )
            if not explains_anything:
                wrong.setdefault(
                    fingerprint(results, problem, codec), (name, bool(results.printed))
                )
        first = lab.namesakes(problem)[0]
        if first.id == problem.id:
            return replace(round_, wrong=wrong)
        earlier = self.call(self.solutions[first.id], request)
        return replace(round_, wrong=wrong, floor=credit.overlap(earlier, key, codec))

    def _require_sound(self, lab: Lab, problem: Problem, round_: Round) -> None:
        """A slip in a solution must never become what students are asked to match."""
        file, solution = f"{problem.id}/solution.py", self.solutions[problem.id]
        key, arguments = round_.keys[0], lab.arguments(round_)
        always_raises = all(text.startswith('{"fault"') for text in key.texts)
        for index, text in enumerate(key.texts):
            fault = lab.codec.decode(text)
            is_unmeant = isinstance(fault, Fault) and "raise" not in fault.code
            if is_unmeant and (fault.kind in SLIPS or always_raises):
                with self.running(file):
                    solution(*arguments[index])
                raise self.modules.error(file, fault.line, f"it is too slow ({fault.kind})")
        is_judged = f"{problem.id}/judge.py" in lab.files
        judged = problem.as_key(key)
        compared = {*judged.changed.values(), *(() if is_judged else key.texts)}
        if problem.changes == "none" and key.changed:
            cause = 'it changes an argument, and checks.py has `changes = "none"`'
        elif key.overwritten or any(text.endswith(CUT_MARK) for text in judged.printed.values()):
            cause = f"it reuses one list for all calls, or prints over {MOST_PRINTED:,} characters"
        elif not all(is_comparable(lab.codec.decode(text)) for text in compared):
            cause = "it returns something that isn't plain data, such as a number, a list or a dict"
        elif not is_judged and mistakes.answers_change(round_.cases, key.texts):
            cause = "the same call gives different results. If it should, add a judge.py"
        elif failure := Comparison(lab, problem, round_, key).failure:
            call = call_text(problem.function_name, arguments[failure.case])
            cause = f"judge.py rejects the solution's own result for `{call}`. {failure.reason}"
        else:
            return
        raise self.modules.error(
            file, inspect.unwrap(solution).__code__.co_firstlineno, cause.strip()
        )

    def _stand_ins(self, problems: Sequence[Problem], called_by_panel: Collection[str]) -> str:
        """The solutions to the dropped problems whose functions the panel or a problem needs."""
        kept = {problem.function_name for problem in problems}
        wanted = {name for each in problems for name in _names_used(each.solution)} - kept
        sources: dict[str, str] = {}
        while needed := [
            each
            for each in self._dropped
            if (name := self.solutions[each].__name__) not in sources
            and (name in wanted or (name in called_by_panel and self._comes_first(each)))
        ]:
            source = self.folder.files[f"{needed[0]}/solution.py"]
            sources[self.solutions[needed[0]].__name__] = source
            wanted |= _names_used(source) - kept
        at_hand = {*kept, *sources, *self.modules.provided}
        if missing := [name for name in called_by_panel if name not in at_hand]:
            cause = (
                f"the panel needs `{missing[0]}`. Put back the folder of that problem, which "
                "needs no line here, or write the function in provided.py"
            )
            raise self.folder.error(SETTINGS, "panel", cause)
        return "\n\n".join(sources.values())

    def _comes_first(self, problem_id: str) -> bool:
        """Whether no problem with an earlier id asks for the same function."""
        name = self.solutions[problem_id].__name__
        return problem_id == min(
            key for key, each in self.solutions.items() if each.__name__ == name
        )

    def _files_for_checking(self, problems: Sequence[Problem]) -> dict[str, str]:
        """The judges, the symptoms and the drawing, with the files that they import."""
        modules = LabModules(self.folder.files, self.given, self.folder.place)
        groups = [["drawing.py"], *([f"{each.id}/judge.py"] for each in problems)]
        for paths in [*groups, *(each.symptom_files for each in problems)]:
            with self.running("".join(paths[-1:])):
                modules.load(*paths)
            if private := [path for path in modules.used if path.endswith(PRIVATE_FILES)]:
                cause = f"students get this file, so it can't import {private[0]}"
                raise self.folder.error(paths[-1], "", cause)
        for function in modules.all_functions():  # these can't call a solution either
            modules.require_known_names(function)
        for problem in problems:
            file = f"{problem.id}/judge.py"
            if file in modules.used and not {"judge", "judge_repeats"} & modules.load(file).keys():
                raise self.folder.error(file, "", "it needs a function `judge(result, *arguments)`")
        wanted = {*modules.used, "provided.py", "drawing.css"}
        return {path: text for path, text in self.folder.files.items() if path in wanted}


def mistake_id(function_name: str) -> str:
    """`skips_a_tile` and `skips_a_tile__the_last` both show the mistake "skips-a-tile"."""
    return function_name.partition("__")[0].replace("_", "-")


def _with_repeats(cases: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Asking again, twice in a row, exposes state that is kept between calls."""
    repeats = [case for case in cases[:REPEATED_CASES] for _ in range(2)]
    return cases + repeats[: max(2, len(cases) // 2)]


def _swapped(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda first, second: function(second, first)


def _names_used(source: str) -> set[str]:
    return {name for statement in parse_cell(source).statements for name in statement.uses}


def _has_floats(key: Results) -> bool:
    floats: list[str] = []
    for text in {*key.texts, *key.changed.values()}:
        json.loads(text, parse_float=floats.append, parse_constant=floats.append)
    return bool(floats)


def _stub(source: str) -> str:
    """What an answer cell holds at first: the solution's `def` line and its docstring."""
    function = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    lines = [f"def {function.name}({ast.unparse(function.args)}){returns}:"]
    if ast.get_docstring(function):
        lines.append(f"    {ast.get_source_segment(source, function.body[0])}")
    return "\n".join([*lines, textwrap.indent(STUB_BODY, "    ")])

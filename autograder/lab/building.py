"""Builds a lab from its folder. Only building runs a solution.

lab = LabBuilder(folder, words).build(panels)
"""

import ast
import builtins
import inspect
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from autograder.errors import InputError
from autograder.exercises.lab import OWN_PANEL, Lab
from autograder.exercises.lab_modules import LabError, LabModules, file_of
from autograder.exercises.problem import Problem
from autograder.feedback.mistakes import GENERAL
from autograder.lab.answer_keys import KeyMaker
from autograder.lab.folder import SETTINGS, Folder
from autograder.lab.problem_files import SECONDS_TO_LOAD, ProblemFiles, mistake_id, running
from autograder.lab.reuse import key_of_problem, recall
from autograder.lab.solved import Solved
from autograder.lab.soundness import require_loaded
from autograder.lab.stored import restore_lab, store_lab
from autograder.lab.stubs import placeholders_in, stub_for
from autograder.notebook.cells import Statement, parse_cell
from autograder.notebook.dependencies import Dependencies
from autograder.running.guard import ThreadGuard

HEADING = re.compile(r"\A\s*#+ +([^:\n]+?)(?: \([^:\n]*\))? *(?::|$)", re.MULTILINE)
NO_STUB = "# Write your code here."
PRIVATE_FILES = ("solution.py", "checks.py", "mistakes.py")
AS_WRITTEN = (  # the settings of a checks.py that a problem keeps under the same name
    *("title", "afterword", "hints", "banned", "required", "changes", "prints", "same_message"),
    *("python_equality", "hide_expected", "seconds", "small_cases", "playable"),
)

Panels = Mapping[str, Collection[str]]  # each panel's name, and the functions that it calls


class LabBuilder:
    def __init__(self, folder: Folder, words: Sequence[str]) -> None:
        settings, files = folder.settings, folder.files
        self.folder = folder
        self.new_problems: dict[str, bytes] = {}  # for the cache, by their keys
        self._ids = list(settings["points"])
        solved = {name.partition("/")[0] for name in files if name.endswith("/solution.py")}
        self._dropped = sorted(solved.difference(self._ids))
        # A solution may call any other, even one whose problem was dropped.
        self._outline = Lab(
            settings["id"],
            settings["title"],
            [self._outlined(each) for each in [*self._dropped, *self._ids]],
            panel=settings.get("panel", ""),
            intro=files.get("intro.md", ""),
            outro=files.get("outro.md", ""),
            words=words,
            files={name: files[name] for name in files.keys() & {"provided.py"}},
            show_secret_cases=settings.get("show_secret_cases", False),
            data=folder.data,
            requires=settings.get("requires", []),
            before_each_cell=settings.get("before_each_cell", ""),
            packages=folder.packages(),
            find_lines=settings.get("find_lines", True),
        )
        with ThreadGuard().watching(SECONDS_TO_LOAD):
            self.modules = LabModules(files, self._outline.given, folder.place)
        vars(self._outline)["modules"] = self.modules  # so that errors name the folder
        self.files = {
            each.id: ProblemFiles(folder, self.modules, each.id, self._load_function(each))
            for each in self._outline.problems
            if each.solution and not _is_by_hand(folder, each.id)
        }

    def build(self, panels: Panels) -> Lab:
        problems = [self._described(self._outline.problem(each)) for each in self._ids]
        files = self._files_for_checking(problems)
        called = panels.get(self._outline.panel) or self._named_by_own_panel(files)
        stand_ins = self._stand_ins(problems, called)
        lab = replace(self._outline, problems=problems, stand_ins=stand_ins, files=files)
        self._require_known_names(problems)
        return replace(lab, problems=[self._with_rounds(lab, each) for each in problems])

    def _outlined(self, key: str) -> Problem:
        """All that can be told of a problem without running anything."""
        settings, files = self.folder.settings, self.folder.files
        title, text = worded(self.folder, key)
        points, is_extra = settings["points"].get(key, 0), key in settings.get("extra_credit", [])
        stub = files.get(f"{key}/stub.py", "").strip("\n")
        problem = Problem(key, title, points, text, is_extra, stub)
        if (file := f"{key}/solution.py") not in files:
            own = [name for name in files if re.fullmatch(rf"{key}/(?!stub\.py).*\.py", name)]
            if own:
                raise self.folder.error(own[0], "", "there is no solution.py beside it")
            return replace(problem, stub=stub or NO_STUB * (f"{key}/stub.py" in files))
        parsed = parse_cell(files[file])
        if fault := parsed.syntax_error:
            raise LabError.at(self.folder.place, file, fault.line, f"{fault.kind}: {fault.message}")
        if not parsed.statements:
            raise self.folder.error(file, "", "it holds no code")
        if _is_by_hand(self.folder, key):  # the problems below it may need its solution
            return replace(problem, stub=stub or NO_STUB, solution=files[file].strip())
        names = [
            name for each in parsed.statements if _is_a_def(each) for name in each.binds - {"*"}
        ]
        asks = Dependencies(parsed.statements, (), ()).asks
        return replace(
            problem,
            stub=stub or "...",
            solution=files[file].strip(),
            function_name=names[-1] if names else "",
            is_program=any(map(asks, parsed.statements)),
        )

    def _load_function(self, problem: Problem) -> Any:
        """The solution's last function. The lab's other files may use it, and all that it needs."""
        if not (name := problem.function_name):
            return None
        if name in self.modules.provided:
            raise self.folder.error(
                f"{problem.id}/solution.py", name, "provided.py has this name too"
            )
        with closing(Solved(self._outline, problem, self.modules.provided)) as solved:
            names = solved.names()
            if name not in names:
                require_loaded(self.folder, problem, solved)
        for other, value in names.items():
            if other == name or (other[0] != "_" and other not in (*vars(builtins), "get_ipython")):
                self.modules.shared_names[other] = value
        return names[name]

    def _described(self, problem: Problem) -> Problem:
        """With all that its files say. The cases show what kind of exercise it is."""
        if problem.id not in self.files:
            return problem
        files = self.files[problem.id]
        checks, cases = files.checks, files.all_cases
        scripts = [case for case in cases if isinstance(case, dict)]
        has_calls = len(scripts) < len(cases)
        statements = parse_cell(problem.solution).statements
        steps = [parse_cell("\n".join(case["steps"])).statements for case in scripts]
        uses = {name for each in steps for name in _taken_from_outside(each)}
        given = {name for case in scripts for name in case.get("given", ())}
        does_work = any(each.uses and not each.declares for each in statements)
        written = re.findall(
            r"\bdef (\w+)", " ".join(each.solution for each in self._outline.problems)
        )
        total = sum(part.points for part in files.parts)
        problem = replace(
            problem,
            function_name=problem.function_name * has_calls,
            parameters=list(inspect.signature(files.function).parameters) if has_calls else [],
            has_lines=bool(scripts),
            changes_data=any(s.may_change_data(written) for each in steps for s in each),
            is_program=any(
                case.get("runs") and (does_work or given or not case["steps"]) for case in scripts
            ),
            uses=sorted(uses),
            parts=[part.points / total if total else 0.0 for part in files.parts],
            has_secret_cases=any(part.secret for part in files.parts),
            mistakes=files.described_mistakes(),
            symptom_files=[
                each for each in files.shared("symptoms.py") if each in self.folder.files
            ],
            **{name: checks[name] for name in AS_WRITTEN if name in checks},
        )
        wanted = uses - given - {problem.function_name}
        defined = {
            n: s
            for s in statements
            if not s.snippet.text.startswith(("import ", "from "))
            for n in sorted(s.binds & wanted)
        }
        problem = replace(
            problem,
            functions=[name for name, each in defined.items() if each.declares],
            variables=[name for name, each in defined.items() if not each.declares],
        )
        own_stub = self.folder.files.get(f"{problem.id}/stub.py", "").strip("\n")
        problem = replace(problem, stub=own_stub or stub_for(problem, given))
        return replace(problem, placeholders=placeholders_in(problem))

    def _with_rounds(self, lab: Lab, problem: Problem) -> Problem:
        if problem.is_manual:
            return problem
        maker = KeyMaker(self.folder, self.modules, lab, self.files[problem.id])
        problem = maker.with_cases(problem)
        key = key_of_problem(self.folder, lab, problem)
        with suppress(InputError):
            [kept] = restore_lab(recall("problems", key)).problems
            return replace(kept, text=problem.text, points=problem.points, hints=problem.hints)
        problem = maker.with_keys(problem)
        self.new_problems[key] = store_lab(Lab(lab.id, "", [problem]))
        return problem

    def _require_known_names(self, problems: Sequence[Problem]) -> None:
        """A wrong program may use an unknown name to show a general mistake, or as a wrong cell."""
        cells = tuple(f"{each.id}/mistakes.py" for each in problems if not each.function_name)
        for function in self.modules.all_functions():
            if mistake_id(function.__name__) not in GENERAL and file_of(function) not in cells:
                self.modules.require_known_names(function)

    def _named_by_own_panel(self, files: Mapping[str, str]) -> set[str]:
        """The functions whose names stand in quotes in the files that go with panel.py."""
        code = "".join(files.values()) if self._outline.has_own_panel else ""
        quoted = re.findall(r"""["'](\w+)["']""", code)
        return {each.function_name for each in self._outline.problems}.intersection(quoted)

    def _stand_ins(self, problems: Sequence[Problem], called_by_panel: Collection[str]) -> str:
        """The solutions to the dropped problems whose names the panel or a problem needs."""
        kept = {name for problem in problems for name in problem.names}
        wanted = (
            set().union(*(_taken_from_outside(parse_cell(p.solution).statements) for p in problems))
            - kept
        )
        dropped = {each: parse_cell(self._outline.problem(each).solution) for each in self._dropped}
        sources: dict[str, str] = {}
        while needed := [
            each
            for each, parsed in dropped.items()
            if each not in sources
            if any(map(parsed.binds, wanted))
            or (
                (name := self._outline.problem(each).function_name) in called_by_panel
                and self._first_with(name) == each
            )
        ]:
            sources[needed[0]] = self._outline.problem(needed[0]).solution
            statements = dropped[needed[0]].statements
            kept.update(*(each.binds for each in statements))
            wanted = (wanted | _taken_from_outside(statements)) - kept
        if missing := [
            name for name in called_by_panel if name not in {*kept, *self.modules.provided}
        ]:
            cause = (
                f"the panel needs `{missing[0]}`. Put back the folder of that problem, which "
                "needs no line here, or write the function in provided.py"
            )
            raise self.folder.error(SETTINGS, "panel", cause)
        return "\n\n".join(sources[each] for each in self._dropped if each in sources)

    def _first_with(self, function_name: str) -> str:
        """The earliest id among the problems that ask for a function."""
        return min(
            each.id for each in self._outline.problems if each.function_name == function_name
        )

    def _files_for_checking(self, problems: Sequence[Problem]) -> dict[str, str]:
        """The judges, the symptoms, the drawing and the panel, with the files that they import."""
        modules = LabModules(self.folder.files, self._outline.given, self.folder.place)
        groups = [["drawing.py"], *([f"{each.id}/judge.py"] for each in problems)]
        groups += [[OWN_PANEL]] * self._outline.has_own_panel
        for paths in [*groups, *(each.symptom_files for each in problems)]:
            with running(modules, "".join(paths[-1:])):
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
        if OWN_PANEL in modules.used and "panel" not in modules.functions(OWN_PANEL):
            raise self.folder.error(OWN_PANEL, "", "it needs a function `panel(student)`")
        wanted = {*modules.used, "provided.py", "drawing.css", "panel.css"}
        return {path: text for path, text in self.folder.files.items() if path in wanted}


def worded(folder: Folder, key: str) -> tuple[str, str]:
    """A problem's title and text. Text with no heading is given one."""
    text, ids = folder.files.get(f"{key}/text.md", ""), list(folder.settings["points"])
    if not HEADING.match(text):
        text = f"## Problem {ids.index(key) + 1 if key in ids else key}\n\n{text}"
    return HEADING.findall(text)[0], text


def _is_by_hand(folder: Folder, key: str) -> bool:
    return f"{key}/stub.py" in folder.files and f"{key}/checks.py" not in folder.files


def _is_a_def(statement: Statement) -> bool:
    return statement.declares and isinstance(
        ast.parse(statement.snippet.text).body[0], ast.FunctionDef
    )


def _taken_from_outside(statements: Sequence[Statement]) -> set[str]:
    """The names that some statements use before they set them."""
    taken: set[str] = set()
    own: set[str] = set()
    for each in statements:
        taken |= each.uses - own - (each.binds if each.declares else frozenset())
        own |= each.binds
    return taken

"""Gives a notebook's verdicts. The Check button, `check`, `grade` and nbgrader all come here.

with Sandbox() as sandbox:
    marking = check_notebook(lab, cells, sandbox.start)
marking.verdicts["p3"].passed

An answer passes if it is right after Run All. If it isn't, other readings of the notebook are
tried, and these can only add marks.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from autograder.exercises.lab import Lab, Problem
from autograder.feedback.credit import credit_for
from autograder.feedback.mistakes import FAULTY_HELPER
from autograder.feedback.run_cases import request_for
from autograder.feedback.verdict import Verdict
from autograder.notebook.cells import FILES, Cell, parse_cell
from autograder.notebook.find_answer import check_answer, statements_in_force
from autograder.notebook.loaded import LoadedNotebook, Setting, StartRunner
from autograder.notebook.obstacles import admit_obstacles
from autograder.notebook.repairs import recover_code
from autograder.notebook.written import written_answer
from autograder.running.magics import is_skipped
from autograder.running.requests import Cases, Files, Message
from autograder.values.faults import CRASH, TIMEOUT

MOST_EARLIER_TRIES = 3
MOST_NOTED_LINES = 10
REPAIRED = "Other cells spoil this when the whole notebook is run, so it was checked without them."


@dataclass(frozen=True)
class Marking:
    verdicts: dict[str, Verdict]  # by problem id
    code: dict[str, str]  # by problem id: the cells that were judged, or the written answer
    notes: list[str]  # what was repaired or assumed


class Finding(NamedTuple):
    verdict: Verdict
    program: LoadedNotebook  # the reading of the notebook that the verdict is about


def check_notebook(
    lab: Lab,
    cells: Sequence[Cell],
    start: StartRunner,
    files: Files | None = None,
    problems: Sequence[Problem] = (),
) -> Marking:
    """Check the given problems, or all of them. `files` are those beside the notebook."""
    problems = problems or lab.problems
    verdicts, code = {}, {}
    with closing(Notebook(lab, cells, Setting(start, lambda: files or {}), problems)) as notebook:
        for problem in problems:
            if problem.is_written:
                verdicts[problem.id], code[problem.id] = written_answer(lab, problem, cells)
            else:
                verdicts[problem.id], program = notebook.check(problem)
                code[problem.id] = code_of(problem, program)
        return Marking(verdicts, code, notebook.notes + _passed_over(notebook.run_all))


class Notebook:
    """One student's cells, in each of the ways that they can be read."""

    def __init__(
        self, lab: Lab, cells: Sequence[Cell], setting: Setting, problems: Sequence[Problem]
    ) -> None:
        self.lab = lab
        self._setting = setting
        self._cells, self._readable, self.notes = recover_code(lab, cells)
        self._names = list({each.function_name: 0 for each in problems if not each.is_written})
        self._findings: dict[Problem, Finding] = {}
        self.run_all = LoadedNotebook(lab, self._cells, self._names, setting)

    def close(self) -> None:
        self.run_all.close()

    def check(self, problem: Problem) -> Finding:
        """A try at a later problem that replaces this one's function must cost nothing here."""
        name = problem.function_name
        findings = [self.check_in_use(problem)]
        for cells in [] if findings[0].verdict.passed else self._earlier_readings(problem):
            verdict, program = self._check_cells(problem, cells)
            if verdict.passed:
                note = f"A later `{name}` doesn't pass, so this earlier one counts."
                return Finding(replace(verdict, notes=(*verdict.notes, note)), program)
            findings.insert(-1, Finding(verdict, program))
        best = self._nearest(problem, findings)
        if not best.verdict.passed and len(self._readable) < len(self._cells):
            plain = self._check_cells(problem, self._readable)
            best = plain if plain.verdict.passed else best
        if best.verdict.passed:
            return best
        if (admitted := admit_obstacles(problem, best.program, best.verdict)).held:
            return Finding(admitted, best.program)
        verdict, program = self._blame_helper(problem, best)
        return Finding(admit_obstacles(problem, self.run_all, verdict), program)

    def _nearest(self, problem: Problem, findings: list[Finding]) -> Finding:
        """The best of some failures. One in a later problem's cell is a try at that problem."""
        later = {each.answer_id for each in self.lab.namesakes(problem) if each is not problem}

        def is_a_try(finding: Finding) -> bool:
            definitions = finding.program.defined_by.get(problem.function_name)
            return not definitions or finding.program.cell_of(definitions[-1]).id not in later

        tries = list(filter(is_a_try, findings)) or findings
        return max(tries, key=lambda each: _nearness(each.verdict)) if tries[1:] else tries[0]

    def check_in_use(self, problem: Problem) -> Finding:
        """The verdict on the last definition on the page, which is the one that a panel calls."""
        if problem not in self._findings:
            if problem.function_name in self._names:
                self._findings[problem] = self._check_program(problem, self.run_all)
            else:
                self._findings[problem] = self._check_cells(problem, self._cells)
        return self._findings[problem]

    def _check_cells(self, problem: Problem, cells: Sequence[Cell]) -> Finding:
        with closing(
            LoadedNotebook(self.lab, cells, [problem.function_name], self._setting)
        ) as program:
            return self._check_program(problem, program)

    def _check_program(self, problem: Problem, program: LoadedNotebook) -> Finding:
        name = problem.function_name
        verdict = check_answer(problem, program)
        fault_kind = verdict.fault and verdict.fault.kind
        if fault_kind == "NameError" and program.cut_scratch_short:  # it may have been no scratch
            patient = LoadedNotebook(self.lab, program.cells, [name], self._setting, patient=True)
            with closing(patient):
                if (second := check_answer(problem, patient)).passed:
                    return Finding(second, patient)
        if verdict.passed or not (fault_kind == CRASH or program.may_be_spoiled(name)):
            return Finding(verdict, program)
        repaired = LoadedNotebook(self.lab, program.cells, [name], self._setting, repaired=True)
        with closing(repaired):
            second = check_answer(problem, repaired)
        if second.passed:
            return Finding(replace(second, notes=(*second.notes, REPAIRED)), repaired)
        differs = second.behaviour != verdict.behaviour  # working out a credit takes time
        if second.call and differs and _nearness(second) > _nearness(verdict):
            return Finding(replace(second, timed=second.timed or verdict.timed), repaired)
        return Finding(verdict, program)

    def _earlier_readings(self, problem: Problem) -> Iterator[list[Cell]]:
        """The notebook as it would be if an earlier definition had the last word."""
        name, namesakes = problem.function_name, self.lab.namesakes(problem)
        if problem is namesakes[-1]:
            return
        defining = [cell for cell in self._cells if mentions_definition(cell, name)]
        replaced = defining[:-1]
        if own := [cell for cell in replaced if cell.id == problem.answer_id]:
            other_ids = {each.answer_id for each in namesakes} - {problem.answer_id}
            before_other = [c for i, c in enumerate(replaced) if defining[i + 1].id in other_ids]
            candidates = list(dict.fromkeys([*own, *before_other]))
        else:
            candidates = replaced[::-1]
        for last in candidates[:MOST_EARLIER_TRIES]:
            end = max(i for i, cell in enumerate(self._cells) if cell is last) + 1
            yield self._cells[:end] + [c for c in self._cells[end:] if c not in defining]

    def _blame_helper(self, problem: Problem, finding: Finding) -> Finding:
        """When another problem's function is at fault, say that and nothing else."""
        verdict, program = finding
        name, fault = problem.function_name, verdict.fault
        is_own_loop = fault and fault.kind == TIMEOUT and fault.function == name
        if verdict.status == "missing" or is_own_loop or not program.defines(name):
            return finding
        used = set().union(*(statement.uses for statement in program.needs[name])) - {name}
        for helper in self.lab.problems:
            if helper.function_name not in used or self.check_in_use(helper).verdict.passed:
                continue
            summary = f"calls `{helper.function_name}` from {helper.title}, which doesn't work yet."
            if helper.solution:  # this run has a solution within reach, so it decides no marks
                mended = [*program.cells, Cell("", helper.solution, "code")]
                if not self._check_cells(problem, mended).verdict.passed:
                    continue
                summary = f"is right, but it {summary}"
            blamed = replace(verdict, summary=f"Your `{name}` {summary}", call=None, fault=None)
            return Finding(replace(blamed, diagnosis=FAULTY_HELPER), program)
        return finding


def _nearness(verdict: Verdict) -> tuple[float, bool]:
    return credit_for(verdict)[0], not verdict.fault


def mentions_definition(cell: Cell, name: str) -> bool:
    parsed = parse_cell(cell.source)
    return parsed.binds(name) or parsed.defines(name)


def basis_of(
    lab: Lab, problem: Problem, cells: Sequence[Cell], setting: Setting
) -> tuple[object, list[Cell]]:
    """A value that changes whenever a problem's verdict could, and the cells that it comes from."""
    name = problem.function_name
    program = LoadedNotebook(lab, cells, [name], setting)
    replaced = set(program.needs[name]).difference(statements_in_force(program, name))
    statements = [s for s in program.related[name] if s not in replaced and not s.is_stub]
    used = {name}.union(*(each.uses for each in statements))
    whole_cells = [
        cell
        for cell in cells
        if cell.id == problem.answer_id
        or ((parsed := parse_cell(cell.source)).syntax_error and used & {*parsed.function_names})
    ]
    code = [(each.snippet.text, each.snippet.first_line) for each in statements]
    files = setting.files() if FILES in used else {}
    return (code, whole_cells, files), [*whole_cells, *map(program.cell_of, statements)]


def record_steps(problem: Problem, finding: Finding) -> Message:
    """A verdict's failing call line by line, after the same calls that came before it then."""
    call, program = finding.verdict.call, finding.program
    if call is None:
        return {}
    lab, rounds = program.lab, problem.rounds[: call.round + 1]
    *earlier, last = (request_for(lab, problem, each) for each in rounds)
    cases = Cases.of(lab.arguments(rounds[-1])[: call.index + 1])
    program.close()
    with closing(program):
        for request in earlier:
            program.runner().run(request)
        results = program.runner().run(replace(last, cases=cases, optional=0, stepped=True))
    recording = lab.codec.decode(results.texts[-1])
    return {**recording, "call": call.text} if isinstance(recording, dict) else {}


def code_of(problem: Problem, program: LoadedNotebook) -> str:
    """The cell with the judged definition, the problem's own cell, and the helpers they use."""
    name = problem.function_name
    defining = [cell for cell in program.cells if parse_cell(cell.source).defines(name)]
    needed = {program.cell_of(each) for each in program.related[name]}
    shown = [
        cell
        for cell in program.cells
        if cell in defining[-1:]
        or cell.id == problem.answer_id
        or (cell in needed and cell not in defining and not cell.id.endswith("-answer"))
    ]
    return "\n\n".join(cell.source.strip("\n") for cell in dict.fromkeys(shown))


def _passed_over(program: LoadedNotebook) -> list[str]:
    notes = []
    for statement in program.statements:
        line, fault = statement.first_line, program.faults.get(statement)
        if fault and not (fault.kind == "NotImplementedError" and fault.function):
            notes.append(f"The line `{line}` was passed over ({fault.kind}).")
        elif is_skipped(statement.snippet.text):
            notes.append(f"`{line}` was not run: grading runs no shell commands and few magics.")
    return list(dict.fromkeys(notes))[:MOST_NOTED_LINES]

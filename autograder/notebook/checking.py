"""Gives a notebook's verdicts. The Check button, `check`, `grade` and nbgrader all come here.

with Sandbox() as sandbox:
    checked = check_notebook(lab, cells, sandbox.start)
checked.verdicts["p3"].passed
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from autograder.exercises.case import Cases
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Message
from autograder.exercises.problem import Problem
from autograder.feedback.credit import credit_for
from autograder.feedback.mistakes import FAULTY_HELPER
from autograder.feedback.run_cases import request_for
from autograder.feedback.verdict import Verdict
from autograder.notebook.cells import FILES, Cell, parse_cell
from autograder.notebook.earlier_handout import with_our_ids
from autograder.notebook.find_answer import check_answer, statements_in_force
from autograder.notebook.loaded import LoadedNotebook, Setting, StartRunner
from autograder.notebook.obstacles import admit_obstacles
from autograder.notebook.ownership import is_students_own, own_cell, section
from autograder.notebook.readings import (
    Reading,
    other_readings,
    spare_cells,
    with_an_earlier_function,
)
from autograder.notebook.repairs import recover_code
from autograder.notebook.written import written_answer
from autograder.running.magics import is_skipped
from autograder.running.requests import Files
from autograder.values.faults import CRASH, TIMEOUT

MOST_NOTED_LINES = 10
REPAIRED = "Other cells spoil this when the whole notebook is run, so it was checked without them."
NOT_FOUND = "This problem's cell can't be told from the others, so this is about the nearest."


@dataclass(frozen=True)
class CheckedNotebook:
    verdicts: dict[str, Verdict]  # by problem id
    code: dict[str, str]  # by problem id: the cells that were judged, or the written answer
    notes: list[str]  # what was repaired or assumed
    readings: dict[str, LoadedNotebook]  # by problem id: the one that its verdict is about


class Finding(NamedTuple):
    verdict: Verdict
    program: LoadedNotebook  # the reading of the notebook that the verdict is about


def check_notebook(
    lab: Lab,
    cells: Sequence[Cell],
    start: StartRunner,
    files: Files | None = None,
    problems: Sequence[Problem] = (),
) -> CheckedNotebook:
    """Check the given problems, or all of them. `files` are those beside the notebook."""
    problems, cells = problems or lab.problems, with_our_ids(lab, cells)
    verdicts, code, readings = {}, {}, {}
    with closing(Notebook(lab, cells, Setting(start, lambda: files or {}), problems)) as notebook:
        notebook.run_public_cases([each for each in problems if not each.is_manual])
        for problem in problems:
            if problem.is_manual:
                verdicts[problem.id], code[problem.id] = written_answer(lab, problem, cells)
            else:
                verdicts[problem.id], loaded = notebook.check(problem)
                code[problem.id], readings[problem.id] = code_of(problem, loaded), loaded
        notes = notebook.notes + _passed_over(notebook.run_all)
        return CheckedNotebook(verdicts, code, notes, readings)


class Notebook:
    """One student's cells, in each of the ways that they can be read."""

    def __init__(
        self, lab: Lab, cells: Sequence[Cell], setting: Setting, problems: Sequence[Problem]
    ) -> None:
        lab.require_packages()
        self.lab = lab
        self._setting = setting
        self._recovered = recover_code(lab, cells)
        self._in_use: dict[Problem, Finding] = {}
        self._failures: dict[Problem, Verdict] = {}  # after Run All, on the public cases
        self.notes = self._recovered.notes
        subjects = list(dict.fromkeys(each.subject for each in problems if not each.is_manual))
        self.run_all = LoadedNotebook(lab, self._recovered.cells, subjects, setting)

    def close(self) -> None:
        self.run_all.close()

    def run_public_cases(self, problems: Sequence[Problem]) -> None:
        """All of them first, since a process that has met a secret case may run no other."""
        for problem in problems:
            verdict = check_answer(problem, self.run_all, secrets=False)
            if verdict.status not in ("passed", "unmarked") and len(problem.parts) == 1:
                self._failures[problem] = verdict
        self.run_all.turn_to_secrets()

    def check(self, problem: Problem, *, own_first: bool = False) -> Finding:
        """The first reading that passes, or else the nearest try.

        With `own_first`, a problem's own function is tried before one that replaces it. That
        gives the same mark, and takes longer when both problems are checked.
        """
        cells, run_all = self._recovered.cells, Reading(self._recovered.cells)
        readings: Iterable[Reading] = other_readings(
            self.lab, problem, self._recovered, self.run_all
        )
        own = with_an_earlier_function(self.lab, problem, cells) if own_first else iter(())
        first = [each._replace(note="") for each in own if not problem.has_lines][:1]
        tries: list[Finding] = []
        for reading in chain(first, [run_all], readings):
            if reading is not run_all and tries and first and reading.cells == first[0].cells:
                continue
            is_usual = reading is run_all
            verdict, loaded = (
                self.check_in_use(problem) if is_usual else self._try(problem, reading.cells)
            )
            if verdict.passed or verdict.status == "unmarked":
                notes = (*verdict.notes, *filter(None, [reading.note]))
                return Finding(replace(verdict, notes=notes), loaded)
            if reading.is_a_try:
                tries.append(Finding(verdict, loaded))
        tries.sort(key=lambda each: each.program.cells is cells)  # a tie goes against Run All
        return self._explained(problem, self._nearest(problem, tries))

    def check_in_use(self, problem: Problem) -> Finding:
        """The verdict on the last definition on the page, which is the one that a panel calls."""
        if problem not in self._in_use:
            if problem.subject in self.run_all.subjects:
                self._in_use[problem] = self._best_run(problem, self.run_all)
            else:
                self._in_use[problem] = self._try(problem, self._recovered.cells)
        return self._in_use[problem]

    def _try(self, problem: Problem, cells: Sequence[Cell]) -> Finding:
        with closing(LoadedNotebook(self.lab, cells, [problem.subject], self._setting)) as loaded:
            return self._best_run(problem, loaded)

    def _best_run(self, problem: Problem, loaded: LoadedNotebook) -> Finding:
        """The verdict on one reading, with another run where other cells may be why it fails."""
        known = self._failures.get(problem) if loaded is self.run_all else None
        verdict = known or check_answer(problem, loaded)
        for rerun in self._reruns(problem, loaded, verdict):
            with closing(rerun):
                second = check_answer(problem, rerun)
            if second.passed:
                notes = (*second.notes, *[REPAIRED] * rerun.repaired)
                return Finding(replace(second, notes=notes), rerun)
            differs = second.behaviour != verdict.behaviour  # working out a credit takes time
            if (
                rerun.repaired
                and second.call
                and differs
                and _nearness(second) > _nearness(verdict)
            ):
                return Finding(replace(second, timed=second.timed or verdict.timed), rerun)
        return Finding(verdict, loaded)

    def _reruns(
        self, problem: Problem, loaded: LoadedNotebook, verdict: Verdict
    ) -> Iterator[LoadedNotebook]:
        given = self.lab, loaded.cells, [problem.subject], self._setting
        fault_kind = verdict.fault and verdict.fault.kind
        if fault_kind == "NameError" and loaded.cut_scratch_short:  # it may have been no scratch
            yield LoadedNotebook(*given, patient=True)
        if verdict.status in ("passed", "unmarked") or (
            verdict.status == "missing" and problem.has_lines
        ):
            return
        if fault_kind == CRASH or loaded.may_be_spoiled(problem.subject):
            yield LoadedNotebook(*given, repaired=True)

    def _nearest(self, problem: Problem, tries: list[Finding]) -> Finding:
        """The best of some failures. One in a later problem's cell is a try at that problem."""
        later = {each.answer_id for each in self.lab.namesakes(problem) if each is not problem}

        def is_for_this(finding: Finding) -> bool:
            definitions = finding.program.defined_by.get("".join(problem.names[:1]))
            return not definitions or finding.program.cell_of(definitions[-1]).id not in later

        tries = list(filter(is_for_this, tries)) or tries
        return max(tries, key=lambda each: _nearness(each.verdict)) if tries[1:] else tries[0]

    def _explained(self, problem: Problem, finding: Finding) -> Finding:
        """A failure, put down to the checker or to another answer where that is the cause."""
        has_rivals = sum(not each.is_manual for each in self.lab.problems) > 1
        is_a_guess = problem.is_program and not section(self.lab, problem, self._recovered.cells)
        if is_a_guess and has_rivals and finding.verdict.status != "missing":
            guessed = replace(finding.verdict, notes=(NOT_FOUND,), held=NOT_FOUND)
            return Finding(guessed, finding.program)
        if (admitted := admit_obstacles(problem, finding.program, finding.verdict)).held:
            return Finding(admitted, finding.program)
        verdict, loaded = self._blame_helper(problem, finding)
        return Finding(admit_obstacles(problem, self.run_all, verdict), loaded)

    def _blame_helper(self, problem: Problem, finding: Finding) -> Finding:
        """When another problem's answer is at fault, say that and nothing else."""
        verdict, loaded = finding
        fault, names = verdict.fault, problem.names
        is_own_loop = fault and fault.kind == TIMEOUT and fault.function in names
        if verdict.status == "missing" or is_own_loop or not all(map(loaded.defines, names)):
            return finding
        used = set().union(*(each.uses for each in loaded.needs[problem.subject])) - set(names)
        is_below = False
        for helper in self.lab.problems:
            is_below |= helper is problem
            name = next(filter(used.__contains__, helper.names), "")
            if (
                not name
                or (helper.has_lines and is_below)
                or self.check_in_use(helper).verdict.passed
            ):
                continue
            verb = "uses" if name in helper.variables else "calls"
            summary = f"{verb} `{name}` from {helper.title}, which doesn't work yet."
            if helper.solution:  # this run has a solution within reach, so it decides no marks
                if not self._try(problem, _with_solution(helper, loaded.cells)).verdict.passed:
                    continue
                summary = f"is right, but it {summary}"
            summary = f"Your {problem.label.removeprefix('your ')} {summary}"
            blamed = replace(verdict, summary=summary, call=None, fault=None)
            return Finding(replace(blamed, diagnosis=FAULTY_HELPER), loaded)
        return finding


def _with_solution(problem: Problem, cells: Sequence[Cell]) -> list[Cell]:
    """A function is looked up when it is called, but a variable must be right from the start."""
    if not (problem.has_lines and (own := own_cell(problem, cells))):
        return [*cells, Cell("", problem.solution)]
    return [replace(cell, source=problem.solution) if cell is own else cell for cell in cells]


def _nearness(verdict: Verdict) -> tuple[float, bool, float, bool]:
    return verdict.share, verdict.status != "missing", credit_for(verdict)[0], not verdict.fault


def basis_of(
    lab: Lab, problem: Problem, cells: Sequence[Cell], setting: Setting
) -> tuple[object, list[Cell]]:
    """A value that changes whenever a problem's verdict could, and the cells that it comes from."""
    subject = problem.subject
    loaded = LoadedNotebook(lab, cells, [subject], setting)
    replaced = set(loaded.needs[subject]).difference(statements_in_force(loaded, subject))
    statements = [s for s in loaded.related[subject] if s not in replaced and not s.is_stub]
    used = set(problem.names).union(*(each.uses for each in statements))
    spare = [cells[i] for i in spare_cells(lab, problem, cells)] if problem.is_program else []
    whole_cells = [
        cell
        for cell in cells
        if cell.id == problem.answer_id
        or ((parsed := parse_cell(cell.source)).syntax_error and used & {*parsed.function_names})
    ]
    if not any(parse_cell(cell.source).statements for cell in whole_cells):
        whole_cells += spare
    code = [(each.snippet.text, each.snippet.first_line) for each in statements]
    files = setting.files() if FILES in used else {}
    return (code, whole_cells, files), [*whole_cells, *map(loaded.cell_of, statements)]


def record_steps(problem: Problem, finding: Finding) -> Message:
    """A verdict's failing case line by line, after the same cases that came before it then."""
    call, loaded = finding.verdict.call, finding.program
    if call is None:
        return {}
    lab, rounds = loaded.lab, problem.rounds[: call.round + 1]
    *earlier, last = (loaded.completed(problem, request_for(lab, problem, each)) for each in rounds)
    cases = Cases.of(lab.steps(rounds[-1])[: call.index + 1])
    stepped = call.index + 1 - lab.case_at(rounds[-1], call.index).start
    loaded.close()
    with closing(loaded):
        for request in earlier:
            loaded.runner().run(request)
        outcomes = loaded.runner().run(replace(last, cases=cases, optional=0, stepped=stepped))
    recording = lab.codec.decode(outcomes.texts[-1])
    return {**recording, "call": call.text} if isinstance(recording, dict) else {}


def code_of(problem: Problem, loaded: LoadedNotebook) -> str:
    """The cells with the judged definitions, the problem's own cell, and the helpers they use."""
    lab, cells = loaded.lab, loaded.cells
    defining = [[c for c in cells if parse_cell(c.source).defines(name)] for name in problem.names]
    needed = {loaded.cell_of(each) for each in loaded.related[problem.subject]}
    needed.difference_update(*defining)
    shown = [
        cell
        for cell in cells
        if any(cell in each[-1:] for each in defining)
        or cell.id == problem.answer_id
        or (cell in needed and is_students_own(lab, problem, cell))
    ]
    return "\n\n".join(cell.source.strip("\n") for cell in dict.fromkeys(shown))


def _passed_over(loaded: LoadedNotebook) -> list[str]:
    notes = []
    for statement in loaded.statements:
        line, fault = statement.first_line, loaded.faults.get(statement)
        is_stub = (
            fault and fault.kind == "NotImplementedError" and (fault.function or statement.is_stub)
        )
        if fault and not is_stub and statement not in loaded.of_programs:
            notes.append(f"The line `{line}` was passed over ({fault.kind}).")
        elif is_skipped(statement.snippet.text):
            notes.append(f"`{line}` was not run: grading runs no shell commands and few magics.")
    return list(dict.fromkeys(notes))[:MOST_NOTED_LINES]

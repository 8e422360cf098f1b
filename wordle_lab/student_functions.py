"""Runs a student's functions for a panel, and keeps what there is to say about each call."""

from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from autograder.exercises.case import Arguments, Cases
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import CUT_MARK, Message
from autograder.feedback.explain import explain, place, python_words
from autograder.notebook.cells import Cell, Statement, parse_cell
from autograder.notebook.checking import Finding, Notebook, basis_of
from autograder.notebook.loaded import LoadedNotebook, Setting
from autograder.running.requests import SECONDS_PER_CALL, Call
from autograder.values.codec import NONE
from autograder.values.faults import CRASH, TIMEOUT, Fault
from autograder.values.kind import show
from wordle_panel.student_code import Wanted

MOST_PRINTED = 2000


@dataclass(frozen=True)
class Complaint:
    headline: str
    place: str
    code: str
    advice: str
    python_says: str = ""


class Function:
    """The last definition of one name on the page, in a process of its own."""

    def __init__(self, lab: Lab, name: str, cells: Sequence[Cell], setting: Setting) -> None:
        self.name = name
        self.problems = [each for each in lab.problems if each.function_name == name]
        self.hung: Complaint | None = None  # it then rests, or every key would wait for it
        self._notebook = Notebook(lab, cells, setting, self.problems)
        self._is_provided = not self.problems  # its problem was dropped

    @cached_property
    def program(self) -> LoadedNotebook:
        """Apart from the one that is checked, whose thousands of calls may leave traces."""
        plain = self._notebook.run_all
        may_need_repair = self.problems and any(map(plain.may_be_spoiled, plain.subjects))
        is_repaired = bool(may_need_repair) and any(f.program.repaired for f in self._findings)
        return LoadedNotebook(
            plain.lab, plain.cells, [self.name], plain.setting, repaired=is_repaired
        )

    @cached_property
    def definition(self) -> Statement | None:
        if self._is_provided or not self.program.needs[self.name]:
            return None
        return self.program.defined_by[self.name][-1] if self.program.defines(self.name) else None

    @property
    def exists(self) -> bool:
        return self._is_provided or self.definition is not None

    @property
    def works(self) -> bool:
        return self._is_provided or self._findings[-1].verdict.passed

    @cached_property
    def _findings(self) -> list[Finding]:
        """Up to the first of its problems that it passes."""
        findings: list[Finding] = []
        with closing(self._notebook):
            for problem in self.problems:
                if not (findings and findings[-1].verdict.passed):
                    findings.append(self._notebook.check_in_use(problem))
        return findings

    def close(self) -> None:
        if "program" in vars(self):
            self.program.close()


class StudentFunctions:
    """A panel's StudentCode."""

    def __init__(self, lab: Lab, names: Collection[str], setting: Setting) -> None:
        self.functions = {name: Function(lab, name, [], setting) for name in names}
        self._lab = lab
        self._setting = setting
        self._bases: dict[str, object] = {}
        self._complaints: dict[str, Complaint] = {}
        self._printed = ""
        self.changed_arguments: Arguments = ()  # of the latest first call, if it changed any
        self.follow([])

    def follow(self, cells: Sequence[Cell]) -> list[str]:
        """Take in the notebook as it now is, and return the names whose code has changed."""
        changed = []
        for name, function in self.functions.items():
            if not function.problems:
                continue
            # No cell is more its own than another, and no step of a case bears on it.
            problem = replace(function.problems[0], id="", has_lines=False)
            basis, _ = basis_of(self._lab, problem, cells, self._setting)
            if self._bases.setdefault(name, basis) != basis:
                function.close()
                self._bases[name] = basis
                self.functions[name] = Function(self._lab, name, cells, self._setting)
                changed.append(name)
        return changed

    def is_available(self, name: str) -> bool:
        return self.functions[name].exists and not self.functions[name].hung

    def works(self, names: Collection[str]) -> bool:
        return all(map(self.is_available, names)) and all(self.functions[n].works for n in names)

    def call_each(
        self,
        name: str,
        cases: Sequence[Arguments],
        wanted: Wanted,
        seconds: float = SECONDS_PER_CALL,
    ) -> list[Any] | None:
        if not self.is_available(name):
            return None
        function = self.functions[name]
        packed = Cases.of(cases)
        packed = replace(packed, watched=packed.watched & {0})  # only the first's changes are used
        results = function.program.runner().run(Call(name, packed, seconds))
        self._printed = (self._printed + "".join(results.printed.values()))[: MOST_PRINTED + 1]
        values = list(map(self._lab.codec.decode_anew, results.texts))
        changed = self._lab.codec.decode_anew(results.changed.get(0, NONE))
        self.changed_arguments = changed if isinstance(changed, tuple) else ()
        for value in values:
            if isinstance(value, Fault) or not wanted.fits(value):
                self._complaints[name] = complaint = _complain(function, value, wanted)
                if isinstance(value, Fault) and value.kind in (TIMEOUT, CRASH):
                    function.hung = complaint
                return None
        return values

    def start_turn(self) -> None:
        self._printed = ""
        self._complaints = {name: each.hung for name, each in self.functions.items() if each.hung}

    def close(self) -> None:
        for function in self.functions.values():
            function.close()

    def notices(self) -> Message:
        cut = CUT_MARK if len(self._printed) > MOST_PRINTED else ""
        return {
            "complaints": [asdict(complaint) for complaint in self._complaints.values()],
            "printed": self._printed[:MOST_PRINTED] + cut,
        }


def callable_names(lab: Lab) -> list[str]:
    """The functions that a lab's own panel may call. A dropped problem's is its solution."""
    names = [each.function_name for each in lab.problems if each.function_name]
    return [*dict.fromkeys([*names, *parse_cell(lab.stand_ins).function_names])]


def _complain(function: Function, value: object, wanted: Wanted) -> Complaint:
    yours, definition = f"Your `{function.name}`", function.definition
    start = (
        f"In the function that starts on line {definition.snippet.first_line}" if definition else ""
    )
    if not isinstance(value, Fault):
        advice = f"The game needs {wanted.description}." + " Is a `return` missing?" * (
            value is None
        )
        return Complaint(f"{yours} gave `{show(value)}`.", start, "", advice)
    large_cases = [each.large_case for each in function.problems if each.large_case]
    if value.kind == TIMEOUT and large_cases and function.works:
        return Complaint(f"{yours} is right, but too slow.", start, "", large_cases[0][1])
    ending = "didn't finish, so it was stopped" if value.kind == TIMEOUT else "hit an error"
    where = place(value) or start
    return Complaint(f"{yours} {ending}.", where, value.code, explain(value), python_words(value))

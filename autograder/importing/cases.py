"""Turns each test into cases that enforce what it did, and gives it to the answer that it tests."""

import ast
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.importing.assignment import Answer, Assignment, Code, Test
from autograder.importing.statements import COMPARED, Line, behind, free_names
from autograder.importing.trial import Trial
from autograder.notebook.cells import parse_cell

CHECKER = re.compile(r"(\w+\.)*_?(assert|test|check|print|eq_|ok_)\w*\(")


class Step(NamedTuple):
    code: str
    compares: str = ""  # its value: as "==" does, or as it is "written", so that 1 isn't 1.0


Case = list[Step]


@dataclass
class Part:
    test: Test
    public: list[Case] = field(default_factory=list)
    secret: list[Case] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    is_slow: bool = False


def make_parts(assignment: Assignment, trial: Trial) -> dict[Answer, list[Part]]:
    """A test that can't be run here leaves its points to a person, so that the total stays."""
    maker = _PartMaker(assignment, trial)
    parts: dict[Answer, list[Part]] = {each: [] for each in assignment.all(Answer)}
    for test in assignment.all(Test):
        owner = maker.owner_of(test)
        cause = maker.obstacle(test, owner)
        if not cause and ((part := maker.part(test, owner)).public or part.secret):
            parts[owner].append(part)
            continue
        owner.by_hand += test.points
        code = "\n".join(region.code for region in test.regions).strip("\n")
        owner.model += f"\n\nThe test in cell {test.cell} was:\n\n```python\n{code}\n```"
        points = f" Its points ({test.points:g}) are given by hand, under {owner.id}."
        text = f"This test is left out, as {cause or 'it checks nothing'}."
        assignment.note(test.cell, text + points * bool(test.points))
    for piece, cause in trial.failures.items():
        if isinstance(piece, Answer) or (isinstance(piece, Code) and _is_python(piece)):
            assignment.note(piece.cell, f"It stops with an error here: {cause}.")
    maker.keep_what_later_cells_use()
    return parts


class _PartMaker:
    def __init__(self, assignment: Assignment, trial: Trial) -> None:
        self._assignment = assignment
        self._trial = trial
        self._place = {piece: n for n, piece in enumerate(assignment.pieces)}
        answers = [each for each in trial.lines if isinstance(each.piece, Answer)]
        self._own_work = [each for each in answers if not each.text.startswith(("import", "from"))]
        self._functions = {
            n for each in self._own_work if each.statement.declares for n in each.binds
        }

    def _lines(self, test: Test) -> list[Line]:
        return [each for each in self._trial.lines if each.piece is test]

    def _above(self, piece: Test | Code | Answer, *, with_hidden: bool) -> list[Line]:
        """What has run by then. A test that hides an answer's function puts it back again."""
        return [
            each
            for each in self._trial.lines
            if self._place[each.piece] < self._place[piece]
            if not isinstance(test := each.piece, Test)
            or (
                not test.has_own_names
                and (with_hidden or not each.is_hidden)
                and self._functions.isdisjoint(each.binds)
            )
        ]

    def owner_of(self, test: Test) -> Answer:
        """The last answer that the test depends on, or else the nearest one above it."""
        if test.owner:
            return test.owner
        names, above = free_names(self._lines(test)), self._above(test, with_hidden=True)
        for line in behind(names, above, lambda _: True):
            if isinstance(line.piece, Answer) and line in self._own_work:
                return line.piece
        answers = self._assignment.all(Answer)
        earlier = [each for each in answers if self._place[each] < self._place[test]]
        return ([each for each in earlier if each.stub] or earlier or answers[:1])[-1]

    def obstacle(self, test: Test, owner: Answer) -> str:
        if owner in self._trial.failures:
            return f"the solution in cell {owner.cell} doesn't run"
        if test in self._trial.failures:
            return f"the solution fails it: {self._trial.failures[test]}"
        if not parse_cell(owner.solution).statements or self._place[owner] > self._place[test]:
            return "there is no code in an answer cell for it to test"
        return ""

    def part(self, test: Test, owner: Answer) -> Part:
        part = Part(test, hints=list(test.hints), is_slow=test in self._trial.slow)
        lines = self._lines(test)
        for is_hidden, cases in (False, part.public), (True, part.secret):
            own = [e for e in lines if e.is_hidden == is_hidden and not _only_talks(e, test)]
            if all(each.statement.declares for each in own):
                continue
            is_one_story = any(each.binds or each.changes - self._modules for each in own)
            is_one_story |= not all(map(self._is_a_check, own))
            set_up = self._set_up(own, owner, lines[: lines.index(own[0])])
            steps = [self._step(each, test) for each in own]
            cases += [[*set_up, *steps]] if set_up or is_one_story else [[each] for each in steps]
        part.hints += filter(None, (_advice(each) for each in lines if not each.is_hidden))
        return part

    @property
    def _modules(self) -> set[str]:
        return {n for each in self._trial.lines if each.statement.declares for n in each.binds}

    def _is_a_check(self, line: Line) -> bool:
        return isinstance(line.node, ast.Assert | ast.Try | ast.With) or bool(
            CHECKER.match(line.text) or line.text.startswith(COMPARED)
        )

    def _set_up(self, group: list[Line], owner: Answer, earlier: list[Line]) -> list[Step]:
        """A case starts from the notebook as it is at the answer, so it brings all that follows."""
        test, is_hidden = group[0].piece, group[0].is_hidden
        assert isinstance(test, Test)

        def is_brought(line: Line) -> bool:
            is_below = isinstance(line.piece, Code) and self._place[line.piece] > self._place[owner]
            return isinstance(line.piece, Test) or is_below or line.is_from_nose

        above = self._above(test, with_hidden=is_hidden)
        above += [each for each in earlier if is_hidden or not each.is_hidden]
        names = free_names(group)
        names -= {n for each in group if self._is_taken_apart(each) for n in _callee(each)}
        needed = list(behind(names, above, is_brought))[::-1]
        local = {name for each in needed if is_brought(each) for name in each.binds}
        brought = [
            each
            for each in filter(is_brought, needed)
            if each.binds or each.changes & local or isinstance(each.piece, Code)
        ]
        # What a case only names in quotes would otherwise never be looked for.
        answered = {name for each in self._own_work if each.piece is owner for name in each.binds}
        quoted = sorted(answered & {name for each in group for name in each.quoted})
        return [Step(f"_ = {name}") for name in quoted] + [Step(_unjudged(e)) for e in brought]

    def _is_taken_apart(self, line: Line) -> bool:
        """An object's own `==` may say anything, so only plain data is compared on our side."""
        return line in self._trial.equations and self._trial.kinds[line] != "other"

    def _step(self, line: Line, test: Test) -> Step:
        kind = self._trial.kinds[line]
        if self._is_taken_apart(line):
            return Step(self._trial.equations[line].got, "==")
        match line.node:
            case ast.Expr(ast.Call(ast.Name(name), [value])) if name == COMPARED:
                code = ast.unparse(value)
                return _as_written(f"round({code}, 2)" if kind == "float" else code, kind)
            case ast.Expr() if test.output in ("True", "False", "np.True_", "np.False_"):
                return Step(line.text)
            case ast.Expr() if test.output is not None:
                return Step(line.text) if kind == "none" else _as_written(line.text, kind)
            case ast.Expr() if kind in ("int", "float") and line is self._lines(test)[-1]:
                advice = "It earns all of its points if that is the solution's, or else none."
                self._assignment.note(test.cell, f"This test gives a number as its mark. {advice}")
                return Step(line.text)
            case ast.Expr() if kind != "none" or not self._is_the_tests_own(line):
                return Step(_unjudged(line))
        return Step(line.text)

    def _is_the_tests_own(self, line: Line) -> bool:
        """Whether it calls a helper such as `assert_allclose`, and not the student's code."""
        return bool(CHECKER.match(line.text)) and self._functions.isdisjoint(_callee(line))

    def keep_what_later_cells_use(self) -> None:
        """Such as an import in a test cell. It stays, as a cell of its own."""
        pieces, kept = self._assignment.pieces, set[Line]()
        for piece in [each for each in pieces if isinstance(each, Code | Answer)]:
            names = free_names(each for each in self._trial.lines if each.piece is piece)
            above = [e for e in self._above(piece, with_hidden=False) if e.binds]
            kept.update(behind(names, above, lambda line: isinstance(line.piece, Test)))
        for test in self._assignment.all(Test):
            if code := "\n".join(each.text for each in self._lines(test) if each in kept):
                pieces.insert(pieces.index(test), Code(test.cell, code))


def _is_python(cell: Code) -> bool:
    return not parse_cell(cell.source).syntax_error


def _as_written(code: str, kind: str) -> Step:
    return Step(f"repr({code})") if kind in ("other", "float") else Step(code, "written")


def _callee(line: Line) -> list[str]:
    match line.node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return [name]
    return []


def _unjudged(line: Line) -> str:
    """The statement, run only for what it does: an expression's value would be compared."""
    match line.node:
        case ast.Expr(ast.Tuple() as value) | ast.Assert(value):
            return f"_ = {ast.unparse(value)}"
        case ast.Expr():
            return f"_ = {line.text}"
    return line.text


def _only_talks(line: Line, test: Test) -> bool:
    match line.node:
        case ast.Expr(ast.Constant(str())) | ast.Pass():
            return test.output is None
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Constant()])):
            return True
    return False


def _advice(line: Line) -> str:
    """What a visible test said to the student: its docstring, or an assertion's message."""
    match line.node:
        case ast.Expr(ast.Constant(str(text))) | ast.Assert(msg=ast.Constant(str(text))):
            return " ".join(text.split())
    return ""

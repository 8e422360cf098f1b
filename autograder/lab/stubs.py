"""What an answer cell holds at first, where the lab has no stub.py: the solution's outline."""

import ast
import textwrap
from collections.abc import Collection

from autograder.exercises.problem import STUB_BODY, Problem
from autograder.notebook.cells import parse_cell

PROGRAM_STUB = "# Write your program here."


def stub_for(problem: Problem, given: Collection[str]) -> str:
    """A program keeps the lines that set its `given` names, so that a student can run it."""
    source, wanted = problem.solution, set(problem.names)
    last = {getattr(node, "name", ""): node for node in ast.parse(source).body}
    outlines = [_outline(node, source) for name, node in last.items() if name in wanted]
    setting = [each.snippet for each in parse_cell(source).statements if each.snippet.sets]
    lines = list({s.sets: s.text for s in reversed(setting) if s.sets <= set(given)}.values())[::-1]
    lines += [f"{name} = ..." for name in problem.variables if name not in last]
    if not outlines and not problem.variables:
        lines.append(PROGRAM_STUB if problem.is_program else "# Write your code here.")
    return "\n\n\n".join(filter(None, [*outlines, "\n".join(lines)]))


def _outline(node: ast.stmt, source: str) -> str:
    """A function or a class with its docstring, and a class's methods in the same way."""
    assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    docstring = [ast.get_source_segment(source, node.body[0], padded=True) or ""]
    body = [textwrap.dedent(each) for each in docstring if ast.get_docstring(node)]
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, node.bases))
        heading = f"class {node.name}{f'({bases})' if bases else ''}:"
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        public = [each for each in methods if each.name[0] != "_" or each.name.endswith("__")]
        inside = "\n\n".join([*body, *(_outline(each, source) for each in public)] or ["pass"])
    else:
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        heading = f"def {node.name}({ast.unparse(node.args)}){returns}:"
        inside = "\n".join([*body, STUB_BODY])
    decorators = [f"@{ast.unparse(each)}\n" for each in node.decorator_list if node.col_offset]
    return f"{''.join(decorators)}{heading}\n{textwrap.indent(inside, '    ')}"


def placeholders_in(problem: Problem) -> list[str]:
    """The stub's statements that are there to be replaced, such as `total = ...`."""
    kept = {each.snippet.text for each in parse_cell(problem.solution).statements}
    return [
        text
        for each in parse_cell(problem.stub).statements
        if (text := each.snippet.text) not in kept and not each.is_stub
        if text.startswith(("raise NotImplementedError", "..."))
        or (
            len(each.binds) == 1
            and each.binds <= set(problem.names)
            and not _is_a_start(each.snippet.text)
        )
    ]


def _is_a_start(statement: str) -> bool:
    """As with `total = 0` or `names = []`, which a student may well build on."""
    node = ast.parse(statement).body[0]
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return False
    return ast.unparse(node.value) not in ("...", "None") and "..." not in statement

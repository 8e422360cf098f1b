"""A reference solution as a beginner should see it."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from pathlib import Path

STUB_BODY = "# Replace the next line with your code.\nraise NotImplementedError"
HIDDEN_IMPORTS = ("wordle_", "collections.abc", "typing")


def solution_text(solution: Callable[..., object]) -> str:
    """The solution's module without its docstring, its annotations and our own imports."""
    source = Path(inspect.getfile(solution)).read_text(encoding="utf-8")
    lines: list[str | None] = list(source.split("\n"))

    def rewrite(first: int, last: int, text: str | None) -> None:
        lines[first - 1 : last] = [text] + [None] * (last - first)

    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            rewrite(node.lineno, node.body[0].lineno - 1, " " * node.col_offset + _header(node))
        elif isinstance(node, ast.AnnAssign) and node.value:
            plain = f"{ast.unparse(node.target)} = {ast.get_source_segment(source, node.value)}"
            rewrite(node.lineno, node.end_lineno or node.lineno, " " * node.col_offset + plain)
        elif _is_hidden(node, tree):
            assert isinstance(node, ast.stmt)
            rewrite(node.lineno, node.end_lineno or node.lineno, None)
    text = "\n".join(line for line in lines if line is not None).strip()
    while "\n\n\n\n" in text:
        text = text.replace("\n\n\n\n", "\n\n\n")
    return text


def stub_text(solution: Callable[..., object]) -> str:
    """What an answer cell holds at first."""
    parameters = ", ".join(inspect.signature(solution).parameters)
    summary = (inspect.getdoc(solution) or "").partition("\n")[0]
    body = textwrap.indent(f'"""{summary}"""\n{STUB_BODY}', "    ")
    return f"def {solution.__name__}({parameters}):\n{body}"


def _header(function: ast.FunctionDef) -> str:
    return f"def {function.name}({', '.join(each.arg for each in function.args.args)}):"


def _is_hidden(node: ast.AST, module: ast.Module) -> bool:
    if isinstance(node, ast.ImportFrom):
        return (node.module or "").startswith(HIDDEN_IMPORTS)
    return node is module.body[0] and isinstance(node, ast.Expr)

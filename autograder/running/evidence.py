"""The values that a line was working with when it raised, so that a verdict can quote them."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from traceback import walk_tb
from typing import Any

from autograder.values.faults import Fault, Operand, is_in_cell
from autograder.values.kind import show

MOST_VARIABLES = 6
MOST_SHOWN = 100
PLAIN_DATA = (bool, int, float, str, list, tuple, dict, set, type(None), Enum)
HARMLESS = (ast.Name, ast.Constant, ast.Subscript, ast.Slice, ast.Tuple, ast.BinOp, ast.UnaryOp)


def with_evidence(fault: Fault, error: BaseException) -> Fault:
    """The fault, with its line's variables and the square brackets that failed, if any did."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__) if is_in_cell(frame)]
    if not frames or not (nodes := _nodes_of(fault.code)):
        return fault
    names = {**frames[-1].f_globals, **frames[-1].f_locals}
    for loop in nodes:  # the variable of a comprehension may be gone, and another have its name
        for part in ast.walk(loop.target) if isinstance(loop, ast.comprehension) else ():
            names.pop(getattr(part, "id", ""), None)
    variables = tuple(_variables(nodes, names))[:MOST_VARIABLES]
    return replace(fault, variables=variables, lookup=_failed_lookup(nodes, names, type(error)))


def _nodes_of(line: str) -> list[ast.AST]:
    for whole in (line, f"{line.removeprefix('el')}\n    pass"):  # it may start a block
        with suppress(SyntaxError, ValueError):
            return list(ast.walk(ast.parse(whole)))
    return []


def _variables(nodes: list[ast.AST], names: dict[str, Any]) -> Iterator[Operand]:
    updated = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    read = [
        node
        for node in nodes
        if isinstance(node, ast.Name) and (isinstance(node.ctx, ast.Load) or node in updated)
    ]
    for name in dict.fromkeys(node.id for node in sorted(read, key=lambda node: node.col_offset)):
        is_data = name in names and isinstance(names[name], PLAIN_DATA)
        if is_data and (operand := _operand(name, names[name])).shown != name:
            yield operand


def _failed_lookup(
    nodes: list[ast.AST], names: dict[str, Any], kind: type[BaseException]
) -> tuple[Operand, ...]:
    """What stands before and inside the first square brackets that fail in the same way again."""
    for node in nodes:
        if not isinstance(node, ast.Subscript) or not all(map(_is_harmless, ast.walk(node))):
            continue
        with suppress(Exception):
            whole, index = (eval(ast.unparse(part), names) for part in (node.value, node.slice))
            if isinstance(whole, (str, list, tuple)) or type(whole) is dict:
                try:
                    whole[index]
                except kind:
                    parts = (node.value, whole), (node.slice, index)
                    return tuple(_operand(ast.unparse(part), value) for part, value in parts)
    return ()


def _is_harmless(node: ast.AST) -> bool:
    """Whether working it out a second time changes nothing."""
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") == "len"
    return isinstance(node, HARMLESS) or not isinstance(node, ast.expr)


def _operand(code: str, value: object) -> Operand:
    shown = show(value)
    kind = next((each for each in (list, tuple, dict) if isinstance(value, each)), type(value))
    return Operand(code, kind.__name__, shown[:MOST_SHOWN] + "…" * (len(shown) > MOST_SHOWN))

"""Small changes to a solution, of the kinds that a beginner makes by accident."""

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

from autograder.notebook.cells import parse_cell

NEAR_MISSES: dict[type, list[type]] = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
}


class Mutant(NamedTuple):
    source: str
    line: int
    change: str
    block: range = range(0)  # the lines that no case reaches, if this passes


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(parse_cell(source).python)
    yield from _with_a_trap(tree)
    in_messages = {
        inner for node in ast.walk(tree) if isinstance(node, ast.Raise) for inner in ast.walk(node)
    }
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    seen = {ast.unparse(tree)}
    for position, node in enumerate(ast.walk(tree)):
        if not isinstance(node, ast.stmt | ast.expr) or node in in_messages:
            continue
        for replacement, change in _replacements(node, parameters):
            changed = copy.deepcopy(tree)
            chosen = list(ast.walk(changed))[position]
            chosen.__class__, chosen.__dict__ = replacement.__class__, replacement.__dict__
            if (text := ast.unparse(changed)) not in seen:
                seen.add(text)
                yield Mutant(text, node.lineno, change)


def _with_a_trap(tree: ast.Module) -> Iterator[Mutant]:
    """For each block, the code with a line at its start that no case may reach and still pass."""
    trap = ast.parse("raise KeyboardInterrupt").body[0]
    for node in list(ast.walk(tree))[1:]:
        for block in (getattr(node, name, None) for name in ("body", "orelse")):
            if isinstance(block, list) and block and not isinstance(node, ast.ClassDef):
                lines = range(block[0].lineno, (block[-1].end_lineno or 0) + 1)
                first = block[bool(block[1:]) and _is_docstring(block[0])].lineno
                block.insert(0, trap)
                source = ast.unparse(tree)
                block.pop(0)
                yield Mutant(source, first, "", lines)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _replacements(node: ast.stmt | ast.expr, parameters: set[str]) -> Iterator[tuple[ast.AST, str]]:
    """Each thing that could stand in a node's place, and the change in words."""
    if isinstance(node, ast.For):
        cut_short = ast.For(node.target, node.iter, [*node.body, ast.Break()], [], lineno=0)
        yield cut_short, "with this loop ending after one pass"
    for variant in _variants(node, parameters):
        old, new = (ast.unparse(each).partition("\n")[0] for each in (node, variant))
        yield variant, f"with `{new}` in place of `{old}`"


def _variants(node: ast.AST, parameters: set[str]) -> list[ast.AST]:
    match node:
        case ast.Compare(ops=operators):
            return [
                ast.Compare(
                    node.left, [*operators[:i], kind(), *operators[i + 1 :]], node.comparators
                )
                for i, operator in enumerate(operators)
                for kind in NEAR_MISSES[type(operator)]
            ]
        case ast.BoolOp(op=joint, values=values):
            fewer = [ast.BoolOp(joint, [v for v in values if v is not left]) for left in values]
            return [ast.BoolOp(NEAR_MISSES[type(joint)][0](), values), *fewer]
        case ast.BinOp(op=sign):
            return [
                ast.BinOp(node.left, kind(), node.right) for kind in NEAR_MISSES.get(type(sign), [])
            ]
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [ast.Constant(value + step) for step in (-1, 1)]
        case ast.Call(func=ast.Name(id="range"), args=[stop]):
            return _placed_in(stop, "range(1, {})", "range({} - 1)")
        case ast.Name(ctx=ast.Load()) if node.id in parameters:
            return _placed_in(node, "{}[1:]", "{}[:-1]")
        case ast.AugAssign():
            return [ast.Pass(), ast.Assign([node.target], node.value, lineno=0)]
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript()]):
            return [ast.Pass()]
        case ast.If():
            return [ast.If(ast.Constant(fixed), node.body, node.orelse) for fixed in (True, False)]
    return []


def _placed_in(node: ast.expr, *frames: str) -> list[ast.AST]:
    return [ast.parse(frame.format(ast.unparse(node)), mode="eval").body for frame in frames]

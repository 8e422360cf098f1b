"""The edits to whole statements: one is missing, needless, misplaced or of the wrong kind."""

import ast
from collections.abc import Iterator

from autograder.lines.code import Code, Edit, Loop, last_line
from autograder.lines.expressions import SIGNS, results
from autograder.lines.slips import Slip

USUAL_MODULES = ("math", "random", "string")


def statement_edits(code: Code, node: ast.stmt) -> Iterator[Edit]:
    yield from _rewritten(code, node)
    if code.lines[node.lineno - 1].lstrip().startswith(code[node].partition("\n")[0]):
        yield from _added(code, node)
        if not code[node].startswith(("elif", "def ", "class ")):
            yield from _moved(code, node)


def _rewritten(code: Code, node: ast.stmt) -> Iterator[Edit]:
    text, new_line = code[node], f"\n{code.indent(node)}"
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, shown])):
            yield from code.replace(node, Slip.UNRETURNED, 2, f"return {code[shown]}")
        case ast.Expr(value=ast.Compare(left=left, comparators=[right])):
            yield from code.replace_sign(left, right, Slip.UNKEPT, 2, "=")
        case ast.Expr(value=value) if not isinstance(value, ast.Constant):
            names = [n.id for n in ast.walk(value) if isinstance(n, ast.Name)]
            kept = [f"{name} = {text}" for name in names if name in code.variables(node)]
            yield from code.replace(node, Slip.UNKEPT, 3, f"return {text}", *kept)
            match value:
                case ast.Call(func=ast.Attribute(value=owner, attr="append"), args=[item]):
                    first = f"{code[owner]}.insert(0, {code[item]})"
                    yield from code.replace(node, Slip.ORDER, 5, first)
        case ast.Return(value=value):
            if value is None or code[value] == "None":
                values = (f"return {each}" for each in results(code, node))
                yield from code.replace(node, Slip.UNRETURNED, 3, *values)
                return
            yield from code.replace(node, Slip.RESULT, 4, f"print({code[value]})")
            yield from code.replace(node, Slip.RESULT, 5, code[value], f"yield {code[value]}")
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                apart = f"{code[value]}{new_line}return {code[value.func.value]}"
                yield from code.replace(node, Slip.CALL, 3, apart)
        case ast.Assign(targets=[target], value=value):
            yield from code.replace_sign(target, value, Slip.UPDATE, 4, "+=")
            if isinstance(value, ast.Call):
                yield from code.replace(node, Slip.CALL, 3, code[value])
        case ast.AugAssign(target=target, op=sign, value=value):
            signs = [f"{each}=" for each in SIGNS.get(type(sign), "").split()]
            yield from code.replace_sign(target, value, Slip.UPDATE, 4, "=", *signs)
            first = f"{code[target]} = {code.tight(value)} + {code[target]}"
            yield from code.replace(node, Slip.ORDER, 5, first)
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from code.replace(node, Slip.ENDLESS, 4, "break", "continue")
        case ast.If(test=test):
            start, keyword = code.start(node), "elif" if text.startswith("elif") else "if"
            for other in "if", "elif", "while":
                yield Edit(Slip.BRANCH, 5, node.lineno, start, start + len(keyword), other)
            yield Edit(Slip.BRANCH, 5, node.lineno, start, code.end(test), "else")
        case ast.FunctionDef(args=ast.arguments(args=parameters)):
            start = code.text.index("(", code.start(node)) + 1
            if isinstance(code.parent[node], ast.ClassDef):
                yield Edit(Slip.PARAMETERS, 3, node.lineno, start, start, "self, ")
            if len(parameters) == 2:
                swapped = ", ".join(code[each] for each in parameters[::-1])
                yield Edit(Slip.PARAMETERS, 5, node.lineno, start, code.end(parameters[1]), swapped)


def _added(code: Code, node: ast.stmt) -> Iterator[Edit]:
    def above(where: ast.stmt, slip: Slip, cost: float, shown: int, *lines: str) -> Edit:
        indented = [code.indent(where) + line for line in lines]
        return code.rewrite(where.lineno, where.lineno - 1, indented, slip, cost, shown)

    def below(where: ast.stmt, slip: Slip, cost: float, shown: int, line: str) -> Edit:
        end = last_line(where)
        return code.rewrite(end + 1, end, [code.indent(where) + line], slip, cost, shown)

    if isinstance(node, ast.FunctionDef):
        first, last = node.body[bool(node.body[1:] and ast.get_docstring(node))], node.body[-1]
        slip = Slip.PAST_THE_LOOP if isinstance(last, Loop) else Slip.UNRETURNED
        ending = last.lineno if isinstance(last, Loop) else 0
        for value in results(code, last) if not isinstance(last, ast.Return) else ():
            yield below(last, slip, 3, ending, f"return {value}")
        for name in code.parameters(first):
            yield above(first, Slip.SHARED, 4.5, node.lineno, f"{name} = list({name})")
            for value in "0", "[]", "False", "True", "None", name:
                guard = f"if len({name}) == 0:", f"    return {value}"
                yield above(first, Slip.EMPTY, 5.2, 0, *guard)
    elif isinstance(node, Loop):
        for name in sorted(_updated_in(node)):
            for value in "0", "[]", '""':
                yield above(node, Slip.UNSET, 5, _first_use(node, name), f"{name} = {value}")
        tested = ast.walk(node.test) if isinstance(node, ast.While) else iter(())
        for name in dict.fromkeys(each.id for each in tested if isinstance(each, ast.Name)):
            for step in "+= 1", "-= 1", "= input()":
                yield below(node.body[-1], Slip.ENDLESS, 5, node.lineno, f"{name} {step}")
    elif isinstance(node, ast.If) and any(isinstance(each, Loop) for each in code.around(node)):
        yield below(node.body[-1], Slip.ENDLESS, 4.5, last_line(node.body[-1]), "break")
    if code.scope(node) is code.parent[node]:
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        for module in used.intersection(USUAL_MODULES) - code.defined:
            yield above(node, Slip.UNSET, 1, _first_use(node, module), f"import {module}")


def _updated_in(loop: ast.stmt) -> set[str]:
    targets = [getattr(each, "target", None) for each in ast.walk(loop)]
    targets += [each.value for each in ast.walk(loop) if isinstance(each, ast.Attribute)]
    return {each.id for each in targets if isinstance(each, ast.Name)}


def _first_use(node: ast.stmt, name: str) -> int:
    return min(n.lineno for n in ast.walk(node) if isinstance(n, ast.Name) and n.id == name)


def _moved(code: Code, node: ast.stmt) -> Iterator[Edit]:
    parent, first, last = code.parent[node], node.lineno, last_line(node)
    blocks = [getattr(parent, name, []) for name in ("body", "orelse", "finalbody")]
    block: list[ast.stmt] = next(each for each in blocks if node in each)
    position, indent = block.index(node), code.indent(node)
    left_behind = [f"{indent}pass"] * (len(block) == 1)

    def move(after: int, depth: str, cost: float) -> Edit:
        """To below the line with this number."""
        own = code.moved(node, node, depth)
        if after >= last:
            lines = [*left_behind, *code.between(last + 1, after), *own]
            return code.rewrite(first, after, lines, Slip.PLACE, cost, first)
        lines = [*own, *code.between(after + 1, first - 1), *left_behind]
        return code.rewrite(after + 1, last, lines, Slip.PLACE, cost, first)

    is_simple = not hasattr(node, "body")
    yield code.rewrite(first, last, left_behind, Slip.NEEDLESS, 5 if is_simple else 5.5, first)
    for outer in code.around(node):
        if not isinstance(outer, Loop | ast.If | ast.With):
            break
        is_loop = isinstance(outer, Loop)
        is_last = last == last_line(outer)
        yield move(last_line(outer), code.indent(outer), 2.5 if is_last and is_loop else 4.5)
        if is_loop and isinstance(node, ast.Assign):
            yield move(outer.lineno - 1, code.indent(outer), 3)
        if outer is parent and 0 < position < len(block) - 1:
            rest = code.moved(node, block[-1], code.indent(outer))
            yield code.rewrite(first, last_line(block[-1]), rest, Slip.PLACE, 4, first)
    above = block[position - 1] if position else None
    while isinstance(above, Loop | ast.If):
        above = (above.orelse or above.body)[-1]
        yield move(first - 1, code.indent(above), 4)
        for end in block[position + 1 :][-2:]:  # the rest of the block, or all but its `return`
            rest = code.moved(node, end, code.indent(above))
            yield code.rewrite(first, last_line(end), rest, Slip.PLACE, 4, first)
    for later in block[position + 1 :][:3]:
        yield move(last_line(later), indent, 5.5)
        if isinstance(later, Loop) and is_simple:
            yield move(later.body[0].lineno - 1, code.indent(later.body[0]), 5)
    if isinstance(node, ast.If | Loop) and not node.orelse:
        body = code.moved(node.body[0], node.body[-1], indent)
        yield code.rewrite(first, last, body, Slip.NEEDLESS, 6, first)

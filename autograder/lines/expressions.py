"""The edits within a line: an operator, a bound, a name, a conversion."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches

from autograder.lines.code import Code, Edit
from autograder.lines.slips import Slip

# For each operator: the one that differs only when the two sides are equal, then the others.
COMPARISONS: dict[type, tuple[str, str, str]] = {
    ast.Lt: ("<=", "> >=", "== !="),
    ast.LtE: ("<", ">= >", "== !="),
    ast.Gt: (">=", "< <=", "== !="),
    ast.GtE: (">", "<= <", "== !="),
    ast.Eq: ("", "!=", "<= >= < > in"),
    ast.NotEq: ("", "==", "< > not_in"),
    ast.In: ("", "not_in", "=="),
    ast.NotIn: ("", "in", "!="),
    ast.Is: ("", "==", "is_not"),
    ast.IsNot: ("", "!=", "is"),
}
SIGNS: dict[type, str] = {
    ast.Add: "- *",
    ast.Sub: "+",
    ast.Mult: "+ ** /",
    ast.Div: "// * %",
    ast.FloorDiv: "/ %",
    ast.Mod: "// /",
    ast.Pow: "*",
    ast.BitXor: "**",
    ast.BitAnd: "|",
    ast.BitOr: "&",
}
MIXED_UP = [
    {"append", "extend", "add"},
    {"remove", "pop"},
    {"index", "count", "find"},
    {"min", "max"},
    {"any", "all"},
    {"sum", "len"},
    {"int", "float", "round"},
    {"list", "tuple", "set", "sorted"},
    {"lower", "upper"},
    {"keys", "values", "items"},
    {"startswith", "endswith"},
    {"read", "readline", "readlines"},
    {"choice", "choices", "sample"},
    {"randint", "randrange"},
    {"ValueError", "TypeError", "KeyError", "IndexError", "Exception"},
]
EMPTY = ("[]", "()", "{}", '""', "0", "set()")


def expression_edits(code: Code, node: ast.expr) -> Iterator[Edit]:
    if isinstance(getattr(node, "ctx", None), ast.Store):
        if isinstance(node, ast.Name):
            yield from code.replace(node, Slip.NAME, 6, *_other_names(code, node))
        return
    yield from _by_its_form(code, node)
    yield from _by_its_place(code, node)
    word = getattr(node, "id", None) or getattr(node, "attr", "")
    for group in MIXED_UP:
        if word in group:
            stem = code[node].removesuffix(word)
            yield from code.replace(node, Slip.CALL, 4, *(stem + w for w in sorted(group - {word})))


def _by_its_form(code: Code, node: ast.expr) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            yield from _comparison(code, node)
        case ast.BoolOp():
            yield from _joined_tests(code, node)
        case ast.BinOp():
            yield from _calculation(code, node)
        case ast.UnaryOp(op=sign, operand=operand):
            slip = Slip.CONDITION if isinstance(sign, ast.Not) else Slip.ARITHMETIC
            yield from code.replace(node, slip, 4, code.tight(operand))
        case ast.Constant():
            yield from _constant(code, node)
        case ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Dict(keys=[]):
            yield from code.replace(node, Slip.TYPE, 4, *EMPTY)
        case ast.Call(func=ast.Name(id="set"), args=[items]):
            yield from code.replace(node, Slip.UNORDERED, 3, f"dict.fromkeys({code[items]})")
            yield from _call(code, node)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            inside = ", ".join(code[each] for each in items)
            yield from code.replace(node, Slip.TYPE, 4, f"[{inside}]", f"({inside},)", inside)
            if isinstance(swap := code.parent[node], ast.Assign) and len(items) == 2:
                whole = re.sub(r"(?<=\])\[\d\]", "", code[swap])  # as in `a[i][1], a[j][1] = …`
                yield from code.replace(swap, Slip.PART, 4, whole)
            if len(items) == 2:
                swapped = code[node].replace(inside, f"{code[items[1]]}, {code[items[0]]}")
                yield from code.replace(node, Slip.ORDER, 5, swapped)
        case ast.Name():
            yield from _name(code, node)
        case ast.Subscript(value=whole, slice=index):
            yield from code.replace(node, Slip.PART, 5, code[whole])
            yield from code.replace(
                node, Slip.PART, 5, *[code[index]] * isinstance(index, ast.Name)
            )
            yield from code.replace(node, Slip.CALL, 6, f"{code[whole]}({code[index]})")
        case ast.Attribute(value=owner, attr=name):
            others = {each.attr for each in code.nodes if isinstance(each, ast.Attribute)}
            near = get_close_matches(name, {*dir(list), *dir(str), *dir(dict), *others} - {name}, 2)
            yield from code.replace(node, Slip.NAME, 5, *(f"{code[owner]}.{n}" for n in near))
            if not _is_called(code, node):
                yield from code.replace(node, Slip.CALL, 3, f"{code[node]}()")
        case ast.Call():
            yield from _call(code, node)


def _comparison(code: Code, node: ast.Compare) -> Iterator[Edit]:
    sides = [node.left, *node.comparators]
    for left, operator, right in zip(sides, node.ops, sides[1:], strict=False):
        slips = (Slip.BOUNDARY, 2), (Slip.COMPARISON, 3), (Slip.COMPARISON, 5)
        for (slip, cost), signs in zip(slips, COMPARISONS[type(operator)], strict=True):
            spelt = [each.replace("_", " ") for each in signs.split()]
            yield from code.replace_sign(left, right, slip, cost, *spelt)
    if len(sides) > 2:
        return
    left, right = sides
    gap = code.text[code.end(left) : code.start(right)]
    if code[right] in (*EMPTY, "None") and code[right] != "0":
        yield from code.replace(node, Slip.EMPTY, 3.5, f"len({code[left]}){gap}0")
    for part in dict.fromkeys(["0", "1", "-1", *code.indexes]):
        both = f"{code.tight(left)}[{part}]{gap}{code.tight(right)}[{part}]"
        yield from code.replace(node, Slip.COMPARED, 5, both)
    if isinstance(left, ast.Subscript) and isinstance(right, ast.Subscript):
        for part in "01":
            both = f"{code[left.value]}[{part}]{gap}{code[right.value]}[{part}]"
            yield from code.replace(node, Slip.COMPARED, 5, both)
    yield from code.replace(node, Slip.COMPARISON, 6, f"{code[right]}{gap}{code[left]}")


def _joined_tests(code: Code, node: ast.BoolOp) -> Iterator[Edit]:
    joint, other = (" or ", " and ") if isinstance(node.op, ast.Or) else (" and ", " or ")
    tests = [f"({code[n]})" if isinstance(n, ast.BoolOp) else code[n] for n in node.values]
    yield from code.replace(node, Slip.CONDITION, 3, other.join(tests))
    yield from code.replace(node, Slip.CONDITION, 4, joint.join(tests[::-1]))
    fewer = [joint.join(tests[:i] + tests[i + 1 :]) for i in range(len(tests))]
    yield from code.replace(node, Slip.CONDITION, 5, *fewer)
    first, *rest = node.values
    if isinstance(first, ast.Compare) and not any(isinstance(n, ast.Compare) for n in rest):
        start = code.text[code.start(first) : code.start(first.comparators[0])]  # `x == 1 or 2`
        in_full = joint.join([tests[0], *(start + each for each in tests[1:])])
        yield from code.replace(node, Slip.CONDITION, 2, in_full)


def _calculation(code: Code, node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    signs = SIGNS.get(type(node.op), "").split()
    yield from code.replace_sign(left, right, Slip.ARITHMETIC, 4, *signs)
    is_by_one = code[right] == "1"
    slip = Slip.BOUND if is_by_one else Slip.ARITHMETIC
    yield from code.replace(node, slip, 3 if is_by_one else 6, code.tight(left))
    yield from code.replace(node, Slip.ARITHMETIC, 6, code.tight(right))
    swapped = ast.unparse(ast.BinOp(right, node.op, left))
    yield from code.replace(node, Slip.ORDER, 5, swapped)
    if isinstance(left, ast.BinOp):  # the brackets, the other way
        regrouped = ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right))
        yield from code.replace(node, Slip.ARITHMETIC, 4, ast.unparse(regrouped))
    if isinstance(right, ast.BinOp):
        regrouped = ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right)
        yield from code.replace(node, Slip.ARITHMETIC, 4, ast.unparse(regrouped))


def _constant(code: Code, node: ast.Constant) -> Iterator[Edit]:
    if isinstance(code.parent[node], ast.Expr | ast.JoinedStr):
        return
    match node.value:
        case bool(value):
            yield from code.replace(node, Slip.VALUE, 3, str(not value))
        case int(value) | float(value):
            is_bound = isinstance(code.parent[node], ast.Subscript | ast.Slice | ast.Call)
            slip = Slip.BOUND if is_bound else Slip.VALUE
            yield from code.replace(node, slip, 4, str(value + 1), str(value - 1))
            yield from code.replace(node, slip, 6, "0", "-1", *code.variables(node))
        case str(value):
            text = code[node]
            if value.isidentifier() or value.isdigit():
                yield from code.replace(node, Slip.TYPE, 4, value)
            recased = text.lower(), text.upper(), text.title()
            respaced = text.replace(" ", ""), repr(value.strip()), repr(f"{value} ")
            yield from code.replace(node, Slip.TEXT, 5, *recased, *respaced)


def _name(code: Code, node: ast.Name) -> Iterator[Edit]:
    name, own = node.id, code.variables(node)
    if "self" in own and name != "self":
        yield from code.replace(node, Slip.NAME, 4, f"self.{name}")
    is_called = _is_called(code, node)
    if name not in own and name not in code.defined and not hasattr(builtins, name):
        known = sorted({*own, *code.defined, *dir(builtins)})
        yield from code.replace(node, Slip.NAME, 1, *get_close_matches(name, known, 2))
        yield from code.replace(node, Slip.NAME, 3, *own, *sorted(code.defined) * is_called)
        yield from _renamed(code, node, len(code.lines), 2.5)
    elif not is_called:
        near = get_close_matches(name, sorted(code.defined - {name}), 3, 0)
        yield from code.replace(node, Slip.NAME, 5, *_other_names(code, node))
        yield from code.replace(node, Slip.NAME, 6, *near * (name in code.outside))
        yield from _renamed(code, node, node.lineno + 1, 6)
        yield from code.replace(node, Slip.PART, 6, *(f"{name}[{i}]" for i in code.indexes))
        wholes = code.parameters(node)
        yield from code.replace(node, Slip.PART, 6, *(f"{w}[{name}]" for w in wholes if w != name))


def _renamed(code: Code, node: ast.Name, last: int, cost: float) -> Iterator[Edit]:
    """The same wrong name several times, from here to the end of a line."""
    start, end = code.start(node), code.end_of_line(last)
    for other in _other_names(code, node):
        text, times = re.subn(rf"\b{node.id}\b", other, code.text[start:end])
        if times > 1:
            yield Edit(Slip.NAME, cost, node.lineno, start, end, text)


def _other_names(code: Code, node: ast.Name) -> list[str]:
    own = code.variables(node)
    return [name for name in own if name != node.id] + [f"self.{node.id}"] * ("self" in own)


def _call(code: Code, node: ast.Call) -> Iterator[Edit]:
    function, arguments = code[node.func], [code[each] for each in node.args]
    keywords = [ast.unparse(each) for each in node.keywords]

    def called_with(*given: str) -> str:
        return f"{function}({', '.join(given)})"

    if len(arguments) == 1:
        yield from code.replace(node, Slip.CALL, 5, code.tight(node.args[0]))
        yield from code.replace(node, Slip.CALL, 5, f"{function}[{arguments[0]}]")
    if isinstance(node.func, ast.Attribute):
        yield from code.replace(node, Slip.CALL, 6, code[node.func.value])
    if len(arguments) == 2:
        yield from code.replace(node, Slip.ORDER, 5, called_with(*arguments[::-1], *keywords))
    given = arguments + keywords
    fewer = [called_with(*given[:i], *given[i + 1 :]) for i in range(len(given))]
    yield from code.replace(node, Slip.BOUND if function == "range" else Slip.CALL, 5, *fewer)
    if function == "range" and len(arguments) == 1:
        yield from code.replace(node, Slip.BOUND, 4, called_with("1", *arguments))
    elif function == "input":
        yield from code.replace(node, Slip.TYPE, 2, f"int({code[node]})", f"float({code[node]})")
    elif function.rpartition(".")[2] in ("sort", "sorted", "min", "max"):
        yield from code.replace(node, Slip.ORDER, 4, called_with(*given, "reverse=True"))
        keys = (f"key=lambda item: item[{part}]" for part in "01")
        yield from code.replace(node, Slip.COMPARED, 5, *(called_with(*given, k) for k in keys))


def _by_its_place(code: Code, node: ast.expr) -> Iterator[Edit]:
    """What may be missing around an expression, given what it is used for."""
    text, tight = code[node], code.tight(node)

    def framed(slip: Slip, cost: float, *frames: str) -> Iterator[Edit]:
        filled = (each.replace("$", text).replace("@", tight) for each in frames)
        return code.replace(node, slip, cost, *filled)

    match code.parent[node]:
        case ast.For(iter=looped) | ast.comprehension(iter=looped) if looped is node:
            yield from framed(Slip.LOOP, 3, "range($)", "range(len($))")
            yield from framed(Slip.SHARED, 4, "list($)")
            yield from framed(Slip.LOOP, 5, "enumerate($)", "reversed($)", "@[1:]", "@.items()")
        case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test) if test is node:
            yield from framed(Slip.CONDITION, 5, "not @")
        case ast.Slice() | ast.Call(func=ast.Name(id="range")) if text != "range":
            yield from framed(Slip.BOUND, 3.5, "$ + 1", "$ - 1")
            yield from framed(Slip.LOOP, 4, "len($)")
        case ast.Subscript(slice=index) if index is node and not isinstance(node, ast.Constant):
            yield from framed(Slip.BOUND, 4, "$ - 1", "$ + 1")
        case ast.Return():
            yield from framed(Slip.RESULT, 4, "$ + 1", "$ - 1", "not @")
            yield from framed(
                Slip.TYPE, 4, "list($)", "tuple($)", "int($)", "bool($)", '"".join($)'
            )
            yield from framed(Slip.ORDER, 4.5, "@[::-1]")
            yield from code.replace(node, Slip.RESULT, 5, *results(code, node))
        case ast.AugAssign(op=ast.Add()) | ast.BinOp(op=ast.Add()) if not text.isdigit():
            yield from framed(Slip.TYPE, 3.5, "[$]")
            yield from framed(Slip.TYPE, 5, "($,)", "list($)", "str($)", "int($)")
        case ast.Assign() if not isinstance(node, ast.Constant):
            yield from framed(Slip.SHARED, 4, *["list($)"] * isinstance(node, ast.Name))
            yield from framed(Slip.BOUND, 6, "$ + 1", "$ - 1")
        case ast.Compare() if not isinstance(node, ast.Constant):
            yield from framed(Slip.BOUND, 6, "$ + 1", "$ - 1")
            yield from framed(Slip.COMPARED, 6.5, "len($)", "int($)", "@.lower()", "@[1]", "@[0]")
        case ast.Call(func=function) if function is not node:
            yield from framed(Slip.TYPE, 6.5, "[$]")


def results(code: Code, node: ast.AST) -> list[str]:
    """What a function might be meant to return."""
    sizes = [f"len({name})" for name in code.parameters(node)]
    return [*sizes, *code.variables(node), "0", "False", "True", "[]"]


def _is_called(code: Code, node: ast.expr) -> bool:
    return getattr(code.parent[node], "func", None) is node

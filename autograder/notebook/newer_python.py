"""Recognises code that only a newer Python than this one can read, such as `f"{ages["ann"]}"`."""

import ast
import re
import sys
from contextlib import suppress

NEWER_STATEMENTS = [  # the version that brought it, how it starts, and an older form
    ((3, 11), r"^( *except) *\*", r"\1 "),
    ((3, 12), r"^( *)type +(\w+)(?:\[.*\])? *=", r"\1\2 ="),
    ((3, 12), r"^( *(?:def|class) +\w+)\[.*?\](?=[(:])", r"\1"),
    ((3, 14), r"^( *except +)([\w.]+(?:, *[\w.]+)+):", r"\1(\2):"),
]
ADDED_NAMES = {  # to the standard library, of those that a beginner may meet
    (3, 11): ("cbrt", "exp2", "StrEnum", "tomllib", "Self", "UTC"),
    (3, 12): ("batched", "sumprod", "binomialvariate", "is_integer", "override"),
    (3, 13): ("fma",),
    (3, 14): ("heapify_max", "heappop_max", "heappush_max"),
}
NEWER_NAMES = [
    name for key, names in ADDED_NAMES.items() if sys.version_info < key for name in names
]
FREE_STRINGS = {"f": (3, 12), "t": (3, 14)}  # from when any expression may stand in their braces
STRING = r"""(?P<prefix>\b[rRbBuUfFtT]{1,2})?(?P<quote>'''|\"\"\"|'|")"""
IN_CODE = re.compile(rf"#.*|{STRING}")
IN_BRACES = re.compile(rf"#.*|{STRING}|![rsa](?=[:}}])|[][(){{}}:]")


def stand_in(source: str) -> str:
    """The code on the same lines, with something of no use in place of each newer construct."""
    for version, start, older in NEWER_STATEMENTS:
        if sys.version_info < version:
            source = re.sub(start, older, source, flags=re.MULTILINE)
    pieces, copied, position = [], 0, 0
    while found := IN_CODE.search(source, position):
        position = found.end()
        with suppress(SyntaxError):  # no Python can read it, and this one will say why
            if found["quote"]:
                position = _end_of_string(source, found)
                if _is_too_new(string := source[found.start() : position], found["prefix"] or ""):
                    blank = '"""' + "\n" * string.count("\n") + '"""'
                    pieces += [source[copied : found.start()], blank]
                    copied = position
    return "".join([*pieces, source[copied:]])


def _is_too_new(string: str, prefix: str) -> bool:
    if not any(sys.version_info < FREE_STRINGS.get(letter, ()) for letter in prefix.lower()):
        return False
    try:
        ast.parse(string)
    except SyntaxError:
        return True
    return False


def _end_of_string(source: str, opening: re.Match[str]) -> int:
    quote, position = opening["quote"], opening.end()
    has_braces = not FREE_STRINGS.keys().isdisjoint((opening["prefix"] or "").lower())
    while not source.startswith(quote, position):
        ahead = source[position : position + 2]
        if not ahead or (ahead[0] == "\n" and len(quote) == 1):
            raise SyntaxError
        if ahead[0] == "\\" and ahead[1:] not in "{}":
            position += 2
        elif not has_braces or ahead[0] not in "{}":
            position += 1
        else:
            position = position + 2 if ahead in ("{{", "}}") else _end_of_braces(source, position)
    return position + len(quote)


def _end_of_braces(source: str, start: int) -> int:
    depth, position = 0, start + 1
    while (found := IN_BRACES.search(source, position)) and (depth or found[0][0] not in "!:}"):
        position = _end_of_string(source, found) if found["quote"] else found.end()
        depth += (found[0] in "([{") - (found[0] in ")]}")
    if not found or source[start] != "{":
        raise SyntaxError
    expression = source[start + 1 : found.start()].rstrip().removesuffix("=")
    ast.parse(f"({stand_in(expression)}\n,)")
    position = found.start()
    while not source.startswith("}", position):  # the format, which may have braces of its own
        if source[position : position + 1] in "\n":
            raise SyntaxError
        position = _end_of_braces(source, position) if source[position] == "{" else position + 1
    return position + 1

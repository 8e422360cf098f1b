"""Tells the loops that are sure to end, which a guard then needn't slow down by watching."""

import ast
import linecache
import re
from functools import lru_cache
from types import FrameType

SOURCE = re.compile(r"(?:range\(len\(|enumerate\()?(\w+)\)*")
GROWING = re.compile(r"\.(?:append|extend|insert)\b|\+=|\b(?:for|while)\b")


def is_in_bounded_loop(frame: FrameType) -> bool:
    """Whether it is in a plain loop over a collection that nothing in the loop adds to."""
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    name = _collection_looped_over(source, frame.f_lineno)
    value = frame.f_locals.get(name, frame.f_globals.get(name))
    return isinstance(value, (list, tuple, str, set, dict))


@lru_cache(maxsize=256)
def _collection_looped_over(source: str, line: int | None) -> str:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # the cell has magics
        return ""
    for node in nodes:
        if isinstance(node, ast.For) and node.lineno <= (line or 0) <= (node.end_lineno or 0):
            found = SOURCE.fullmatch(ast.unparse(node.iter))
            if found and not GROWING.search("\n".join(map(ast.unparse, node.body + node.orelse))):
                return found[1]
    return ""

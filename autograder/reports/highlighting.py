"""Colours a student's code. Every run draws every answer, which is too slow with Pygments."""

import keyword
import re
from collections.abc import Collection
from html import escape

from markupsafe import Markup

_TOKEN = re.compile(
    r"(?P<remark>#.*)"
    r"""|(?P<string>(?P<long>"{3}|'{3})[\s\S]*?(?:(?P=long)|\Z)"""
    r"""|(?P<quote>["'])(?:\\.|(?!(?P=quote))[^\\\n])*(?P=quote)?)"""
    rf"|\b(?:(?P<keyword>{'|'.join(keyword.kwlist)})|(?P<number>\d[\d_.]*))\b"
)


def highlighted(text: str, is_written: bool = False, marked: Collection[int] = ()) -> Markup:
    """HTML for a `pre`. The `marked` lines, counted from 1, stand out."""
    html = escape(text, quote=False)
    if not is_written:
        html = _TOKEN.sub(_coloured, html)
    lines = enumerate(html.split("\n"), 1)
    return Markup("\n".join(f"<mark>{line}</mark>" if n in marked else line for n, line in lines))


def _coloured(token: re.Match[str]) -> str:
    """No span crosses a line, so that lines can be marked."""
    return "\n".join(f'<span class="{token.lastgroup}">{s}</span>' for s in token[0].split("\n"))

"""Draws a board in a verdict."""

from html import escape


def picture(value, arguments, other):
    is_board = isinstance(value, list) and len(value) == 9 and set(map(str, value)) <= set("XO ")
    if not is_board:
        return ""
    squares = "".join(f"<span>{escape(mark)}</span>" for mark in value)
    return f'<span class="noughts-board" aria-hidden="true">{squares}</span>'

"""The text that students load their words from. The lab's preamble holds a copy of this code."""

from collections.abc import Sequence


def messy_text(words: Sequence[str]) -> str:
    """The words as a careless file would have them, among lines that are no use."""
    lines = ["Plant\r\n", "\n", "  CRANE \n", "cat\n", "can't\r\n", "banana\n", "plant\n"]
    for i, word in enumerate(reversed(words)):
        spelling = word.upper() if i % 7 == 0 else word
        lines.append(spelling + ("\r\n" if i % 3 == 0 else "\n"))
    return "".join(lines)

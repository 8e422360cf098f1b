"""Reading word lists as people have them, and saying what was left out."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordle_panel.errors import InputError
from wordle_panel.solver.clues import WORD
from wordle_panel.words import WORD_LENGTH

ENCODING_OF_BOM = {  # the 32-bit marks come first, as one of them starts like a 16-bit mark
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
ENTRY = re.compile(r'[^\s,;"\[\]\ufeff\u200b\x1a]+')  # between separators and invisible marks
NUMBER = re.compile(r"[\d.]+")
EXAMPLE_LENGTH = 20
ADVICE = "Give a text file with one five-letter word on each line."


class WordFile(NamedTuple):
    words: list[str]
    left_out: str  # what and why, or "" if all were kept


def read_words(path: Path) -> WordFile:
    """The distinct five-letter words of a file, in lower case."""
    words: set[str] = set()
    left_out: dict[str, list[str]] = defaultdict(list)
    for entry in entries(read_text(path).lower()):
        if reason := fault(entry, words):
            left_out[reason].append(entry)
        else:
            words.add(entry)
    report = ", ".join(describe(reason, found) for reason, found in left_out.items())
    if not words:
        cause = f"has no usable word. Left out: {report}" if report else "is empty"
        raise InputError(f"{path} {cause}. {ADVICE}")
    return WordFile(sorted(words), report)


def read_text(path: Path) -> str:
    """The text of a file in any of the encodings that editors and spreadsheets save."""
    content = path.read_bytes()
    marked = (name for bom, name in ENCODING_OF_BOM.items() if content.startswith(bom))
    # Older encodings agree with UTF-8 on a to z, and words with other letters are left out anyway.
    text = content.decode(next(marked, "utf-8"), errors="replace")
    if "\0" in text:
        raise InputError(f"{path} is not plain text. {ADVICE}")
    return text


def entries(text: str) -> Iterator[str]:
    """Each line, or each word of a line that is a row of words. Columns of numbers are ignored."""
    lines = text.strip().splitlines()
    for line in lines:
        if line.isalpha():  # nearly every line of a large dictionary, so worth a short cut
            yield line
            continue
        found = [entry.strip("'") for entry in ENTRY.findall(line)]
        found = [entry for entry in found if not NUMBER.fullmatch(entry)] or found
        if len(found) == 1 or len(lines) == 1 or all(len(entry) == WORD_LENGTH for entry in found):
            yield from found
        else:
            yield line.strip()  # a title, a comment or a phrase: "ice cream" doesn't give "cream"


def fault(entry: str, words_so_far: set[str]) -> str | None:
    """Why an entry must be left out, if it must."""
    if len(entry) != WORD_LENGTH:
        return "of another length"
    if not WORD.fullmatch(entry):
        return "with characters outside a to z"
    return "repeated" if entry in words_so_far else None


def describe(reason: str, found: list[str]) -> str:
    return f"{len(found):,} {reason} (such as {found[0][:EXAMPLE_LENGTH]!r})"

"""What the name of a file or folder tells about its contents and its owner."""

import re
from pathlib import PurePosixPath

LABS = ("wordle", "solver")
CODE_SUFFIXES = (".ipynb", ".py")

_LIKELIEST_FIRST = (*CODE_SUFFIXES, ".json", ".txt", "", ".html", ".htm", ".md")
_COPY_MARK = re.compile(r"\(\d{1,2}\)")
_COMMON_WORD = re.compile(
    rf"({'|'.join(LABS)}|lab|hw|homework|assignment|submission|submitted|solution|answer|notebook"
    r"|untitled|main|code|src|work|file|download|copy|of|my|final|draft|old|new|backup|late"
    r"|scratch|test|helper|util|attempt|version|v|checkpoint|ipynb|py)s?\d{0,2}"
)


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def stem(name: str) -> str:
    """The name without its ending, or its two endings as in `s017.ipynb.txt`."""
    bare = PurePosixPath(name).stem
    return PurePosixPath(bare).stem if suffix(bare) in CODE_SUFFIXES else bare


def personal_words(name: str) -> list[str]:
    """The words that might name a student: `s017` in `Copy of wordle_s017 (2)`."""
    words = re.findall(r"[^\W_]+", _COPY_MARK.sub(" ", name).lower())
    return [word for word in words if not _COMMON_WORD.fullmatch(word)]


def is_personal(name: str) -> bool:
    """Whether a name might be a student's. `017` might; the 2 of `wordle-2` is a version."""
    words = personal_words(name)
    return name.isdigit() or any(len(word) > 1 or not word.isdigit() for word in words)


def unlikeliness(name: str, lab: str) -> tuple[int, bool, bool]:
    """Sorts the file most likely to hold the answers to `lab` first."""
    ending = suffix(name)
    kind = _LIKELIEST_FIRST.index(ending) if ending in _LIKELIEST_FIRST else len(_LIKELIEST_FIRST)
    other_lab = any(other in name.lower() for other in LABS if other != lab)
    return kind, other_lab, lab not in name.lower()

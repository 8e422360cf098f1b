"""What the name of a file or folder tells about its contents and its owner."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

CODE_SUFFIXES = (".ipynb", ".py")

_LIKELIEST_FIRST = (*CODE_SUFFIXES, ".json", ".txt", "", ".html", ".htm", ".md")
_WORD = re.compile(r"[^\W_]+")
_COPY_MARK = re.compile(r"\(\d{1,2}\)")
_COMMON_WORDS = (
    "lab|hw|homework|assignment|submission|submitted|solution|answer|notebook|untitled|main|code"
    "|src|work|file|download|copy|of|my|final|draft|old|new|backup|late|scratch|test|helper|util"
    "|attempt|try|version|v|checkpoint|ipynb|py"
)


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def stem(name: str) -> str:
    """The name without its ending, or its two endings as in `s017.ipynb.txt`."""
    bare = PurePosixPath(name).stem
    return PurePosixPath(bare).stem if suffix(bare) in CODE_SUFFIXES else bare


def personal_words(name: str, lab_ids: Sequence[str]) -> list[str]:
    """The words that might name a student: `s017` in `Copy of lab_s017 (2)`."""
    common = "|".join([_COMMON_WORDS, *_WORD.findall(" ".join(lab_ids).lower())])
    words = _WORD.findall(_COPY_MARK.sub(" ", name).lower())
    return [word for word in words if not re.fullmatch(rf"({common})s?\d{{0,2}}", word)]


def is_personal(name: str, lab_ids: Sequence[str]) -> bool:
    """Whether a name might be a student's. `017` might; the 2 of `lab-2` is a version."""
    words = personal_words(name, lab_ids)
    return name.isdigit() or any(len(word) > 1 or not word.isdigit() for word in words)


def unlikeliness(name: str, lab_id: str, lab_ids: Sequence[str]) -> tuple[int, bool, bool]:
    """Sorts the file most likely to hold the answers to a lab first."""
    ending = suffix(name)
    kind = _LIKELIEST_FIRST.index(ending) if ending in _LIKELIEST_FIRST else len(_LIKELIEST_FIRST)
    other_lab = any(other in name.lower() for other in lab_ids if other != lab_id)
    return kind, other_lab, lab_id not in name.lower()

"""What answers to one problem have in common, in words and line by line.

Answers are read as text, since Python can't parse them all, and can crash on some.
"""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

SHORTEST_PASSAGE = 8  # tokens

_TOKEN = re.compile(
    r'(?P<comment>#.*|"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z))'
    r'|(?P<string>"[^"\n]*"?|\'[^\'\n]*\'?)|(?P<name>(?<!\.)\b[^\W\d]\w*)|\w+|[^\s()]'
)
_MAY_BE_IDLE = re.compile(r"^[ \t]+(?:pass|(\w+) *=[^#\n]*)$", re.MULTILINE)
_WORD = re.compile(r"\w[\w']*")
_FIXED = {*keyword.kwlist, *vars(builtins)}


class Token(NamedTuple):
    kind: Literal["comment", "name", "other"]  # a name is one that the student may have chosen
    text: str
    start: int

    @property
    def shape(self) -> str:
        return "_" if self.kind == "name" else self.text


def words_of(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def tokens_of(code: str, is_written: bool = False) -> Iterator[Token]:
    if is_written:
        yield from (
            Token("other", word[0].casefold(), word.start()) for word in _WORD.finditer(code)
        )
        return
    for match in _TOKEN.finditer(code):
        text = match[0]
        if match["comment"]:
            yield Token("comment", words_of(text), match.start())
        elif match["name"] and text not in _FIXED and not text.isupper():
            yield Token("name", text, match.start())
        else:
            yield Token("other", text.strip("'\"") if match["string"] else text, match.start())


def without_idle_lines(code: str) -> str:
    """Padding is a common disguise: `pass`, or a value given to a name that is never used."""
    uses = Counter(re.findall(r"\w+", code))
    return _MAY_BE_IDLE.sub(lambda line: line[0] if uses[line[1]] > 1 else "", code)


def _as_typed(code: str) -> str:
    return "\n".join(line.rstrip() for line in code.splitlines() if line.strip())


def _bare(code: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens_of(code) if token.kind != "comment")


def _renamed(code: str) -> str:
    """Each name becomes a number, by its first use."""
    numbers: dict[str, int] = {}
    pieces, end = [], 0
    for kind, text, start in tokens_of(code):
        if kind == "name":
            pieces += [code[end:start], f"_{numbers.setdefault(text, len(numbers))}"]
            end = start + len(text)
    return "".join(pieces) + code[end:]


# Answers are alike in one of these ways if its function gives them one value. Closest first.
Sameness = dict[str, Callable[[str], Hashable]]
SAME_CODE: Sameness = {
    "identical": _as_typed,
    "the same but for names": lambda code: _as_typed(_renamed(code)),
    "the same but for comments and layout": _bare,
    "the same but for names, comments and layout": lambda code: _bare(_renamed(code)),
    "the same but for names, comments and idle lines": lambda code: _bare(
        _renamed(without_idle_lines(code))
    ),
}
SAME_TEXT: Sameness = {"identical": _as_typed, "the same word for word": words_of}


def shared_lines(answers: Sequence[str], is_written: bool = False) -> list[set[int]]:
    """For each answer, its lines that another of them has too, whatever the names. The first is 1.

    A line counts if most of it lies in a shared passage or comment.
    """
    passages = [_passages(answer, is_written) for answer in answers]
    holders = Counter(passage for own in passages for passage in own)
    found = []
    for answer, own in zip(answers, passages, strict=True):
        shared = {start for passage in own if holders[passage] > 1 for start in own[passage]}
        votes: Counter[int] = Counter()
        line, position = 1, 0
        for token in tokens_of(answer, is_written):
            line += answer.count("\n", position, token.start)
            position = token.start
            votes[line] += 1 if token.start in shared else -1
        found.append({line for line, vote in votes.items() if vote > 0})
    return found


def _passages(answer: str, is_written: bool) -> dict[tuple[str, ...], list[int]]:
    """Each comment and each run of tokens, with where its tokens start."""
    passages: dict[tuple[str, ...], list[int]] = defaultdict(list)
    code = []
    for token in tokens_of(answer, is_written):
        if token.kind == "comment":
            passages["#", token.text].append(token.start)
        else:
            code.append(token)
    for first in range(max(1, len(code) - SHORTEST_PASSAGE + 1)):
        run = code[first : first + SHORTEST_PASSAGE]
        passages[tuple(token.shape for token in run)] += [token.start for token in run]
    return passages

"""A made-up class in which some students copied. The benchmark of copies uses it too.

Honest students draw model-written answers, names and comments from shared pools, in which a few
are far commoner than the rest. So many of them hand in the same answer by chance.
"""

import ast
import random
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import combinations, cycle, product

from tests.checker.answers import corpus
from tests.support import notebook_with

RIGHT_SHARE = 0.75
BLANK_SHARES = defaultdict(lambda: 0.05, stretch=0.4)
RENAMED_SHARE = 0.4  # of the variables of an honest answer
COMMENTED_SHARE = 0.25  # of honest answers
IDLE_LINES = ("unused = 0", "pass", "assert True", "seen = []; seen.clear()")
NOUNS = ("result", "count", "letter", "out", "word", "idx", "total", "answer", "char", "tile")
NAMES = [a + b for a, b in product(["", "my_", "the_", "new_", "cur_", "final_"], NOUNS)]
COMMENTS = [
    " ".join(words)
    for words in product(
        ["check", "loop over", "go through", "look at", "compare", "keep track of"],
        ["each", "the", "every"],
        ["letter", "guess", "tile", "position", "word", "color"],
    )
]


@cache
def _answers():
    answers = defaultdict(lambda: defaultdict(list))
    for answer in (*corpus("tuning"), *corpus("held_out")):
        answers[answer.problem][answer.is_right].append(answer.source)
    return answers


def _draw(chance, pool):
    return chance.choices(pool, [1 / rank for rank in range(1, len(pool) + 1)])[0]


def _renamed(source, chance, share):
    with suppress(SyntaxError):
        nodes = ast.walk(ast.parse(source))
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for old in sorted(name for name in stored if f"{name} = lambda" not in source):
            while re.search(rf"\b{(new := _draw(chance, NAMES))}\b", source):
                pass
            if chance.random() < share:
                source = re.sub(rf"(?<![.\"'])\b{old}\b(?![\"'])", new, source)
    return source


def _honest(chance):
    answers = {}
    for problem, sources in _answers().items():
        if chance.random() > BLANK_SHARES[problem]:
            source = _draw(chance, sources[chance.random() < RIGHT_SHARE])
            comment = f"# {_draw(chance, COMMENTS)}\n" * (chance.random() < COMMENTED_SHARE)
            answers[problem] = comment + _renamed(source, chance, RENAMED_SHARE)
    return answers


def _rewritten(source, chance):
    """With new names and layout, and no comments."""
    with suppress(SyntaxError):
        return _renamed(ast.unparse(ast.parse(source)), chance, 1)
    return source


def _padded(source, chance):
    line = chance.choice(IDLE_LINES)
    return re.sub(r"(?m)^(def .*:\n)( +)", rf"\1\2{line}\n\2", _rewritten(source, chance))


def _with_own_share(answers, chance):
    own = _honest(chance)
    return answers | {key: own[key] for key in chance.sample(sorted(own), 2)}


DISGUISES = {
    "none": lambda answers, _: answers,
    "new names, no comments": lambda answers, c: {k: _rewritten(v, c) for k, v in answers.items()},
    "that, and idle lines": lambda answers, c: {k: _padded(v, c) for k, v in answers.items()},
    "two answers of their own": _with_own_share,
}


def copied_class(size, copies, seed):
    """Each student's notebook, and the disguise of each pair that is a copy."""
    chance = random.Random(seed)
    answers = {f"s{number:04}": _honest(chance) for number in range(size)}
    involved = chance.sample(sorted(answers), 2 * copies)
    planted = {}
    for source, copier, disguise in zip(involved[::2], involved[1::2], cycle(DISGUISES)):
        answers[copier] = DISGUISES[disguise](answers[source], chance)
        planted[frozenset((source, copier))] = disguise
    return {student: notebook_with(each) for student, each in answers.items()}, planted


def pairs_in(groups):
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}

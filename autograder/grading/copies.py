"""Finds groups of submissions that share what is rare in their class. It never changes a mark.

An answer is reduced to features: runs of its code with the names taken out, its names, its
comments, and how it fails. The fewer students have a feature, the more it weighs. Students are
listed if they match on too many problems for chance, or if they share a lot that nobody else has.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

from autograder.exercises.lab import Lab
from autograder.grading.likeness import (
    SAME_CODE,
    SAME_TEXT,
    tokens_of,
    without_idle_lines,
    words_of,
)
from autograder.grading.records import Answer, Work

RUN_LENGTH = 3  # tokens
FEWEST_TOKENS = 10  # a shorter answer, such as `pass`, is no evidence
# A comment says more than a name, and runs overlap, so that each says little.
WEIGHTS = {"run": 0.05, "name": 0.3, "comment": 1.0, "bug": 0.5}
# How alike a copy's structure and wording stay: as it was, with new names, and with edits.
DISGUISES = np.array([(0.9, 0.9), (0.9, 0), (0.5, 0)])
COPIED_SHARES = (0.6, 0.95)  # of their answers, that a copier may have taken
SMALLEST_ODDS = 300
ODDS_PER_PAIR = 0.02  # what chance must be beaten by, for each pair in the class
FEW = 3  # students: what no more than these share is private to them
LEAST_PRIVATE = 2.0  # in weights: two comments, seven names, or about forty tokens
FEWEST_PASTED_WORDS = 10  # of comments or prose: no two students write as many alike by chance
MOST_QUOTED = 2
LONGEST_QUOTE = 80

_SENTENCE_END = re.compile(r"[.!?]\s")

Feature = tuple[str, Hashable]  # a kind from WEIGHTS, and a value
Pair = tuple[int, int]
Group = tuple[int, ...]  # students by number, in order
Array = np.ndarray[Any, Any]


class Alike(NamedTuple):
    slugs: list[str]
    why: str


def find_copies(works: Sequence[Work], lab: Lab) -> list[Alike]:
    """Every group whose work is alike. The strongest cases come first."""
    size = len(works)
    if size < FEW:
        return []
    answers = [_each_passage_once(work) for work in works]
    given = words_of(" ".join(f"{each.text} {each.stub} {each.solution}" for each in lab.problems))
    problems = [
        _Problem(each.heading, [own[each.id] for own in answers], each.is_written, given)
        for each in lab.problems
    ]
    odds = _odds_of_copying(problems, size)
    pairs = odds.keys() | _outstanding(_private_weights(problems), size)
    groups = _joined(sorted(pairs, key=lambda pair: (-odds.get(pair, 0), pair)))
    groups += sorted({*_outstanding(_spread_weights(problems), size), *_pasted(problems, size)})
    groups = list(dict.fromkeys(groups))
    reasons = {group: _reason(group, problems) for group in groups}
    return [
        Alike([works[student].slug for student in group], reasons[group])
        for group in groups
        if not any(reasons[group] == reasons[other] and {*group} < {*other} for other in groups)
    ]


def _each_passage_once(work: Work) -> dict[str, Answer]:
    """A cell may be judged for two problems, and must not be evidence twice."""
    answers, seen = {}, set[str]()
    for key, answer in sorted(work.answers.items(), key=lambda item: len(item[1].code)):
        passages = answer.code.split("\n\n") if answer.is_tried else []
        answers[key] = replace(answer, code="\n".join(p for p in passages if p not in seen))
        seen.update(passages)
    return answers


class _Sharing:
    """Who has which features."""

    def __init__(self, features: Sequence[set[Feature]]) -> None:
        self._size = len(features)
        holders: dict[Feature, list[int]] = defaultdict(list)
        for student, own in enumerate(features):
            for feature in own:
                holders[feature].append(student)
        # Features with the same holders count as one, which saves most of the work.
        self.groups: dict[Group, list[Feature]] = defaultdict(list)
        for feature, students in holders.items():
            self.groups[tuple(students)].append(feature)
        self._own: list[list[tuple[Array, Array]]] = [[] for _ in features]
        self._totals = np.zeros(self._size)
        for group, shared in self.groups.items():
            weight = _weight(shared) * np.log((self._size + 1) / len(group))
            entry = np.array(group), np.full(len(group), weight)
            self._totals[entry[0]] += weight
            for student in group:
                self._own[student].append(entry)

    def likeness(self, student: int) -> Array:
        """For each classmate, the share of the two's features that both have, by weight."""
        if not self._own[student]:
            return np.asarray(self._totals == 0, float)
        others, weights = map(np.concatenate, zip(*self._own[student], strict=True))
        both = np.bincount(others, weights, self._size)
        return np.asarray(both / (self._totals + self._totals[student] - both))


class _Problem:
    """The class's answers to one problem."""

    def __init__(
        self, heading: str, answers: Sequence[Answer], is_written: bool, given: str
    ) -> None:
        """`given` has the lab's own words, which are no evidence."""
        self.heading = heading
        self.size = len(answers)
        self._code = [answer.code for answer in answers]
        self._ways = SAME_TEXT if is_written else SAME_CODE
        self._forms: dict[str, Counter[Hashable]] = {}
        features = [_features(answer, is_written, given) for answer in answers]
        self._counts = np.array([bool(runs) for runs, _ in features])
        self._structure = _Sharing([runs for runs, _ in features])
        self._wording = _Sharing([words for _, words in features])
        self.shared = [
            (group, shared)
            for sharing in (self._structure, self._wording)
            for group, shared in sharing.groups.items()
            if len(group) > 1
        ]
        most = max(2, self.size // 4)
        self.uncommon = [(group, shared) for group, shared in self.shared if len(group) <= most]

    def sameness(self, group: Group) -> str:
        """The closest way in which most of a group are the same, unless it is the usual answer."""
        best, most = "", 1
        for way, form_of in self._ways.items():
            own = Counter(form_of(self._code[each]) for each in group if self._counts[each])
            for form, count in own.most_common(1):
                if count > most and self._holders(way)[form] - count <= (self.size - count) / 2:
                    best, most = way, count
        return best + f" for {most} of the {len(group)}" * (1 < most < len(group))

    def _holders(self, way: str) -> Counter[Hashable]:
        if way not in self._forms:
            self._forms[way] = Counter(map(self._ways[way], self._code))
        return self._forms[way]

    def odds(self, student: int) -> Array:
        """By disguise and classmate: 0 for no match, else the rarer such a match the higher."""
        if not self._counts[student]:
            return np.ones((len(DISGUISES), self.size))
        matches = self._structure.likeness(student) >= DISGUISES[:, :1]
        matches &= self._wording.likeness(student) >= DISGUISES[:, 1:]
        matches[:, student] = False
        others = np.maximum(1, matches.sum(axis=1, keepdims=True))
        return np.asarray(matches * (self.size - 1) / others)


def _features(answer: Answer, is_written: bool, given: str) -> tuple[set[Feature], set[Feature]]:
    """Those of its structure, which outlast a change of names, and the rest."""
    code = answer.code if is_written else without_idle_lines(answer.code)
    wording: set[Feature] = set()
    remarks = [*map(words_of, _SENTENCE_END.split(code))] if is_written else []
    tokens = []
    for token in tokens_of(code, is_written):
        if token.kind == "comment":
            remarks.append(token.text)
            continue
        tokens.append(token.shape)
        if token.kind == "name":
            wording.add(("name", token.text))
    wording |= {("comment", words) for words in remarks if " " in words and words not in given}
    if len(tokens) < FEWEST_TOKENS:
        return set(), wording
    if answer.behaviour and not answer.mistake:
        wording.add(("bug", answer.behaviour))
    runs = zip(*(tokens[start:] for start in range(RUN_LENGTH)), strict=False)
    return {("run", hash(run)) for run in runs}, wording


def _weight(features: list[Feature]) -> float:
    return sum(WEIGHTS[kind] for kind, _ in features)


def _odds_of_copying(problems: list[_Problem], size: int) -> dict[Group, float]:
    """The odds average 1 between honest students. A large class has more pairs to be lucky."""
    least = max(size * (size - 1) / 2 * ODDS_PER_PAIR, SMALLEST_ODDS)
    seen: dict[Pair, float] = {}
    for student in range(size):
        each = np.array([problem.odds(student) for problem in problems])
        odds = np.mean([np.prod(q * each + 1 - q, axis=0) for q in COPIED_SHARES], axis=(0, 1))
        seen |= {(student, int(other)): odds[other] for other in np.flatnonzero(odds > least)}
    return {
        (a, b): min(odds, seen[b, a]) for (a, b), odds in seen.items() if a < b and (b, a) in seen
    }


def _private_weights(problems: list[_Problem]) -> dict[Group, float]:
    """How much each pair shares that almost nobody else has."""
    weights: dict[Group, float] = defaultdict(float)
    for problem in problems:
        for group, features in problem.uncommon:
            for pair in combinations(group, 2) if len(group) <= FEW else ():
                weights[pair] += _weight(features) / (len(group) - 1)
    return weights


def _spread_weights(problems: list[_Problem]) -> dict[Group, float]:
    """How much each larger group shares that nobody else has."""
    weights: dict[Group, float] = defaultdict(float)
    for problem in problems:
        for group, features in problem.uncommon:
            if len(group) > 2:
                weights[group] += _weight(features)
    return weights


def _outstanding(weights: dict[Group, float], size: int) -> set[Group]:
    """The groups that share far more than is usual in this class."""
    most = np.zeros(size)
    for group, weight in weights.items():
        most[[*group]] = np.maximum(most[[*group]], weight)
    least = max(LEAST_PRIVATE, 2.5 * float(np.percentile(most, 70, method="lower")))
    return {group for group, weight in weights.items() if weight >= least}


def _pasted(problems: list[_Problem], size: int) -> set[Group]:
    """The groups with the same long comments. What the whole class has, it was given."""
    comments: dict[Group, set[str]] = defaultdict(set)
    for problem in problems:
        for group, features in problem.shared:
            comments[group].update(_values("comment", features))
    return {
        group
        for group, shared in comments.items()
        if len(group) < size and len(" ".join(shared).split()) >= FEWEST_PASTED_WORDS
    }


def _joined(pairs: Sequence[Group]) -> list[Group]:
    """Pairs with a student in common become one group, which takes its first pair's place."""
    group_of: dict[int, set[int]] = {}
    for a, b in pairs:
        one, other = group_of.setdefault(a, {a}), group_of.setdefault(b, {b})
        if one is not other:
            one |= other
            group_of |= dict.fromkeys(other, one)
    return list(dict.fromkeys(tuple(sorted(group)) for group in group_of.values()))


def _values(kind: str, features: Iterable[Feature]) -> Iterator[str]:
    return (str(value) for its_kind, value in features if its_kind == kind)


def _reason(group: Group, problems: list[_Problem]) -> str:
    members = set(group)
    headings: dict[str, list[str]] = defaultdict(list)  # by how the answers are alike
    comments: set[str] = set()
    for problem in problems:
        private = [
            each for own, shared in problem.shared if members.issuperset(own) for each in shared
        ]
        comments.update(_values("comment", private))
        if way := problem.sameness(group):
            headings[way].append(problem.heading)
        elif any(_values("bug", private)):
            headings["wrong in a way that nobody else's is"].append(problem.heading)
        elif any(_values("run", private)):
            headings["alike in passages that nobody else has"].append(problem.heading)
    sentences = [f"Their answers to {_listed(each)} are {way}." for way, each in headings.items()]
    if quotes := sorted(comments, key=lambda words: (-len(words), words))[:MOST_QUOTED]:
        quoted = ['"' + shorten(words, LONGEST_QUOTE, placeholder="…") + '"' for words in quotes]
        sentences.append(f"They share the words {' and '.join(quoted)}.")
    return " ".join(sentences) or "They made the same uncommon choices in many problems."


def _listed(headings: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(headings[:-1]), headings[-1]]))

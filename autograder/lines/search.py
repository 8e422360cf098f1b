"""Looks for the smallest edits that make a wrong answer pass, and says which line they touch.

    mend = find_mend(problem, finding)
    mend.line.number, mend.question

Only public cases are used, and the search has processes of its own, so a student may see all that
comes of it. They are never shown the diff.
"""

import ast
import builtins
import difflib
import hashlib
import heapq
import json
import keyword
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from autograder.exercises.case import Cases, Step
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Problem, Round
from autograder.exercises.rules import word_of
from autograder.feedback.comparing import Comparison
from autograder.feedback.mistakes import BANNED_CALL, FAULTY_HELPER
from autograder.feedback.run_cases import request_for
from autograder.feedback.verdict import Mend, Verdict
from autograder.lines import drafts, sample
from autograder.lines.code import Edit
from autograder.lines.drafts import Draft, Piece
from autograder.lines.sample import RIGHT, Place, Probe
from autograder.lines.slips import Slip
from autograder.notebook.cells import parse_cell
from autograder.notebook.find_answer import broken_rule, statements_in_force
from autograder.notebook.loaded import LoadedNotebook
from autograder.notebook.words_used import words_used
from autograder.running.requests import Call
from autograder.values.faults import Fault

SECONDS = 0.9  # of computing, so that a busy machine finds what an idle one does
MOST_WALL_SECONDS = 4.0
SECONDS_PER_STEP = 0.25
BATCH = 24
MOST_EDITS = 3
DOUBT_PER_EDIT = 3  # after the first, as there are so many more ways to pass by luck
MOST_ALIKE = 2  # of the drafts that behave alike, so many are edited further
MORE_TO_MEND = "There is more to mend after this line."
UNREADABLE = ("SyntaxError", "IndentationError", "TabError")
WORD = re.compile(r"\w+|\S")


def can_look(verdict: Verdict) -> bool:
    """Whether there is code that runs, and fails a test that its author may see."""
    is_unreadable = verdict.fault and verdict.fault.kind in UNREADABLE
    has_failed = verdict.seen or verdict.fault or verdict.diagnosis is BANNED_CALL
    return bool(has_failed) and not (
        verdict.secret or is_unreadable or verdict.diagnosis is FAULTY_HELPER
    )


def find_mend(problem: Problem, verdict: Verdict, loaded: LoadedNotebook) -> Mend | None:
    """`loaded` is the reading of the notebook that the verdict is about."""
    if not can_look(verdict) or not (pieces := drafts.pieces_of(problem, loaded)):
        return None
    if verdict.diagnosis is BANNED_CALL:
        return _banned_line(problem, pieces)
    own = LoadedNotebook(
        loaded.lab, loaded.cells, [problem.subject], loaded.setting, repaired=loaded.repaired
    )
    with closing(own):
        found = Search(problem, own, pieces).run(verdict)
    if found is None:
        return None
    edited = drafts.cells_with(found.draft, pieces, loaded.cells)
    return replace(_described(found, pieces), cells=tuple(each.source for each in edited))


class Run(NamedTuple):
    """What a draft did on one case."""

    nearness: float
    outcomes: Outcomes
    lines: frozenset[int]
    last_line: int


@dataclass(eq=False)
class Attempt:
    draft: Draft
    runs: dict[Probe, Run]
    parent: "Attempt | None" = None
    piece: int = 0
    edit: Edit | None = None  # that made it from its parent

    @property
    def history(self) -> list["Attempt"]:
        """One for each edit."""
        return [*self.parent.history, self] if self.parent else []

    @property
    def cost(self) -> float:
        return sum(each.edit.cost for each in self.history if each.edit)

    @property
    def failing(self) -> list[Probe]:
        return [probe for probe, run in self.runs.items() if run.nearness < RIGHT]

    @property
    def nearness(self) -> float:
        return sum(run.nearness for run in self.runs.values()) / len(self.runs)

    @property
    def lines(self) -> frozenset[int]:
        return frozenset().union(*(run.lines for run in self.runs.values()))


class Search:
    """Every single edit is tried first. Then those that helped most are edited further."""

    def __init__(self, problem: Problem, loaded: LoadedNotebook, pieces: list[Piece]) -> None:
        self._lab, self._problem, self._loaded, self._pieces = loaded.lab, problem, loaded, pieces
        self._names = {*self._lab.provided, *(n for s in loaded.statements for n in s.binds)}
        places = sample.first_places(self._lab, problem)
        self._evidence = sample.evidence(places)
        self._probes = list(map(self._probe, places[: sample.SAMPLE_SIZE]))
        self._edges = sample.edge_calls(self._probes)
        self._tried = {drafts.unedited(pieces)}
        self._behaviours: list[str] = []
        self._queue: list[tuple[float, int, Attempt, list[tuple[float, int, Edit]] | None]] = []
        self._order = count()
        self._began, self._cpu_began = time.monotonic(), time.process_time()
        self._spent_elsewhere = 0.0

    def run(self, verdict: Verdict) -> Attempt | None:
        if not self._evidence:
            return None
        if verdict.seen and verdict.seen.failure:
            index = verdict.call.index if verdict.call else verdict.seen.failure.case
            self._put_first(sample.place_of(self._lab, verdict.seen.round, index))
        root = Attempt(drafts.unedited(self._pieces), {})
        for probe in self._probes:  # one at a time, as an endless loop hides all that follows
            self._try([root], [probe])
        self._root = root
        if not root.failing and self._passes_all(root):  # then any idle edit would seem to mend it
            return None
        self._enqueue(-1000, root, None)
        while self._queue and self._seconds_left > 0:
            for attempt in self._next_batch():
                if attempt.failing:
                    self._consider(attempt)
                elif self._is_convincing(attempt) and self._passes_all(attempt):
                    return attempt
        return None

    @property
    def _seconds_left(self) -> float:
        spent = time.process_time() - self._cpu_began + self._spent_elsewhere
        return min(SECONDS - spent, self._began + MOST_WALL_SECONDS - time.monotonic())

    def _probe(self, place: Place) -> Probe:
        return Probe.at(self._lab, self._problem, place)

    def _put_first(self, place: Place) -> None:
        probe = self._probe(place)
        self._probes = [probe, *(p for p in self._probes if p.round.cases != probe.round.cases)]

    def _enqueue(
        self, handicap: float, parent: Attempt, edits: list[tuple[float, int, Edit]] | None
    ) -> None:
        priority = handicap + (edits[0][0] if edits else 0)
        heapq.heappush(self._queue, (priority, next(self._order), parent, edits))

    def _next_batch(self) -> list[Attempt]:
        """The likeliest edits that are left, less those that do nothing for a failing case."""
        priority, _, parent, edits = heapq.heappop(self._queue)
        handicap = priority - (edits[0][0] if edits else 0)
        if edits is None:
            edits, batch = sorted(self._edits_of(parent), key=lambda each: each[0]), []
        else:
            edits, batch = edits[BATCH:], edits[:BATCH]
        if edits:
            self._enqueue(handicap, parent, edits)
        attempts = []
        for _, piece, edit in batch:
            texts = parent.draft
            draft = (*texts[:piece], edit.applied_to(texts[piece]), *texts[piece + 1 :])
            if draft not in self._tried:
                self._tried.add(draft)
                attempts.append(Attempt(draft, {}, parent, piece, edit))
        first = (parent.failing or self._probes)[0]
        self._try(attempts, [first])
        attempts = [each for each in attempts if _helps(each.runs[first], parent.runs.get(first))]
        self._try(attempts, [each for each in self._probes if each is not first])
        return attempts

    def _edits_of(self, parent: Attempt) -> Iterator[tuple[float, int, Edit]]:
        """With their costs, which are lower on the lines that a failing run points at."""
        failing = [parent.runs[probe] for probe in parent.failing]
        reached = failing[0].lines if failing else parent.lines
        raised_at = {fault.line for run in failing[:1] for fault in self._faults(run)}
        for number, (piece, text) in enumerate(zip(self._pieces, parent.draft, strict=True)):
            with suppress(SyntaxError):
                for edit in drafts.edits_of(text, self._names):
                    if not edit.line:
                        last = failing[0].last_line - piece.snippet.first_line + 1 if failing else 0
                        edit = edit._replace(line=last if 0 < last <= text.count("\n") else 1)
                    line = edit.line + piece.snippet.first_line - 1
                    doubt = 2.5 * (line not in reached) - 1.0 * (line in raised_at)
                    yield edit.cost + doubt, number, edit

    def _faults(self, run: Run) -> list[Fault]:
        values = map(self._lab.codec.decode, run.outcomes.texts)
        return [each for each in values if isinstance(each, Fault)]

    def _consider(self, attempt: Attempt) -> None:
        """Queue a draft for another edit, if it has got nearer and is like few others."""
        assert attempt.parent
        shared = [(p, run) for p, run in attempt.parent.runs.items() if p in attempt.runs]
        behaviour = repr(
            [attempt.runs[probe].outcomes for probe in self._probes if probe in attempt.runs]
        )
        if (
            len(attempt.history) < MOST_EDITS
            and sum(attempt.runs[p].nearness - run.nearness for p, run in shared) >= 0
            and self._behaviours.count(behaviour) < MOST_ALIKE
        ):
            self._behaviours.append(behaviour)
            idle = max(0, len(self._root.lines) - len(attempt.lines))
            self._enqueue(0.6 * attempt.cost + idle - 8 * attempt.nearness, attempt, None)

    def _is_convincing(self, attempt: Attempt) -> bool:
        """Whether there are enough cases for such edits, and it copes with some others too."""
        doubt = attempt.cost + DOUBT_PER_EDIT * (len(attempt.history) - 1)
        if doubt > self._evidence:
            return False
        if not self._edges or sample.has_values(self._run([attempt], self._edges)[0][0]):
            return True
        self._evidence = doubt + 1  # a far-fetched edit that copes would more likely be luck
        return False

    def _try(self, attempts: Sequence[Attempt], probes: Sequence[Probe]) -> None:
        """Run each draft on these cases."""
        if not (attempts and probes):
            return
        reports = self._run(attempts, [step for probe in probes for step in probe.steps])
        for attempt, (outcomes, lines) in zip(attempts, reports, strict=True):
            reached, start = frozenset(lines), 0
            for probe in probes:
                own = outcomes.of_steps(range(start, start := start + len(probe.steps)))
                attempt.runs[probe] = Run(
                    probe.nearness(own), own, reached, lines[-1] if lines else 0
                )

    def _run(
        self, attempts: Sequence[Attempt], steps: Sequence[Step]
    ) -> list[tuple[Outcomes, list[int]]]:
        """Each draft's outcomes, and the numbers of the lines that it ran, ending with the last."""
        variants = tuple(drafts.snippets_of(each.draft, self._pieces) for each in attempts)
        request = self._request(self._probes[0].round)
        request = replace(request, cases=Cases.of(steps), optional=0, variants=variants)
        texts = self._loaded.runner().run(self._loaded.completed(self._problem, request)).texts
        return [self._read(texts[n : n + 1]) for n in range(len(attempts))]

    def _read(self, texts: list[str]) -> tuple[Outcomes, list[int]]:
        """A report on one draft. There is none if it, or one before it, ended the process."""
        try:
            report = json.loads(texts[0])
            self._spent_elsewhere += max(0.0, report["seconds"])
            outcomes = Outcomes.of(report | {"texts": list(map(str, report["texts"]))})
            return outcomes, list(map(int, report["lines"]))
        except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
            self._spent_elsewhere += SECONDS_PER_STEP * len(texts)
            return Outcomes(), []

    def _request(self, round_: Round) -> Call:
        request = request_for(self._lab, self._problem, round_)
        seconds_in_all = max(self._seconds_left, 0) + SECONDS_PER_STEP
        return replace(request, seconds=SECONDS_PER_STEP, seconds_in_all=seconds_in_all)

    def _passes_all(self, attempt: Attempt) -> bool:
        """Check the edited notebook afresh. A case that it fails joins the sample."""
        lab, problem, old = self._lab, self._problem, self._loaded
        if self._seconds_left < -SECONDS_PER_STEP:
            return False
        self._try([attempt], [each for each in self._probes if each not in attempt.runs])
        if attempt.failing:
            return False
        cells = drafts.cells_with(attempt.draft, self._pieces, old.cells)
        loaded = LoadedNotebook(lab, cells, old.subjects, old.setting, repaired=old.repaired)
        with closing(loaded):
            if broken_rule(problem, loaded, statements_in_force(loaded, problem.subject)):
                return False
            for round_ in problem.public_rounds:
                began = time.monotonic()
                outcomes = loaded.call(problem, self._request(round_))
                self._spent_elsewhere += time.monotonic() - began
                if failure := Comparison(lab, problem, round_, outcomes).failure:
                    self._put_first(sample.place_of(lab, round_, failure.case))
                    self._try([attempt], self._probes[:1])
                    if attempt.failing and attempt.parent:
                        self._consider(attempt)
                    return False
        return True


def _helps(run: Run, before: Run | None) -> bool:
    """Whether a case has come nearer, or now gets past the line that raised."""
    if before is None or run.nearness > before.nearness or run.nearness == RIGHT:
        return True
    has_moved_on = run.outcomes.texts != before.outcomes.texts and not run.outcomes.timed_out
    return run.nearness == before.nearness and has_moved_on and len(run.lines) >= len(before.lines)


def _described(found: Attempt, pieces: Sequence[Piece]) -> Mend:
    """The line is that of the first edit, which is the one that acts on the failing case."""
    first, originals = found.history[0], drafts.unedited(pieces)
    assert first.edit
    changes = [
        line
        for old, new in zip(originals, found.draft, strict=True)
        for line in list(
            difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=1)
        )[2:]
    ]
    question = f"{first.edit.slip.value} {MORE_TO_MEND * (first is not found)}".strip()
    mend = _at(pieces[first.piece], first.edit.line, question)
    diff = "\n".join("…" if line.startswith("@@") else line for line in changes[1:])
    return replace(mend, diff=diff, likeness=_likeness(found))


def _likeness(found: Attempt) -> str:
    """Equal for edits of one kind that change the same words, whatever the variables' names."""
    parts = []
    for each in found.history:
        assert each.edit and each.parent
        old = WORD.findall(each.parent.draft[each.piece][each.edit.start : each.edit.end])
        changed = [w for w in difflib.ndiff(old, WORD.findall(each.edit.new)) if w[0] in "+-"]
        words = [w[0] if _is_a_variable(w[2:]) else w for w in changed]
        parts.append([each.edit.slip.name, *words])
    return hashlib.sha256(ascii(sorted(parts)).encode()).hexdigest()[:8]


def _is_a_variable(word: str) -> bool:
    is_pythons = keyword.iskeyword(word) or word in (*dir(builtins), *dir(list))
    return word.isidentifier() and not is_pythons


def _at(piece: Piece, line: int, question: str) -> Mend:
    number = piece.snippet.first_line + line - 1
    lines = piece.snippet.cell_source.split("\n")
    return Mend(piece.cell.id, number, "".join(lines[number - 1 : number]), question)


def _banned_line(problem: Problem, pieces: Sequence[Piece]) -> Mend | None:
    """No edit is needed to know that this one is at fault."""
    banned = set(map(word_of, problem.banned))
    for piece in pieces:
        used = banned & words_used(parse_cell(piece.snippet.text).statements, set())
        lines = [
            node.end_lineno if isinstance(node, ast.Attribute) else node.lineno
            for node in ast.walk(ast.parse(piece.snippet.text))
            if isinstance(node, ast.expr | ast.stmt)
            and (
                getattr(node, "id", "") or getattr(node, "attr", "") or type(node).__name__.lower()
            )
            in used
        ]
        if lines:
            return _at(piece, min(filter(None, lines)), Slip.BANNED.value)
    return None

"""Who is in the class and where each of them stands, as the log's events have it."""

import secrets
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from http import HTTPStatus

from autograder.exercises.lab import Lab
from autograder.exercises.problem import Mistake, Problem
from autograder.feedback.mistakes import GENERAL
from wordle_lab.live.log import Log
from wordle_lab.live.reports import Event, RefusalError, Report

MOST_STUDENTS = 3_000
MOST_EVENTS_EACH = 5_000
LARGEST_LOG = 1_000_000_000  # bytes
BURST = 400  # reports and events: enough for a page to catch up in one go
EACH_SECOND = 2
AWAY_SECONDS = 180  # a page reports at least once a minute, even from a hidden tab
UNNAMED = {  # by the status of a Check that didn't pass
    "failed": Mistake("failed", "A wrong result, with no named mistake", ""),
    "error": Mistake("error", "An error, with no named mistake", ""),
    "timeout": Mistake("timeout", "It runs out of time", ""),
}


@dataclass
class Attempt:
    """One student's work on one problem."""

    latest: Event | None = None  # their last Check
    failing_since: float | None = None
    was_solved: bool = False
    checks: int = 0
    hints: int = 0
    line: str = ""  # what Where? has told them since that Check

    @property
    def status(self) -> str:
        return self.latest.status if self.latest else "missing"


@dataclass(eq=False)
class Student:
    number: int
    sender: str
    name: str  # unlike any other in the class
    heard: float
    progressed: float  # when they joined, or last solved a problem for the first time
    has_left: bool = False
    latest: Event | None = None
    attempts: dict[str, Attempt] = field(default_factory=lambda: defaultdict(Attempt))
    events: int = 0
    allowance: float = BURST

    def is_away(self, now: float) -> bool:
        return now - self.heard > AWAY_SECONDS

    def note_check(self, check: Event) -> None:
        attempt = self.attempts[check.problem]
        self.latest = attempt.latest = check
        attempt.checks += 1
        attempt.line = ""
        if check.status not in UNNAMED:
            attempt.failing_since = None
        elif attempt.failing_since is None:
            attempt.failing_since = check.time
        if check.status == "passed" and not attempt.was_solved:
            attempt.was_solved = True
            self.progressed = max(self.progressed, check.time)


@dataclass(frozen=True)
class Trouble:
    """A mistake in one problem, and all whose last Check of that problem showed it."""

    problem: Problem
    mistake: Mistake  # in the lab's own words, never a page's
    students: list[Student]  # the one who has been at it longest comes first

    @property
    def key(self) -> str:
        return f"{self.problem.id}:{self.mistake.id}"


class Room:
    def __init__(self, lab: Lab, log: Log) -> None:
        self.lab = lab
        self.log = log
        self.problems = {each.id: each for each in lab.problems if not each.is_written}
        self.students: dict[str, Student] = {}  # by sender
        self.queue: dict[Student, float] = {}  # when each asked for help, the earliest first
        self.helped: dict[Student, float] = {}  # the same, for those whom Undo would put back
        self.fault = ""  # why the log refused the last events, if it did
        self._names: set[str] = set()
        for page in log.pages():
            for sender, event in page:
                self._apply(sender, event)

    def receive(self, report: Report, now: float) -> int | None:
        """Store a report, and give its sender's place in the queue."""
        if student := self.students.get(report.sender):
            self._charge(student, len(report.events), now)
        elif not report.events or report.events[0].kind != "join":
            raise RefusalError("This class doesn't know you. Leave, and join it again.")
        elif len(self.students) >= MOST_STUDENTS:
            raise RefusalError(f"This class is full, at {MOST_STUDENTS:,}. Tell your instructor.")
        if report.events:
            self._record(report.sender, report.events)
        student = self.students[report.sender]
        return list(self.queue).index(student) + 1 if student in self.queue else None

    def mark_helped(self, student: Student, now: float) -> None:
        if student in self.queue:
            self._record(student.sender, [Event(secrets.token_hex(16), now, "helped")])

    def undo_helped(self, student: Student, now: float) -> None:
        if student in self.helped:
            self._record(student.sender, [Event(secrets.token_hex(16), now, "undo")])

    def _record(self, sender: str, events: Sequence[Event]) -> None:
        try:
            if self.log.size > LARGEST_LOG:
                raise sqlite3.DataError("the log is full")
            new = self.log.add(sender, events)
        except sqlite3.Error as error:
            self.fault = str(error)
            message = f"The class's log can't be saved: {error}. Tell your instructor."
            raise RefusalError(message, HTTPStatus.SERVICE_UNAVAILABLE) from None
        self.fault = ""
        for event in new:
            self._apply(sender, event)

    def _charge(self, student: Student, events: int, now: float) -> None:
        earned = EACH_SECOND * max(now - student.heard, 0)
        student.allowance, student.heard = min(student.allowance + earned, BURST), now
        if student.allowance < 1 + events:
            raise RefusalError("Your page is sending too fast.", HTTPStatus.TOO_MANY_REQUESTS)
        student.allowance -= 1 + events
        if student.events + events > MOST_EVENTS_EACH:
            raise RefusalError(f"A class keeps at most {MOST_EVENTS_EACH:,} events of yours.")

    def _apply(self, sender: str, event: Event) -> None:
        if sender not in self.students:
            number, name = len(self.students) + 1, self._unused(event.name)
            self.students[sender] = Student(number, sender, name, event.time, event.time)
        student = self.students[sender]
        student.events += 1
        if event.kind not in ("helped", "undo"):
            student.heard = max(student.heard, event.time)
        if event.kind == "join":
            student.has_left, student.progressed = False, event.time
        elif event.kind == "check" and event.problem in self.problems:
            student.note_check(event)
        elif event.kind == "line":
            student.attempts[event.problem].line = event.verdict
        elif event.kind == "hint":
            student.attempts[event.problem].hints = event.hints
        elif event.kind == "ask" and not student.has_left:
            self.queue.setdefault(student, event.time)
            self.helped.pop(student, None)
        elif event.kind == "helped" and student in self.queue:
            self.helped[student] = self.queue.pop(student)
        elif event.kind == "undo" and student in self.helped:
            waiting = [(student, self.helped.pop(student)), *self.queue.items()]
            self.queue = dict(sorted(waiting, key=lambda each: each[1]))
        elif event.kind in ("withdraw", "leave"):
            self.queue.pop(student, None)
            self.helped.pop(student, None)
            student.has_left |= event.kind == "leave"

    def _unused(self, name: str) -> str:
        """Typing another student's name doesn't make anyone that student."""
        label, count = name, 1
        while label.casefold() in self._names:
            count += 1
            label = f"{name} ({count})"
        self._names.add(label.casefold())
        return label

    # What the board shows

    @property
    def members(self) -> list[Student]:
        return [each for each in self.students.values() if not each.has_left]

    def progress(self) -> dict[Problem, Counter[str]]:
        """How many students have each status in each problem."""
        members = self.members
        return {
            problem: Counter(each.attempts[key].status for each in members)
            for key, problem in self.problems.items()
        }

    def troubles(self) -> list[Trouble]:
        """The most common first."""
        troubles, members = [], self.members
        for key, problem in self.problems.items():
            named, groups = {**GENERAL, **problem.mistakes}, defaultdict(list)
            failing = [each for each in members if each.attempts[key].status in UNNAMED]
            for student in sorted(failing, key=lambda each: each.attempts[key].failing_since or 0):
                if check := student.attempts[key].latest:
                    groups[named.get(check.mistake, UNNAMED[check.status])].append(student)
            troubles += [Trouble(problem, *group) for group in groups.items()]
        return sorted(troubles, key=lambda each: (-len(each.students), each.mistake.id in UNNAMED))

    def stalled(self, now: float) -> list[Student]:
        """Those who are here and have work left, the longest without progress first."""
        required = [key for key, p in self.problems.items() if not (p.extra_credit or p.is_manual)]
        working = [
            each
            for each in self.members
            if not each.is_away(now) and any(each.attempts[k].status != "passed" for k in required)
        ]
        return sorted(working, key=lambda each: each.progressed)

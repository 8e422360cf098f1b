"""How late a file is, by its student's own deadline, and what that costs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from autograder.grading.decisions import Decisions
from autograder.grading.people import People
from autograder.grading.records import Run, tidy
from autograder.grading.result import DEADLINE, Hold, Result, short_hash
from autograder.intake import Submission
from autograder.roster.gradebook import Student
from autograder.roster.moodle import time_in
from autograder.roster.table import Row

DAY = timedelta(days=1)
TIMED = ("moodle", "blackboard", "brightspace", "nbgrader")  # these say when work came
UNREAD_DEADLINE = 'Moodle gives the deadline "{}", which can\'t be read. Check the late penalty.'


class Lateness:
    def __init__(self, run: Run, people: People, decisions: Decisions) -> None:
        roster = people.roster
        self._run = run
        self._decisions = decisions
        self._worksheet = worksheet = roster.worksheet if roster else None
        self._rows = roster.rows if roster and worksheet else {}
        rows = list(self._rows.values())
        dates = Counter(time_in(row[worksheet.due]) for row in rows if worksheet and worksheet.due)
        # What most rows have under "Due date" is the class's.
        self._moodles_due = min(filter(None, dates), key=lambda d: (-dates[d], d), default=None)
        senders = set[Student]().union(*people.possible.values())
        statuses = Counter(self._status(self._rows.get(each)).split(" - ")[0] for each in senders)
        self._usual_status = max(
            sorted(filter(None, statuses)), key=statuses.__getitem__, default=""
        )

    def penalise(
        self, result: Result, submission: Submission, team: Sequence[Student], extension: float
    ) -> list[Hold]:
        """Returns a hold if the penalty may rest on the wrong deadline."""
        late = self._late_by(result, submission, team)
        if late <= timedelta():
            return []
        result.days_late = max(0, math.ceil(late / DAY - extension))
        step = f"{_days(math.ceil(late / DAY))} late"
        if extension:
            step += f", with an extension of {_days(extension)}"
        percent, points = self._decisions.late_penalty, result.scheme.points
        if percent and result.days_late:
            result.penalty = tidy(min(result.earned, result.days_late * percent * points / 100))
            step += f": {result.penalty} taken off, at {percent:g}% of {points} a day."
        elif percent is None and self._run.late_rule == "zero" and result.days_late:
            result.penalty = tidy(result.earned)
            step += ": this course gives late work a zero."
        else:
            step += ": no penalty."
        result.steps.append(step)
        written = {self._own_deadline(each) for each in team if result.penalty}
        return [
            Hold(UNREAD_DEADLINE.format(text), DEADLINE, short_hash(text))
            for text in sorted(written)
            if text and not time_in(text)
        ][:1]

    def concerns(self, holder: Student, team: Sequence[Student]) -> Iterator[str]:
        """Moodle's status, in whatever language, if it isn't that of work handed in properly."""
        status = self._status(self._row_of(holder, team))
        is_usual = status.split(" - ")[0] == self._usual_status and not any(
            map(str.isdigit, status)
        )
        if status.startswith("Draft") or (
            status and not (is_usual or status.startswith("Submitted"))
        ):
            yield f'Moodle says "{status}". Check that the work counts, and whether it is late.'

    def _late_by(
        self, result: Result, submission: Submission, team: Sequence[Student]
    ) -> timedelta:
        time = submission.earlier_times.get(result.work.file, submission.timestamp)
        stated = DAY if submission.late else timedelta()
        ours = self._decisions.due if result.scheme.id == self._run.lab else None
        deadlines = [ours or submission.due]
        if submission.due and ours and submission.extension:
            deadlines.append(submission.due)  # an extension outlasts a change of the deadline
        if self._worksheet and (row := self._row_of(result.holder, team)):
            time = time or self._worksheet.handed_in_at(row)
            stated = self._worksheet.late_by(row) or stated
            deadlines = [self._deadline(each, ours) for each in team if each in self._rows]
        if time and all(deadlines):
            return min(_after(time, due) for due in deadlines if due)
        if ours and not time and not stated and submission.identity.system in TIMED:
            result.attention.append(
                "The time of this upload can't be read, so it counts as on time."
            )
        return stated

    def _deadline(self, student: Student, ours: datetime | None) -> datetime | None:
        """A date of the student's own counts. A later `due` moves all but an early override."""
        if not (own := time_in(self._own_deadline(student))):
            return ours
        if not ours:
            return own
        is_early = self._moodles_due is not None and own < self._moodles_due
        own = own.replace(tzinfo=ours.tzinfo)
        return own if is_early else max(own, ours)

    def _own_deadline(self, student: Student) -> str:
        row = self._rows.get(student)
        return self._worksheet.own_deadline(row) if row and self._worksheet else ""

    def _row_of(self, holder: Student, team: Sequence[Student]) -> Row | None:
        """The row of the worksheet that describes a submission."""
        return next((self._rows[each] for each in (holder, *team) if each in self._rows), None)

    def _status(self, row: Row | None) -> str:
        return row[self._worksheet.status] if row and self._worksheet else ""


def _after(time: datetime, due: datetime) -> timedelta:
    """A download's times name no zone. They are in the instructor's, which is that of `due`."""
    if not time.tzinfo:
        return time - due.replace(tzinfo=None)
    return time - due.astimezone()


def _days(count: float) -> str:
    return f"{count:g} day{'s' * (count != 1)}"

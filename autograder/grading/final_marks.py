"""Applies the instructor's decisions to the automatic marks, and records how each mark arose."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import get_close_matches
from functools import cache

from autograder.grading.decisions import (
    DecisionError,
    Decisions,
    ForMistake,
    ForStudent,
    table_name,
)
from autograder.grading.people import GROUP_WORK, People
from autograder.grading.records import ALIKE, Question, Run, Scheme, Work, tidy
from autograder.intake.attempts import unique_slug
from autograder.roster.gradebook import Student

DAY = timedelta(days=1)
FEWEST_TRIES = 3  # someone who tried this many problems is struggling,
STRUGGLING_SHARE = 1 / 3  # if they earned less than this share of their points
TIMED = ("moodle", "blackboard", "brightspace", "nbgrader")  # these say when work came
NO_DECISIONS = ForStudent()


@dataclass
class Result:
    """One person's mark for one lab."""

    person: Student
    holder: Student  # whose submission counts: their own, or their group's
    scheme: Scheme
    work: Work
    scores: dict[str, float]  # by problem id
    student: str = ""  # a label that nobody else has
    page: str = ""  # names their feedback page
    by_hand: set[str] = field(default_factory=set)  # the problems that a decision marks
    comments: dict[str, list[str]] = field(default_factory=dict)  # by problem id; "" for all
    days_late: int = 0
    penalty: float = 0
    steps: list[str] = field(default_factory=list)  # from the automatic mark to the final one
    attention: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        return tidy(max(0, sum(self.scores.values()) - self.penalty))

    @property
    def has_mark(self) -> bool:
        """An unreadable file must not become a zero."""
        return not self.work.fault or bool(self.by_hand)

    @property
    def awaiting(self) -> list[Question]:
        return [each for each in self.scheme.questions if self.status(each) == "unmarked"]

    @property
    def held(self) -> list[str]:
        if not self.has_mark:
            return [self.work.fault]
        open_ = [each for each in self.scheme.questions if each.id not in self.by_hand]
        return [why for each in open_ if (why := self.work.answer(each).hold(each))]

    @property
    def final_mark(self) -> float | None:
        """What belongs in a gradebook."""
        return None if self.held else self.total

    @property
    def all_comments(self) -> list[str]:
        headings = {each.id: f"{each.heading}: " for each in self.scheme.questions}
        return [
            headings.get(key, "") + text for key, texts in self.comments.items() for text in texts
        ]

    @property
    def name(self) -> str:
        return (self.person.line and self.person.name) or self.student or self.person.label

    def status(self, question: Question) -> str:
        status = self.work.answers[question.id].status
        if status == "unmarked" and question.id in self.by_hand:
            return "passed" if self.scores[question.id] == question.points else "failed"
        return status


@cache
def fingerprint(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:8]


class FinalMarks:
    """`FinalMarks(run, people, decisions).results` has a Result for each person and lab.

    Raises DecisionError if a decision fits nobody, or no problem.
    """

    def __init__(self, run: Run, people: People, decisions: Decisions) -> None:
        self.decisions = decisions
        self.cast = people.cast(decisions)
        self._run = run
        self._people = people
        self._require_real_mistakes()
        self._require_real_marks()
        self.submissions = {each.slug: each for each in run.submissions}
        self._works: dict[tuple[Student, str], list[Work]] = defaultdict(list)
        for work in run.works:
            if work.counts:
                self._works[self.cast.owners[work.slug], work.lab].append(work)
        self._usual_status = self._commonest_status()
        found = [
            result
            for person in people.everyone
            for scheme in run.schemes.values()
            if (result := self._result(person, scheme))
        ]
        self._label(found)
        found.sort(key=lambda result: result.student)
        self.results = [each for each in found if each.person not in people.teams]
        self.by_page: dict[str, list[Result]] = {}  # with the group folders of Moodle
        for result in found:
            self.by_page.setdefault(result.page, []).append(result)

    def decided(self, person: Student) -> ForStudent:
        return self.cast.decided.get(person, NO_DECISIONS)

    def without_work(self, person: Student) -> Result:
        work = Work.unmarked("", "", self._run.scheme, "Nothing was handed in.")
        return self._marked(person, person, work, [person])

    def _require_real_mistakes(self) -> None:
        known = {each for scheme in self._run.schemes.values() for each in scheme.mistakes}
        for name in self.decisions.mistakes:
            if name not in known and not name.startswith(ALIKE):
                close = "".join(f" Is it {each}?" for each in get_close_matches(name, known, 1))
                raise DecisionError(
                    f"{table_name('mistakes', name)} fits nobody: no mistake has that id.{close} "
                    "The report gives the id of each one that this class made."
                )

    def _require_real_marks(self) -> None:
        schemes = [*self._run.schemes.values(), self._run.scheme]
        points = {each.id: each.points for scheme in schemes for each in scheme.questions}
        tables: dict[str, Mapping[str, ForMistake]] = {
            "students": self.decisions.students,
            "mistakes": self.decisions.mistakes,
        }
        for kind, entries in tables.items():
            for name, entry in entries.items():
                for key in [*entry.marks, *getattr(entry, "comments", ())]:
                    if key not in points:
                        known = ", ".join(each.id for each in self._run.scheme.questions)
                        fault = f"there is no problem {key}. Choose from {known}."
                    elif entry.marks.get(key, 0) > points[key]:
                        fault = f"{key} = {entry.marks[key]}, but it is worth only {points[key]}."
                    else:
                        continue
                    raise DecisionError(f"{table_name(kind, name)}: {fault}")

    def _result(self, person: Student, scheme: Scheme) -> Result | None:
        is_set = scheme.id == self._run.lab
        team = self.cast.groups.get(person, [person]) if is_set else [person]
        works = [(each, work) for each in team for work in self._works.get((each, scheme.id), ())]
        if not works:
            return self.without_work(person) if is_set and self.decided(person).marks else None
        options = [self._marked(holder, holder, work, team) for holder, work in works]
        best = max(options, key=lambda each: (each.has_mark, each.total, each.holder == person))
        result = (
            best if best.holder == person else self._marked(person, best.holder, best.work, team)
        )
        if result.holder != person:
            who = result.holder.name or result.holder.label
            result.steps.insert(0, f"Group work: the submission of {who} counts.")
        result.attention += self._concerns(result, team)
        if (
            len({each.work.total for each in options if each.holder == person and each.has_mark})
            > 1
        ):
            files = " and ".join(work.file for holder, work in works if holder == person)
            result.attention.append(f"{files} are the same student's. The best counts.")
        return result

    def _marked(self, person: Student, holder: Student, work: Work, team: list[Student]) -> Result:
        scheme = self._run.schemes[work.lab]
        scores = {key: answer.score for key, answer in work.answers.items()}
        result = Result(person, holder, scheme, work, scores)
        personal = [self.decided(each) for each in dict.fromkeys([holder, person])]
        # Two labs may both have a p1, and a decision is then about the lab that was set.
        taken = () if scheme is self._run.scheme else [q.id for q in self._run.scheme.questions]
        for question in scheme.questions:
            if question.id not in taken:
                self._decide(result, question, personal)
        if work.lab == self._run.lab and self.decided(person).comment:
            result.comments[""] = [self.decided(person).comment]
        if work.slug:
            self._penalise(result, team)
        return result

    def _decide(self, result: Result, question: Question, personal: list[ForStudent]) -> None:
        """Later ones win: the mistake's mark, the submission's, and the student's own."""
        key, answer = question.id, result.work.answers[question.id]
        mark, why, comments = None, "", []
        if shared := self.decisions.mistakes.get(answer.group):
            mark, why = shared.marks.get(key), "as for everyone with this mistake"
            is_said = any(shared.comment in said for said in result.comments.values())
            comments += [] if is_said else [shared.comment]
        for own in personal:
            comments.append(own.comments.get(key, ""))
            if key in own.marks:
                mark, why = own.marks[key], "given by hand"
        if any(comments):
            result.comments[key] = list(filter(None, comments))
        if mark is not None:
            result.scores[key] = tidy(mark)
            result.by_hand.add(key)
            is_first = answer.status == "unmarked" or result.work.fault
            before = "" if is_first else f" in place of {answer.score}"
            result.steps.append(f"{question.heading}: {tidy(mark)}{before}, {why}.")

    def _penalise(self, result: Result, team: list[Student]) -> None:
        late = self._lateness(result)
        if late <= timedelta():
            return
        is_set = result.scheme.id == self._run.lab
        extension = max(self.decided(each).extension_days or 0 for each in team) if is_set else 0
        result.days_late = max(0, math.ceil(late / DAY - extension))
        step = f"{_days(math.ceil(late / DAY))} late"
        if extension:
            step += f", with an extension of {_days(extension)}"
        earned, percent = sum(result.scores.values()), self.decisions.late_penalty
        if percent and result.days_late:
            owed = result.days_late * percent * result.scheme.points / 100
            result.penalty = tidy(min(earned, owed))
            step += (
                f": {result.penalty} taken off, at {percent:g}% of {result.scheme.points} a day."
            )
        elif percent is None and self._run.late_rule == "zero" and result.days_late:
            result.penalty = tidy(earned)
            step += ": this course gives late work a zero."
        else:
            step += ": no penalty."
        result.steps.append(step)

    def _lateness(self, result: Result) -> timedelta:
        """A file that the instructor added is as late as the one that it replaces."""
        own = [self.submissions[work.slug] for work in self._works[result.holder, result.work.lab]]
        downloaded = (each for each in own if each.identity.system != "plain")
        submission = self.submissions[result.work.slug]
        if submission.identity.system == "plain":
            submission = next(downloaded, submission)
        time, stated = submission.timestamp, DAY if submission.late else timedelta()
        roster = self._people.roster
        if roster and roster.worksheet and (row := roster.rows.get(self._row_of(result))):
            time = time or roster.worksheet.handed_in_at(row)
            stated = roster.worksheet.late_by(row) or stated
        due = (result.scheme.id == self._run.lab and self.decisions.due) or submission.due
        if time and due:
            return time.astimezone() - due.astimezone()
        if due and due is not submission.due and not stated and submission.identity.system in TIMED:
            result.attention.append(
                "The time of this upload can't be read, so it counts as on time."
            )
        return stated

    def _row_of(self, result: Result) -> Student:
        """The row of the worksheet that describes a submission."""
        return (
            result.holder
            if result.holder.line
            else self.cast.groups.get(result.holder, [result.holder])[0]
        )

    def _status(self, person: Student) -> str:
        roster = self._people.roster
        row = roster.rows.get(person) if roster else None
        return row[roster.worksheet.status] if row and roster and roster.worksheet else ""

    def _commonest_status(self) -> str:
        """What Moodle says of work that was handed in properly, in whatever language."""
        statuses = Counter(
            self._status(owner).split(" - ")[0] for owner in self.cast.owners.values()
        )
        return next((text for text, _ in statuses.most_common() if text), "")

    def _concerns(self, result: Result, team: list[Student]) -> Iterator[str]:
        work, slug = result.work, result.work.slug
        yield from (text for text in work.attention if not (result.by_hand and text == work.fault))
        doubt = self._people.doubts.get(slug)
        is_settled = result.holder != self._people.owners.get(slug)
        if doubt and not is_settled and not (doubt == GROUP_WORK and len(team) > 1):
            yield doubt
        status = self._status(self._row_of(result))
        if _is_odd(status, self._usual_status):
            yield f'Moodle says "{status}". Check that the work counts, and whether it is late.'
        tried = [
            each
            for each in result.scheme.questions
            if each.function_name and work.answers[each.id].is_tried and not work.fault
        ]
        earned, worth = sum(result.scores[each.id] for each in tried), sum(e.points for e in tried)
        if len(tried) >= FEWEST_TRIES and earned < worth * STRUGGLING_SHARE:
            yield f"Struggling: tried {len(tried)} problems, and earned {earned:g} of {worth:g}."

    def _label(self, results: list[Result]) -> None:
        """Someone who handed nothing in themselves needs a label and a page too."""
        labels = {each.student for each in self._run.submissions}
        pages = {slug.casefold() for slug in self.submissions}
        for result in results:
            person = result.person
            own = (
                [result.work]
                if result.holder == person
                else self._works.get((person, result.work.lab))
            )
            if own and own[0].slug:
                result.student, result.page = self.submissions[own[0].slug].student, own[0].slug
                continue
            label = self.cast.names.get(person) or person.name or person.label
            result.student = person.label if label in labels else label
            result.page = unique_slug(result.student, pages)
            labels.add(result.student)


def _is_odd(status: str, usual: str) -> bool:
    if status.startswith("Submitted"):
        return "Extension" in status
    is_usual = status.split(" - ")[0] == usual and not any(map(str.isdigit, status))
    return bool(status) and (status.startswith("Draft") or not is_usual)


def _days(count: float) -> str:
    return f"{count:g} day{'s' * (count != 1)}"

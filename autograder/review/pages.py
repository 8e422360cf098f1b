"""The pages of `review`. Each input names a key of the decisions file, and `Save` writes it."""

import json
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from http import HTTPStatus
from typing import Any

from tornado.web import HTTPError

from autograder.errors import InputError
from autograder.grading.decisions import Change
from autograder.grading.final_marks import Result, fingerprint
from autograder.reports.ledger import Standing
from autograder.review.desk import Desk
from autograder.review.server import GuardedPage
from autograder.roster.gradebook import Student
from autograder.roster.headings import fold, number_in

ROWS_PER_PAGE = 300
MOST_REUSABLE = 9  # comments, each on a digit's key
FILTERS: dict[str, Callable[[Result], object]] = {
    "everyone": lambda result: True,
    "needing attention": lambda result: result.attention,
    "late": lambda result: result.days_late,
    "to be marked": lambda result: result.final_mark is None,
    "changed by a decision": lambda result: result.by_hand or result.penalty,
}


class ReviewPage(GuardedPage):
    standing: Standing

    @property
    def desk(self) -> Desk:
        desk: Desk = self.settings["desk"]
        return desk

    def prepare(self) -> None:
        super().prepare()
        self.standing = self.desk.standing

    def show(self, template: str, **values: object) -> None:
        super().show(f"review/{template}", standing=self.standing, name_for=self.name_for, **values)

    def name_for(self, person: Student) -> str:
        """What the decisions call someone."""
        return self.standing.marks.cast.names.get(person) or self.standing.people.name_for(person)

    def results_of(self, argument: str) -> list[Result]:
        results = self.standing.marks.by_page.get(self.get_argument(argument))
        if not results:
            raise HTTPError(
                HTTPStatus.NOT_FOUND, "There is no such student now. Go back and reload."
            )
        return results


class OverviewPage(ReviewPage):
    def get(self) -> None:
        self.show(
            "overview.html", folder=self.desk.folder.path, filled=self.desk.ledger.filled_name
        )


class StudentsPage(ReviewPage):
    def get(self) -> None:
        defaults = {"text": "", "section": "", "only": "everyone", "mistake": "", "sort": "name"}
        view = {key: self.get_argument(key, default) for key, default in defaults.items()}
        found = [result for result in self.standing.results if _fits(result, **view)]
        column = view["sort"].removeprefix("-")
        found.sort(key=lambda result: _value_in(column, result), reverse=column != view["sort"])
        start = max(0, int(number_in(self.get_argument("start", "0")) or 0))
        self.show(
            "students.html",
            view=view,
            results=found[start : start + ROWS_PER_PAGE],
            start=start,
            count=len(found),
            filters=FILTERS,
            sections=sorted({row.section for row in self.standing.people.rows} - {""}),
            token=self.settings["token"],
        )


def _fits(result: Result, text: str, section: str, only: str, mistake: str, sort: str) -> bool:
    return (
        (not text or fold(text) in fold(f"{result.student} {result.person.label}"))
        and section in ("", result.person.section)
        and bool(FILTERS.get(only, FILTERS["everyone"])(result))
        and (not mistake or any(each.group == mistake for each in result.work.answers.values()))
    )


def _value_in(column: str, result: Result) -> Any:
    columns = {
        "name": result.name.casefold(),
        "section": result.person.section,
        "total": result.total,
    }
    return columns.get(column, result.scores.get(column, -1))


class StudentPage(ReviewPage):
    def get(self) -> None:
        people, line = self.standing.people, self.get_argument("row", "")
        row = next((each for each in people.rows if str(each.line) == line), None)
        results = self._results_in(row) if row else self.results_of("page")
        person, decisions = results[0].person, self.standing.marks.decisions
        stranger = people.owners.get(results[0].page)
        match = None
        if people.roster and stranger and not stranger.line and stranger not in people.teams:
            tables = (name for name in decisions.students if people.called(name) == {stranger})
            match = next(tables, people.name_for(stranger))
        group = self.standing.marks.cast.groups.get(person, [])
        firsts = (each[0] for each in self.standing.marks.by_page.values())
        members = [each for each in firsts if each.person in group]
        own = {person, stranger}
        chosen = (each for each in decisions.groups if any(people.called(n) & own for n in each))
        self.show(
            "student.html",
            results=results,
            match=match,
            members=members,
            group=next(chosen, None),
            fingerprint=fingerprint,
        )

    def _results_in(self, row: Student) -> list[Result]:
        """Someone who sent nothing may yet be given a mark, an extension or a partner."""
        own = [each for each in self.standing.results if each.person == row]
        return own or [self.standing.marks.without_work(row)]


class WrittenPage(ReviewPage):
    def get(self) -> None:
        """One answer to a written question: the one asked for, or else the next without a mark."""
        marks = self.standing.marks
        queue = [
            (question, result)
            for question in self.standing.run.scheme.questions
            for results in marks.by_page.values()
            for result in results
            if result.holder == result.person and result.scheme.id == self.standing.run.lab
            if result.work.answers[question.id].status == "unmarked"
        ]
        places = [f"{question.id}/{result.page}" for question, result in queue]
        left = [
            at for at, (question, result) in enumerate(queue) if question.id not in result.by_hand
        ]
        asked, after = self.get_argument("at", ""), self.get_argument("after", "")
        start = places.index(after) if after in places else -1
        at = (
            places.index(asked)
            if asked in places
            else min(left, key=lambda at: at <= start, default=None)
        )
        if at is None:
            self.show("written.html", result=None, places=places)
            return
        question, result = queue[at]
        used = Counter(
            (entry.comments[question.id], entry.marks.get(question.id, ""))
            for entry in marks.decisions.students.values()
            if entry.comments.get(question.id)
        )
        commonest = {pair for pair, _ in used.most_common(MOST_REUSABLE)}
        self.show(
            "written.html",
            question=question,
            result=result,
            places=places,
            at=at,
            left=len(left),
            reusable=[pair for pair in used if pair in commonest],  # in a steady order
        )


class PairPage(ReviewPage):
    def get(self) -> None:
        pages = {self.results_of(side)[0].page for side in ("one", "other")}
        groups = [each for each in self.standing.similar if pages <= {r.page for r in each[0]}]
        size = self.get_argument("size", "")  # two students can be in several groups
        if not (group := next((each for each in groups if size in ("", str(len(each[0])))), None)):
            raise HTTPError(HTTPStatus.NOT_FOUND, "These two are no longer listed as alike.")
        self.show("pair.html", group=group)


class Save(ReviewPage):
    def post(self) -> None:
        try:
            changes = [_change(**each) for each in json.loads(self.request.body)]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise HTTPError(HTTPStatus.BAD_REQUEST, "That is not a list of decisions.") from None
        self.desk.decide(changes)
        self.finish()


def _change(keys: list[str], old: Any, typed: str) -> Change:
    """Turns what was typed into what the file holds."""
    text = typed.strip().encode(errors="replace").decode()
    if not 0 < len(keys) <= 4 or not all(
        isinstance(key, str) and key.isprintable() for key in keys
    ):
        raise ValueError
    if keys[0] == "groups":  # the second key is the student on whose page it was typed
        others = [name for part in text.split(";") if (name := part.strip())]
        return Change(("groups",), old, list(dict.fromkeys([*keys[1:], *others])) if others else [])
    if keys == ["due"]:
        before, now = (datetime.fromisoformat(each) if each else None for each in (old, text))
        return Change(("due",), before, now)
    if not text or not (keys[-1] in ("late_penalty", "extension_days") or keys[2:3] == ["marks"]):
        return Change(tuple(keys), old, text or None)
    if (number := number_in(text)) is None:
        raise InputError(f'"{text}" is not a number. Write one such as 1.5.')
    return Change(tuple(keys), old, int(number) if number.is_integer() else number)


class Status(GuardedPage):
    def get(self) -> None:
        desk: Desk = self.settings["desk"]
        is_writing = desk.is_writing
        self.finish({"writing": is_writing, "trouble": "" if is_writing else desk.trouble})

    def post(self) -> None:
        self.settings["desk"].refresh()


PAGES: list[tuple[str, type[GuardedPage]]] = [
    ("/", OverviewPage),
    ("/students", StudentsPage),
    ("/student", StudentPage),
    ("/written", WrittenPage),
    ("/pair", PairPage),
    ("/save", Save),
    ("/status", Status),
]

"""The pages of `review`. Each input names a key of the decisions file, and `Save` writes it."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import mistune
from markupsafe import Markup
from tornado.web import HTTPError

from autograder.errors import InputError
from autograder.grading.decisions import ANYTHING, Change
from autograder.grading.final_marks import NO_DECISIONS
from autograder.grading.result import Result, stamp_of
from autograder.grading.standing import NO_TIMES, Standing
from autograder.intake import find_submissions
from autograder.review.review_state import ReviewState
from autograder.review.server import GuardedPage
from autograder.roster.gradebook import Student
from autograder.roster.headings import fold, number_in

ROWS_PER_PAGE = 300
MOST_REUSABLE = 9  # comments, each on a digit's key
FILTERS: dict[str, Callable[[Result], object]] = {
    "everyone": lambda result: True,
    "needing attention": lambda result: result.attention,
    "late": lambda result: result.days_late,
    "held": lambda result: result.holds,
    "changed by a decision": lambda result: result.by_hand or result.penalty,
}
markdown = mistune.create_markdown(plugins=["table"])  # it escapes any HTML


class ReviewPage(GuardedPage):
    standing: Standing

    @property
    def state(self) -> ReviewState:
        state: ReviewState = self.settings["state"]
        return state

    def prepare(self) -> None:
        super().prepare()
        self.standing = self.state.standing

    def show(self, template: str, **values: object) -> None:
        shared = {"standing": self.standing, "final": self.state.final, "stamp_of": stamp_of}
        super().show(f"review/{template}", **shared, **values)

    def results_of(self, argument: str) -> list[Result]:
        results = self.standing.marks.by_page.get(self.get_argument(argument))
        if not results:
            raise HTTPError(
                HTTPStatus.NOT_FOUND, "There is no such student now. Go back and reload."
            )
        return results


class OverviewPage(ReviewPage):
    def get(self) -> None:
        self.show("overview.html", NO_TIMES=NO_TIMES)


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
        and (not mistake or any(mistake in each.groups for each in result.work.answers.values()))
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
            files=[
                work
                for each in self.standing.marks.cast.submissions.get(person, ())
                for work in self.standing.marks.files[each.slug]
            ],
        )

    def _results_in(self, row: Student) -> list[Result]:
        """Someone who sent nothing may yet be given a mark, an extension or a partner."""
        pages = self.standing.marks.by_page.values()
        own = [result for page in pages for result in page if result.person == row]
        return own or [self.standing.marks.without_work(row)]


class WrittenPage(ReviewPage):
    def get(self) -> None:
        """One answer to a written question: the one asked for, or else the next without a mark."""
        marks = self.standing.marks
        pages = marks.by_page.values()
        counting = [result for page in pages for result in page if result.holder == result.person]
        files = sorted([*counting, *marks.others_in_groups], key=lambda result: result.student)
        queue = [
            (question, result)
            for scheme in self.standing.run.schemes.values()
            for question in scheme.questions
            for result in files
            if result.scheme is scheme and marks.can_decide(scheme, question)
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
            text=Markup(markdown(question.text)),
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


class FilePage(ReviewPage):
    def get(self) -> None:
        """A student's file, from the download. It is only ever saved, as it could hold a script."""
        run, path = self.standing.run, self.get_argument("name", strip=False)
        found = (
            find_submissions(self.state.folder.path / run.source, list(run.schemes)).submissions
            if run.source
            else ()
        )
        files = (file for each in found for file in (*each.files, *each.superseded))
        if not (file := next((each for each in files if each.path == path), None)):
            raise InputError(
                "This file is no longer in the download. Run `wordle-lab grade` again."
            )
        content, name = file.read(), quote(path.rpartition("/")[2], safe="", errors="replace")
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
        self.finish(content)


class Save(ReviewPage):
    def post(self) -> None:
        try:
            changes = [c for each in json.loads(self.request.body) for c in self._changes(**each)]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise HTTPError(HTTPStatus.BAD_REQUEST, "That is not a list of decisions.") from None
        self.state.decide(changes)
        self.finish()

    def _changes(self, keys: list[str], old: Any, typed: str, seen: str = "") -> Iterator[Change]:
        """`seen` is the stamp of the answer that a mark was typed beside."""
        yield (change := _change(keys, old, typed))
        if seen and keys[0] == "students":
            _, name, _, problem = keys
            is_behind = change.new is not None and seen not in self._stamps(name, problem)
            if (
                is_behind
                or self.standing.marks.decisions.students.get(name, NO_DECISIONS).confirmed
            ):
                stamp = seen if is_behind else None
                yield Change(("students", name, "confirmed", problem), ANYTHING, stamp)

    def _stamps(self, name: str, problem: str) -> set[str]:
        marks, people = self.standing.marks, self.standing.people.called(name)
        results = [
            each for page in marks.by_page.values() for each in page if each.person in people
        ]
        return {
            stamp_of(marks.work_marked_by(result, question).answer(question))
            for result in results or map(marks.without_work, people)
            for question in result.scheme.questions
            if question.id == problem
        }


def _change(keys: list[str], old: Any, typed: str) -> Change:
    """Turns what was typed into what the file holds."""
    text = typed.strip().encode(errors="replace").decode()
    if not 0 < len(keys) <= 4 or not all(key.encode() for key in keys):
        raise ValueError
    if keys[-1] == "set_aside":
        return Change(tuple(keys), ANYTHING, bool(text) or None)
    if keys[0] == "groups":  # the second key is the student on whose page it was typed
        others = [name for part in text.split(";") if (name := part.strip())]
        return Change(("groups",), old, list(dict.fromkeys([*keys[1:], *others])) if others else [])
    if keys == ["due"]:
        before, now = (datetime.fromisoformat(each) if each else None for each in (old, text))
        return Change(
            ("due",), before, now and now.replace(tzinfo=before.tzinfo if before else None)
        )
    if not text or not (keys[-1] in ("late_penalty", "extension_days") or keys[2:3] == ["marks"]):
        return Change(tuple(keys), old, text or None)
    if (number := number_in(text)) is None:
        raise InputError(f'"{text}" is not a number. Write one such as 1.5.')
    return Change(tuple(keys), old, int(number) if number.is_integer() else number)


class Status(GuardedPage):
    def get(self) -> None:
        state: ReviewState = self.settings["state"]
        state.look_for_changes()
        is_writing = state.is_writing
        self.finish({"writing": is_writing, "trouble": "" if is_writing else state.trouble})

    def post(self) -> None:
        self.settings["state"].refresh()


PAGES: list[tuple[str, type[GuardedPage]]] = [
    ("/", OverviewPage),
    ("/students", StudentsPage),
    ("/student", StudentPage),
    ("/written", WrittenPage),
    ("/pair", PairPage),
    ("/file", FilePage),
    ("/save", Save),
    ("/status", Status),
]

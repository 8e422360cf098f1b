"""Joins a run's automatic marks with the decisions, and writes everything that follows from them.

ledger = Ledger(run, OutputFolder(out))
with ledger.folder.drafting() as draft:
    standing = ledger.write(draft)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from autograder.errors import InputError
from autograder.grading.course import Course, Notebooks
from autograder.grading.decisions import (
    DECISIONS,
    DecisionError,
    Decisions,
    DecisionsFile,
    table_name,
)
from autograder.grading.final_marks import FinalMarks, Result, fingerprint
from autograder.grading.people import People
from autograder.grading.records import Run, Work
from autograder.reports import folder as names
from autograder.reports.feedback_zip import FeedbackZip
from autograder.reports.folder import Draft, Memory, OutputFolder
from autograder.reports.overview import Overview
from autograder.reports.pages import render
from autograder.reports.results import Entry, file_entry, final_entry, grades_csv, results_json
from autograder.roster.filling import Filling
from autograder.roster.gradebook import Student
from autograder.roster.marks_column import choose_column

FILLED_PREFIX = "filled-"
MOST_NAMED = 10

Pages = dict[str, tuple[list[Result], bytes]]  # by name: what each shows, and its HTML


class Ledger:
    """Refuses a roster that it can't use, so make it before the class is marked."""

    def __init__(self, run: Run, folder: OutputFolder) -> None:
        self.run = run
        self.folder = folder
        self.people = People(run)
        self.decisions = DecisionsFile(Path(run.decisions or folder.path / DECISIONS))
        roster = self.people.roster
        self.column = roster and choose_column(roster, run.lab, list(run.schemes), run.column)
        roster_name = run.roster.name if run.roster else ""
        self.filled_name = roster_name and FILLED_PREFIX + roster_name.removeprefix(FILLED_PREFIX)

    def settle(self, decisions: Decisions | None = None) -> "Standing":
        """The marks as they now stand. Nothing is written."""
        with self.blaming_decisions():
            return Standing(self, decisions or self.decisions.read(), self.folder.manifest()[1])

    @contextmanager
    def blaming_decisions(self) -> Iterator[None]:
        try:
            yield
        except DecisionError as error:
            raise InputError(f"Can't use {self.decisions.path}. {error}") from None

    def write(
        self, draft: Draft, notebooks: Notebooks | None = None, pages: Pages | None = None
    ) -> "Standing":
        """Publish the outputs.

        `notebooks` holds a new run's notebooks for an nbgrader course. `pages` keeps the feedback
        from one call to the next, so that only what has changed is drawn again.
        """
        standing = self.settle()
        feedback = FeedbackZip(self.run, self.people, standing.marks)
        for page, results in standing.marks.by_page.items():
            drawn_for, html = (pages or {}).get(page, ([], b""))
            if drawn_for != results:
                html = render("feedback.html", results=results).encode(errors="replace")
            if pages is not None:
                pages[page] = results, html
            draft.write(f"{names.FEEDBACK}/{page}.html", html)
            feedback.add(results, html)
        draft.write(names.FEEDBACK_ZIP, feedback.to_bytes())
        if feedback.left_out:
            standing.notes.append(
                f"{names.FEEDBACK_ZIP} can't reach {_listed(feedback.left_out)}, as the download "
                f"has no notebook or script of theirs. Their pages are in {names.FEEDBACK}/."
            )
        if standing.filling:
            draft.write(self.filled_name, standing.filling.to_bytes())
        draft.write(names.GRADES, grades_csv(standing.results))
        draft.write(names.REPORT, render("report.html", standing=standing))
        draft.write(names.RESULTS, standing.to_json())
        draft.publish(standing.memory)
        standing.notes += [
            f"A file of yours was in the way, and is now {p}." for p in draft.set_aside
        ]
        if self.run.course:
            Course(Path(self.run.course), list(self.run.schemes)).enter(
                self.run, standing.marks, notebooks
            )
        return standing


class Standing:
    """The final marks, and all that the instructor should know about them."""

    def __init__(self, ledger: Ledger, decisions: Decisions, memory: Memory) -> None:
        self.run = run = ledger.run
        self.people = ledger.people
        self.marks = FinalMarks(run, self.people, decisions)
        self.results = self.marks.results
        self.memory = {key: dict(memory.get(key, {})) for key in ("code", "given")}
        self.notes = list(run.notes)
        self.changed: set[tuple[str, str]] = set()  # pages and problems whose hand mark is stale
        self.entered = 0  # marks in the gradebook
        self.filling: Filling | None = None
        self._own = [result for result in self.results if result.scheme.id == run.lab]
        self.awaiting = [result for result in self.results if result.awaiting]
        self._note_idle_mistakes(decisions)
        self._check_hand_marks()
        self._note_lateness(decisions)
        if self.people.roster and ledger.column:
            self.filling = Filling(self.people.roster, ledger.column, run.scheme.points)
            self._fill(self.filling)
        if self.awaiting:
            self.notes.append(
                f"Students with written answers to mark: {len(self.awaiting)}. Their totals stay "
                "out of the gradebook until you have marked them in `wordle-lab review`."
            )

    def _note_idle_mistakes(self, decisions: Decisions) -> None:
        made = {answer.group for work in self.run.works for answer in work.answers.values()}
        self.notes += [
            f"{table_name('mistakes', name)} fits nobody in this class, so it changes nothing."
            for name in decisions.mistakes
            if name not in made
        ]

    def _check_hand_marks(self) -> None:
        """A mark is taken to be for the code of the last run before the mark appeared."""
        before = dict(self.memory["code"])
        for results in self.marks.by_page.values():
            for result in results:
                own, held = self.marks.decided(result.person), self.marks.decided(result.holder)
                marks, confirmed = held.marks | own.marks, held.confirmed | own.confirmed
                for question in result.scheme.questions:
                    key = f"{result.person.label}/{result.scheme.id}/{question.id}"
                    now, mark = (
                        fingerprint(result.work.answers[question.id].code),
                        marks.get(question.id),
                    )
                    last, last_mark, judged = before.get(key, (now, None, now))
                    judged = judged if mark == last_mark and mark is not None else last
                    self.memory["code"][key] = now, mark, judged
                    if mark is not None and now not in (judged, confirmed.get(question.id)):
                        self.changed.add((result.page, question.id))
                        result.attention.append(
                            f"The answer to {question.heading} has changed since it was given "
                            f"{mark:g} by hand. Change that mark, or confirm it in `review`."
                        )

    def _note_lateness(self, decisions: Decisions) -> None:
        late = sum(result.days_late > 0 for result in self.results)
        if late and decisions.late_penalty is None and self.run.late_rule == "none":
            self.notes.append(f"Late: {late}. No late penalty was applied, as none is set.")
        if decisions.due and any(each.identity.system == "plain" for each in self.run.submissions):
            self.notes.append("A plain file has no time of upload, so `due` can't make it late.")

    def _fill(self, filling: Filling) -> None:
        self.notes += filling.notes
        for result in self._own:
            person, mark = result.person, result.final_mark
            if not person.line or mark is None:
                continue
            ours = self.memory["given"].get(person.label, [])
            entered = filling.enter_mark(person, mark, ours)
            if entered is None:
                result.attention.append(
                    f'The gradebook has "{filling.held(person)}", which we didn\'t give, so it was '
                    f"kept. To enter {mark}, empty that cell and grade again."
                )
            self.entered += entered is not None
            remarks = [*result.all_comments, *result.steps[-1:] * bool(result.penalty)]
            comment = filling.enter_comment(person, " ".join(remarks), ours)
            if comment is None and remarks:
                result.attention.append("The worksheet has a comment of its own, which was kept.")
            new = [each for each in (entered, comment) if each not in (None, "", *ours)]
            self.memory["given"][person.label] = ours + new
        if others := {result.scheme.id for result in self.results} - {self.run.lab}:
            self.notes.append(
                f"The roster has the marks of the {self.run.scheme.title} lab. "
                f"For the other lab, grade again with --lab {min(others)}."
            )

    @property
    def flagged(self) -> list[Result]:
        """Those with no mark come first."""
        return sorted(
            (each for each in self.results if each.attention), key=lambda each: each.has_mark
        )

    @property
    def is_complete(self) -> bool:
        """Whether no mark awaits a person, and each has a row to go in if there is a roster."""
        marked = [each for each in self._own if each.has_mark]
        is_placed = not self.people.roster or all(each.person.line for each in marked)
        return is_placed and not any(each.held for each in marked)

    @cached_property
    def absent(self) -> list[Student]:
        """Nobody can be called absent while there is anonymous work, which may be theirs."""
        strangers = [each for each in self._own if not each.person.line and each.work.slug]
        if any(self.marks.submissions[each.work.slug].identity.is_anonymous for each in strangers):
            return []
        present = {result.person for result in self._own}
        present.update(*(self.people.possible[result.work.slug] for result in strangers))
        return [row for row in self.people.rows if row not in present]

    @cached_property
    def overviews(self) -> list[Overview]:
        return [
            Overview(scheme, marked)
            for scheme in self.run.schemes.values()
            if (
                marked := [each for each in self.results if each.scheme is scheme and each.has_mark]
            )
        ]

    @cached_property
    def similar(self) -> list[tuple[list[Result], str]]:
        """Members of a group are expected to be alike."""
        held = {
            (result.work.slug, result.work.lab): result
            for results in self.marks.by_page.values()
            for result in results
            if result.holder == result.person
        }
        found = []
        for lab, *slugs, why in self.run.similar:
            alike = [held[slug, lab] for slug in slugs if (slug, lab) in held]
            partners = self.marks.cast.groups.get(alike[0].person, ()) if alike else ()
            if any(each.person not in partners for each in alike[1:]):
                found.append((alike, why))
        return found

    @cached_property
    def unused(self) -> list[tuple[str, Work]]:
        """The files that give nobody a mark, each with its student."""
        used = {id(result.work) for result in self.results}
        submissions = self.marks.submissions
        return [
            (submissions[each.slug].student, each)
            for each in self.run.works
            if id(each) not in used
        ]

    def to_json(self) -> str:
        entries: list[Entry] = []
        for student, work in self.unused:
            late = self.marks.submissions[work.slug].late
            entry = file_entry(student, work, self.run.schemes[work.lab], late)
            entries.append(entry | {"state": "unused"} if work.counts else entry)
        entries += map(final_entry, self.results)
        return results_json(
            sorted(entries, key=lambda entry: entry["student"]),
            self.run.unprotected,
            notes=self.notes,
            absent=[row.label for row in self.absent],
            similar=[
                {"students": [each.student for each in group], "why": why}
                for group, why in self.similar
            ],
        )


def _listed(students: list[str]) -> str:
    rest = len(students) - MOST_NAMED
    return ", ".join(students[:MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")

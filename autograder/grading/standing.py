"""The final marks of a class, and all that the instructor should know about them."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from autograder.grading.decisions import Decisions, table_name
from autograder.grading.final_marks import FinalMarks
from autograder.grading.hand_marks import HandMarks
from autograder.grading.overview import Overview
from autograder.grading.parcels import FEEDBACK, FEEDBACK_ZIP, Parcels
from autograder.grading.people import People
from autograder.grading.records import Memory, Run, Work
from autograder.grading.result import Result
from autograder.roster.filling import Filling
from autograder.roster.gradebook import Student
from autograder.roster.marks_column import MarksColumn

MOST_NAMED = 10
LOCKED = (
    "Moodle has locked this grade, and would skip it. Unlock it, download the worksheet again and "
    "regrade, or set the file aside."
)
NO_TIMES = {
    "canvas": "Canvas gives no times, so our deadline changes nothing. Work that Canvas "
    "calls late counts as one day late. To excuse it, give the student an extension of one day, "
    "or move the due date in Canvas and download again.",
    "plain": "A plain file has no time of upload, so no deadline can make it late.",
}


class Standing:
    def __init__(
        self,
        run: Run,
        people: People,
        column: MarksColumn | None,
        decisions: Decisions,
        memory: Memory,
        extra: Mapping[tuple[str, str], float],
        earlier: Run | None = None,
    ) -> None:
        self.run = run
        self.people = people
        self.marks = FinalMarks(run, people, decisions, extra)
        self.results = self.marks.results
        self.memory = {key: dict(memory.get(key, {})) for key in ("code", "given", "formgrader")}
        self.outdated = HandMarks(self.marks, self.memory["code"], earlier).outdated
        self.systems = {each.identity.system for each in run.submissions}
        self.held = [result for result in self.results if result.holds]
        self.awaiting = [result for result in self.results if result.awaiting]
        self.parcels = Parcels(run, people, self.marks)
        self.locked: list[Result] = []  # those whose rows the importer would skip
        self.filling: Filling | None = None
        self.notes = [
            *run.notes,
            *people.notes,
            *self._idle(decisions),
            *self._on_lateness(decisions),
        ]
        if people.roster and column:
            self.filling = Filling(people.roster, column, run.scheme.points)
            self._fill(self.filling)
        self.notes += self._on_what_is_left_out()

    def name_for(self, person: Student) -> str:
        """What the decisions call someone."""
        return self.marks.cast.names.get(person) or self.people.name_for(person)

    @property
    def is_ready(self) -> bool:
        """Whether nothing is held, and the system's importer will take every row."""
        return not self.held and not self.locked

    @property
    def shortfall(self) -> str:
        counts = {"marks held": self.held, "grades locked in Moodle": self.locked}
        return ", ".join(f"{what}: {len(whose)}" for what, whose in counts.items() if whose)

    def _idle(self, decisions: Decisions) -> Iterator[str]:
        answers = (answer for work in self.run.works for answer in work.answers.values())
        made = {group for answer in answers for group in answer.groups}
        for name in [each for each in decisions.mistakes if each not in made]:
            table = table_name("mistakes", name)
            yield f"{table} fits nobody in this class, so it changes nothing."
        for path in sorted(self.marks.set_aside - {work.file for work in self.run.works}):
            table = table_name("files", path)
            yield f"{table} fits no file of the download, so it changes nothing."

    def _on_lateness(self, decisions: Decisions) -> Iterator[str]:
        late = sum(result.days_late > 0 for result in self.results)
        if late and decisions.late_penalty is None and self.run.late_rule == "none":
            yield f"Late: {late}. No late penalty was applied, as none is set."
        if decisions.due:
            yield from (note for system, note in NO_TIMES.items() if system in self.systems)
        if "canvas" in self.systems and any(result.penalty for result in self.results):
            yield (
                "Canvas takes its own late penalty off an imported mark. If the course has a late "
                "policy, remove ours, or late work loses points twice."
            )

    def _on_what_is_left_out(self) -> Iterator[str]:
        if self.people.left_out:
            yield "The work of Canvas's Test Student was left out."
        if aside := [work.file for work in self.run.works if work.file in self.marks.set_aside]:
            yield f"Set aside: {_listed(aside)}."
        if self.awaiting:
            yield (
                f"Students with written answers to mark: {len(self.awaiting)}. Their marks are "
                "held until you have marked them in `wordle-lab review`."
            )
        if self.parcels.unreachable:
            yield (
                f"{FEEDBACK_ZIP} can't reach {_listed(self.parcels.unreachable)}, as the download "
                f"has no notebook or script of theirs. Their pages are in {FEEDBACK}/."
            )
        if self.parcels.withheld:
            yield (
                f"A group shares its file in {FEEDBACK_ZIP}, so that lacks what you wrote for "
                f"{_listed(self.parcels.withheld)} alone. Send them their pages from {FEEDBACK}/."
            )

    def _fill(self, filling: Filling) -> None:
        self.notes += filling.notes
        capped, unsent = [], []
        for result in self.marks.on_the_lab_that_was_set():
            person, mark = result.person, result.final_mark
            if not person.line or (mark is None and result.holds):
                continue
            ours = self.memory["given"].get(person.label, [])
            entered = None if mark is None else self._enter(filling, result, mark, ours)
            if mark is not None and entered is not None and entered < filling.scaled(mark):
                capped.append(result.student)
            remarks = [*result.all_comments, *result.steps[-1:] * bool(result.penalty)]
            comment = filling.enter_comment(person, " ".join(remarks), ours)
            if comment is None and remarks:
                result.attention.append("The worksheet has a comment of its own, which was kept.")
            unsent += [result.student] * bool(result.comments and filling.lacks_comments_column)
            new = [each for each in (entered, comment) if each not in (None, "", *ours)]
            self.memory["given"][person.label] = ours + new
        if capped:
            self.notes.append(
                f"Moodle skips a grade above the maximum, so it was capped at {filling.most:g} for "
                f"{_listed(capped)}. grades.csv has their whole marks."
            )
        if unsent:
            self.notes.append(
                "No column for feedback comments was found in the worksheet, so it lacks those for "
                f'{_listed(unsent)}. Turn on "Feedback comments" in the assignment, and '
                "download it again."
            )
        if others := {result.scheme.id for result in self.results} - {self.run.lab}:
            self.notes.append(
                f"The roster has the marks of the {self.run.scheme.title} lab. "
                f"For the other lab, grade with --lab {min(others)} and another --out."
            )

    def _enter(
        self, filling: Filling, result: Result, mark: float, ours: list[object]
    ) -> float | None:
        if filling.would_skip(result.person, mark):
            self.locked.append(result)
            result.attention.insert(0, LOCKED)
            return None
        entered = filling.enter_mark(result.person, mark, ours)
        if entered is None:
            result.attention.append(
                f'The gradebook has "{filling.present(result.person)}", which we didn\'t give, so '
                f"it was kept. To enter {mark}, empty that cell and grade again."
            )
        return entered

    @property
    def flagged(self) -> list[Result]:
        """Those who stand in the way of the upload come first."""
        blocking = {id(each) for each in self.held + self.locked}
        found = (each for each in self.results if each.attention)
        return sorted(found, key=lambda each: (each.has_mark, id(each) not in blocking))

    @cached_property
    def absent(self) -> list[Student]:
        """Nobody can be called absent while there is anonymous work, which may be theirs."""
        own = [result for result in self.results if result.scheme.id == self.run.lab]
        strangers = [each for each in own if not each.person.line and each.work.slug]
        if any(self.marks.submissions[each.work.slug].identity.is_anonymous for each in strangers):
            return []
        present = {result.person for result in own}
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

    def why_unused(self, work: Work) -> str:
        if work.file in self.marks.set_aside or work.slug in self.people.left_out:
            return "Set aside"
        if work.state == "superseded":
            return "An earlier attempt"
        return "Another file counts" if work.answers else "The student's code imports it"


def _listed(students: list[str]) -> str:
    rest = len(students) - MOST_NAMED
    return ", ".join(students[:MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")

"""Decides whose feedback goes back through their system, and under what name."""

import re
from typing import NamedTuple

from autograder.grading.final_marks import FinalMarks
from autograder.grading.people import People
from autograder.grading.records import Run
from autograder.grading.result import Result
from autograder.intake import Submission, names
from autograder.intake.systems import name_given_by
from autograder.roster.matching import is_named

FEEDBACK, FEEDBACK_ZIP, PAGE = "feedback", "feedback.zip", "feedback.html"
SUFFIXES = (".html", ".htm", ".zip", ".ipynb", ".py", ".txt", ".md", "")  # that we can write


class Parcel(NamedTuple):
    name: str  # in the zip
    results: list[Result]
    is_own_page: bool  # if not, it leaves out what is held, or private to one member of a group


class Parcels:
    """What goes to whom. A held mark goes to nobody."""

    def __init__(self, run: Run, people: People, marks: FinalMarks) -> None:
        self._people = people
        self._marks = marks
        self._systems = {each.identity.system for each in run.submissions}
        self._grouped_by_system = {member for group in people.groups for member in group}
        self.by_page: dict[str, Parcel] = {}
        self.unreachable: list[str] = []  # the students whose feedback their system wouldn't take
        self.withheld: list[str] = []  # those who get only their group's, and so miss something
        for page, results in marks.by_page.items():
            if final := [result for result in results if not result.holds]:
                self._address(page, final, results)

    def _address(self, page: str, final: list[Result], results: list[Result]) -> None:
        result = final[0]
        own = self._marks.cast.submissions.get(result.person, [])
        submission = next((each for each in own if each.identity.system != "plain"), None)
        if result.holder in self._people.teams and result.holder != result.person:
            return  # Moodle hands the group's page to each member, and comments go by worksheet
        name = self._name(result, submission)
        if self._is_shared(result, submission):
            shared = [self._marks.for_whole_group(each) for each in final]
            if [(e.comments, e.total) for e in final] != [(e.comments, e.total) for e in shared]:
                self.withheld.append(result.student)
            final = [each for each in shared if not each.holds]
            if not submission:
                return  # the file goes back under a partner's name
        if not name:
            self.unreachable.append(result.student)
        elif final:
            self.by_page[page] = Parcel(name, final, final == results)

    def _name(self, result: Result, submission: Submission | None) -> str:
        """What the system wants this student's feedback called, or "" if it takes none."""
        roster, person = self._people.roster, result.person
        system = submission.identity.system if submission else ""
        if submission and system == "canvas":  # it shows the file as one of the student's kind
            works = [result.work] * (result.work.slug == submission.slug)
            works += reversed(self._marks.files[submission.slug])
            given = (name_given_by("canvas", work.file) for work in works)
            return next((name for name in given if name and names.suffix(name) in SUFFIXES), "")
        if submission and system == "moodle":
            return _moodle_name(submission.identity.name, submission.identity.system_id)
        if roster and roster.worksheet and person.line:
            return _moodle_name(person.name, person.system_id)
        if submission and system == "brightspace":
            return f"{name_given_by('brightspace', submission.path)}/{PAGE}"
        return "" if self._systems & {"canvas", "moodle", "brightspace"} else f"{result.page}.html"

    def _is_shared(self, result: Result, submission: Submission | None) -> bool:
        """Whether the system may hand one file to the whole group. If in doubt, it does."""
        person = result.person
        if not submission:
            is_grouped = person in self._grouped_by_system and result.holder != person
            return is_grouped and "canvas" in self._systems
        if submission.identity.system not in ("canvas", "brightspace"):
            return False
        if not person.line:
            return person in self._marks.cast.groups
        return person in self._grouped_by_system or not is_named(person, submission.identity)


def _moodle_name(name: str, number: str) -> str:
    """Moodle finds the number by counting underscores."""
    safe = re.sub(r"[_/\\]", " ", name).strip(". ") or "Student"
    return f"{safe}_{number}_assignsubmission_file/{PAGE}"

"""Notices a mark given by hand for an answer that has since changed, or come to earn more."""

from typing import Any

from autograder.grading.final_marks import FinalMarks
from autograder.grading.records import Question, Run
from autograder.grading.result import Result, stamp_of
from autograder.roster.gradebook import Student
from autograder.roster.headings import number_in

ADVICE = "Change that mark, or confirm it in `review`."


class HandMarks:
    """A mark is taken to be for the answer of the last run before the mark appeared.

    `memory` has, for each student and problem: the answer's last stamp, the mark, the stamp that
    the mark was given for, and what was under `confirmed`. It is brought up to date in place.
    """

    def __init__(self, marks: FinalMarks, memory: dict[str, Any], earlier: Run | None) -> None:
        self._marks = marks
        self._memory = memory
        self._earlier = {work.file: work for work in earlier.works} if earlier else {}
        self.outdated: dict[tuple[Student, str, str], str] = {}  # by student, lab and problem: why
        results = [result for page in marks.by_page.values() for result in page]
        for result in results:
            for question in result.scheme.questions:
                if why := self._check(result, question):
                    self.outdated[result.person, result.scheme.id, question.id] = why
        for result in results:
            for key, marker in result.markers.items():
                if why := self.outdated.get((marker, result.scheme.id, key), ""):
                    result.attention.append(why)

    def _check(self, result: Result, question: Question) -> str:
        own = self._marks.decided(result.person)
        mark, confirmed = own.marks.get(question.id), own.confirmed.get(question.id)
        answer = self._marks.work_marked_by(result, question).answers[question.id]
        now = stamp_of(answer)
        # Someone with no row is known by their page, which outlasts a new kind of file.
        keys = [
            f"{who}/{result.scheme.id}/{question.id}" for who in (result.person.label, result.page)
        ]
        before = [self._memory.pop(key) for key in keys if key in self._memory]
        last, last_mark, judged, *last_confirmed = before[0] if before else (now, None, now)
        if mark is None or mark != last_mark:
            judged = last
        if confirmed is True or (confirmed and [confirmed] != last_confirmed):
            judged = now if confirmed is True else confirmed
        code, _, score = judged.partition(":")
        if not score:  # an early run noted only the code
            score = self._earlier.get(result.work.file, result.work).answer(question).score
        self._memory[keys[not result.person.line]] = now, mark, f"{code}:{score}", confirmed
        if mark is None:
            return ""
        if code != now.partition(":")[0]:
            change = f"The answer to {question.heading} has changed"
        elif mark < answer.score and (number_in(str(score)) or 0) < answer.score:
            change = f"The automatic mark for {question.heading} has risen to {answer.score}"
        else:
            return ""
        return f"{change} since it was given {mark:g} by hand. {ADVICE}"

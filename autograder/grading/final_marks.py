"""Applies the instructor's decisions to the automatic marks, and records how each mark arose."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from autograder.grading.decisions import Decisions, ForStudent
from autograder.grading.lateness import Lateness
from autograder.grading.people import People
from autograder.grading.records import Question, Run, Scheme, Work, tidy
from autograder.grading.result import FILE, GROUP, Hold, Result, short_hash, stamp_of
from autograder.grading.validation import require_real_marks, require_real_mistakes
from autograder.intake import Submission
from autograder.intake.attempts import unique_slug
from autograder.roster.gradebook import Student

FEWEST_TRIES = 3  # someone who tried this many problems is struggling,
STRUGGLING_SHARE = 1 / 3  # if they earned less than this share of their points
NO_DECISIONS = ForStudent()
GROUP_WORK = "This looks like group work. Give the groups in the decisions file, or with --groups."

Team = Sequence[Student]


class FinalMarks:
    """`FinalMarks(run, people, decisions).results` has a Result for each person and lab.

    Raises DecisionError if a decision fits nobody, or no problem. `extra` is formgrader's extra
    credit, by username and lab.
    """

    def __init__(
        self,
        run: Run,
        people: People,
        decisions: Decisions,
        extra: Mapping[tuple[str, str], float] | None = None,
    ) -> None:
        self.decisions = decisions
        self.cast = people.cast(decisions)
        require_real_mistakes(decisions, run)
        require_real_marks(decisions, run)
        self.submissions = {each.slug: each for each in run.submissions}
        self.set_aside = {path for path, entry in decisions.files.items() if entry.set_aside}
        self.files: dict[str, list[Work]] = defaultdict(list)  # by slug
        # Partners' files that don't count, but might once they are marked, or have been marked.
        self.others_in_groups: list[Result] = []
        self.extra = extra or {}
        self._run, self._people = run, people
        self._lateness = Lateness(run, people, decisions)
        self._works: dict[tuple[Student, str], list[Work]] = defaultdict(list)
        for work in run.works:
            self.files[work.slug].append(work)
        for work in run.works:
            if work.counts and work.slug not in people.left_out and (kept := self._kept(work)):
                self._works[self.cast.owners[work.slug], work.lab].append(kept)
        found = [
            result
            for person in people.everyone
            for scheme in run.schemes.values()
            if (result := self._result(person, scheme))
        ]
        self._label(found)
        found.sort(key=lambda result: result.student)
        # A comment for someone who sent nothing has a page, but is no mark.
        self.results = [
            each
            for each in found
            if each.person not in people.teams and (each.work.slug or each.has_mark)
        ]
        self.by_page: dict[str, list[Result]] = {}  # with the group folders of Moodle
        for result in found:
            self.by_page.setdefault(result.page, []).append(result)

    def decided(self, person: Student) -> ForStudent:
        return self.cast.decided.get(person, NO_DECISIONS)

    def team_of(self, person: Student, lab: str) -> Team:
        return self.cast.groups.get(person, [person]) if lab == self._run.lab else [person]

    def without_work(self, person: Student) -> Result:
        work = Work.unmarked("", "", self._run.scheme, "Nothing was handed in.")
        result = self._marked(person, person, work)
        result.name = person.label
        return result

    def for_whole_group(self, result: Result) -> Result:
        """What every member may see: nothing that was decided for one of them alone."""
        shared = self._marked(Student(0, "", "", ()), result.holder, result.work)
        shared.name = result.student
        return shared

    def can_decide(self, scheme: Scheme, question: Question) -> bool:
        """Two labs may both have a p1, and a decision is then about the lab that was set."""
        own = self._run.scheme
        return scheme is own or all(each.id != question.id for each in own.questions)

    def speakers(self, holder: Student, work: Work) -> list[Student]:
        """The members whose marks go to the whole group: all who handed in these answers."""
        return [
            member
            for member in self.team_of(holder, work.lab)
            if member != holder and not work.fault
            if any(_codes(own) == _codes(work) for own in self._works.get((member, work.lab), ()))
        ] + [holder]

    def work_marked_by(self, result: Result, question: Question) -> Work:
        """The file that this person's own mark for a problem is about.

        It is the one that counts, unless they sent another that needs a mark for that problem.
        """
        person, work = result.person, result.work
        if person not in self.speakers(result.holder, work):
            for own in self._works.get((person, work.lab), ()):
                if own.fault or own.answer(question).hold(question):
                    return own
        return work

    def on_the_lab_that_was_set(self) -> Iterator[Result]:
        """With those who have a comment, but sent nothing."""
        results = (result for page in self.by_page.values() for result in page)
        return (result for result in results if result.scheme.id == self._run.lab)

    def _is_set_aside(self, person: Student) -> bool:
        own = (self.files[each.slug] for each in self.cast.submissions.get(person, ()))
        return any(work.file in self.set_aside for works in own for work in works)

    def _kept(self, work: Work) -> Work | None:
        """When the file that counts is set aside, the student's next one does."""
        if work.file not in self.set_aside:
            return work
        others = self._other_files(work)
        latest = [each for each in others if each.state != "superseded"]
        return max(latest, key=lambda each: each.total) if latest else next(iter(others), None)

    def _other_files(self, work: Work) -> list[Work]:
        """Those with answers to the same lab. Of earlier attempts, the latest comes first."""
        return [
            each
            for each in self.files.get(work.slug, ())
            if each is not work and each.lab == work.lab and each.file not in self.set_aside
            if not each.fault and not each.is_blank
        ]

    def _result(self, person: Student, scheme: Scheme) -> Result | None:
        team = self.team_of(person, scheme.id)
        works = [(each, work) for each in team for work in self._works.get((each, scheme.id), ())]
        if not works:
            own = self.decided(person)
            has_word = own.marks or own.comment or any(own.comments.values())
            has_word = has_word and not self._is_set_aside(person)
            return self.without_work(person) if scheme.id == self._run.lab and has_word else None
        holder, work = works[0]
        rivals: list[Result] = []
        if len(works) > 1:
            best, others = self._choose(works)
            holder, work = best.holder, best.work
            rivals = [each for each in others if _at_best(each) > best.total]
            self.others_in_groups += [
                each
                for each in others
                if each.person == person and (each.markers or each in rivals)
            ]
        result = self._marked(person, holder, work)
        if holder != person:
            who = holder.name or holder.label
            result.steps.insert(0, f"Group work: the submission of {who} counts.")
        for rival in rivals:
            headings = ", ".join(each.heading for each in rival.undecided)
            why = f"The group's other file, {rival.work.file}, may be better. Mark its {headings}."
            self._hold(result, Hold(why, GROUP, short_hash(str([e.work.file for e in rivals]))))
        if (doubt := self._people.doubts.get(work.slug)) and holder == self._people.owners[
            work.slug
        ]:
            result.holds.append(Hold(doubt))
        own_files = [each for member, each in works if member == person and not each.fault]
        if len({each.total for each in own_files}) > 1:
            files = " and ".join(each.file for each in own_files)
            result.attention.append(f"{files} are the same student's. The best counts.")
        result.attention = [*self._concerns(result, team), *result.attention]
        return result

    def _choose(self, works: list[tuple[Student, Work]]) -> tuple[Result, list[Result]]:
        """The best file, and the partners' other ones. Replacing a mark never changes the file."""
        options = [self._marked(holder, holder, work, only_gaps=True) for holder, work in works]
        best = max(options, key=lambda each: (each.has_mark, each.total))
        speakers = self.speakers(best.holder, best.work)
        return best, [each for each in options if each.holder not in speakers and each.has_mark]

    def _marked(
        self, person: Student, holder: Student, work: Work, only_gaps: bool = False
    ) -> Result:
        """With `only_gaps`, a mark given by hand counts only where there is no automatic one."""
        scheme = self._run.schemes[work.lab]
        scores = {key: answer.score for key, answer in work.answers.items()}
        result = Result(person, holder, scheme, work, scores)
        speakers = self.speakers(holder, work)
        if work.lab == self._run.lab and self.decided(person).comment:
            result.comments[""] = [self.decided(person).comment]
        for question in scheme.questions:
            answer = work.answers[question.id]
            why = "" if work.fault else answer.hold(question)
            if self.can_decide(scheme, question):
                self._decide_for_mistake(result, question)
                self._add_comment(result, question.id, self.decided(person).comments)
                if why or work.fault or not only_gaps:
                    self._decide_by_hand(result, question, speakers)
                self._note_step(result, question)
            if why and question.id not in result.by_hand:
                key = "" if answer.status == "unmarked" else question.id
                self._hold(result, Hold(why, key, stamp_of(answer), question))
        left = [each.heading for each in scheme.questions if each.id not in result.by_hand]
        if work.fault and left and (work.slug or result.by_hand):
            why = work.fault + f" There is no mark yet for {', '.join(left)}." * bool(
                result.by_hand
            )
            self._hold(result, Hold(why, FILE, short_hash(work.file + work.fault)))
        if work.slug:
            self._add_extra_credit(result)
            self._penalise(result)
        return result

    def _decide_for_mistake(self, result: Result, question: Question) -> None:
        """A mark for everyone with a mistake never lowers anyone's partial credit."""
        key, answer = question.id, result.work.answers[question.id]
        decided = list(filter(None, map(self.decisions.mistakes.get, answer.groups)))
        for shared in decided:
            if not any(shared.comment in said for said in result.comments.values()):
                self._add_comment(result, key, {key: shared.comment})
        mark = next((each.marks[key] for each in decided if key in each.marks), -1)
        if mark >= answer.score:
            result.scores[key] = tidy(mark)
            result.by_hand.add(key)

    def _decide_by_hand(self, result: Result, question: Question, speakers: list[Student]) -> None:
        """Later ones win: the group's marks, then the student's own."""
        key, person = question.id, result.person
        is_apart = person not in speakers and key in self.decided(person).marks
        is_apart = is_apart and self.work_marked_by(result, question) is result.work
        for each in [*speakers, *[person] * is_apart]:
            if key in (marks := self.decided(each).marks):
                result.scores[key], result.markers[key] = tidy(marks[key]), each
                result.by_hand.add(key)

    def _add_comment(self, result: Result, key: str, comments: Mapping[str, str]) -> None:
        if comments.get(key):
            result.comments.setdefault(key, []).append(comments[key])

    def _note_step(self, result: Result, question: Question) -> None:
        key, answer = question.id, result.work.answers[question.id]
        if key in result.by_hand:
            is_first = answer.status == "unmarked" or result.work.fault
            before = "" if is_first else f" in place of {answer.score}"
            why = "given by hand" if key in result.markers else "as for everyone with this mistake"
            result.steps.append(f"{question.heading}: {result.scores[key]}{before}, {why}.")

    def _hold(self, result: Result, hold: Hold) -> None:
        """Hold a mark, unless a person has confirmed it as it now is."""
        deciders = [result.person, *self.speakers(result.holder, result.work)]
        confirmed = [self.decided(each).confirmed.get(hold.key) for each in deciders]
        is_about_it = not hold.question or self.can_decide(result.scheme, hold.question)
        if hold.key and is_about_it and (True in confirmed or hold.stamp in confirmed):
            result.lifted.add(hold.key)
        else:
            result.holds.append(hold)

    def _add_extra_credit(self, result: Result) -> None:
        own = self.cast.submissions.get(result.person) or [self.submissions[result.work.slug]]
        if extra := self.extra.get((own[0].identity.username, result.scheme.id)):
            result.extra = tidy(extra)
            result.steps.append(f"Extra credit, given in formgrader: {result.extra}.")

    def _penalise(self, result: Result) -> None:
        team = self.team_of(result.holder, result.work.lab)
        is_set = result.scheme.id == self._run.lab
        extension = max(self.decided(each).extension_days or 0 for each in team) if is_set else 0
        for hold in self._lateness.penalise(result, self._timed(result), team, extension):
            self._hold(result, hold)

    def _timed(self, result: Result) -> Submission:
        """A file that the instructor added is as late as the one that it replaces."""
        own = [self.submissions[result.work.slug], *self.cast.submissions[result.holder]]
        return next((each for each in own if each.identity.system != "plain"), own[0])

    def _concerns(self, result: Result, team: Team) -> Iterator[str]:
        work = result.work
        yield from (hold.why for hold in result.holds if hold.question not in result.awaiting)
        yield from (text for text in work.attention if text != work.fault)
        if self._people.is_sent_for_others(self.submissions[work.slug]) and len(team) == 1:
            yield GROUP_WORK
        yield from self._lateness.concerns(result.holder, team)
        yield from self._better_attempts(result)
        if (
            result.person not in self.speakers(result.holder, work)
            and (result.person, work.lab) in self._works
        ):
            alone = [key for key, marker in result.markers.items() if marker == result.person]
            if alone:
                yield (
                    f"The mark for {', '.join(alone)} is for this student alone, "
                    "as a partner's file counts for the group."
                )
        tried = [
            each
            for each in result.scheme.questions
            if not each.is_manual and work.answers[each.id].is_tried and not work.fault
        ]
        earned, worth = sum(result.scores[each.id] for each in tried), sum(e.points for e in tried)
        if len(tried) >= FEWEST_TRIES and earned < worth * STRUGGLING_SHARE:
            yield f"Struggling: tried {len(tried)} problems, and earned {earned:g} of {worth:g}."

    def _better_attempts(self, result: Result) -> Iterator[str]:
        """Those that are better only for being less late. Grading has flagged the others."""
        work, holder = result.work, result.holder
        for other in self._other_files(work) if result.penalty else ():
            if other.state == "superseded" and other.total <= work.total:
                earlier = self._marked(holder, holder, other).total
                if earlier > self._marked(holder, holder, work).total:
                    yield (
                        f"An earlier attempt, {other.file}, would earn {earlier}, as it is less "
                        "late. To count it, set the later file aside in `review`."
                    )

    def _label(self, results: list[Result]) -> None:
        """Someone who handed nothing in themselves needs a label and a page too."""
        labels = {each.student for each in self._run.submissions}
        pages = {slug.casefold() for slug in self.submissions}
        for result in results:
            person = result.person
            own = self._works.get((person, result.work.lab))
            if own := [result.work] if own and result.holder == person else own:
                result.student, result.page = self.submissions[own[0].slug].student, own[0].slug
                continue
            label = self.cast.names.get(person) or person.name or person.label
            result.student = person.label if label in labels else label
            result.page = unique_slug(result.student, pages)
            labels.add(result.student)
        uses = Counter(row.name.casefold() for row in self._people.rows)
        for result in [*results, *self.others_in_groups]:
            person = result.person
            if not result.page:
                result.student, result.page = (
                    self.submissions[result.work.slug].student,
                    result.work.slug,
                )
            name = person.name if uses[person.name.casefold()] == 1 else person.label
            result.name = (person.line and person.name and name) or result.student


def _at_best(result: Result) -> float:
    """Its total, if all that awaits a person gets full marks."""
    return result.total + sum(each.points - result.scores[each.id] for each in result.undecided)


def _codes(work: Work) -> dict[str, str]:
    return {} if work.fault else {key: answer.code for key, answer in work.answers.items()}

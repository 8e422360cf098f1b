"""Works out whose each submission is, who works with whom, and whom each decision is about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.grading.decisions import DecisionError, Decisions, ForStudent, table_name
from autograder.grading.records import Run
from autograder.intake import Identity, Submission
from autograder.intake.names import personal_words
from autograder.roster.gradebook import Student, is_test_student, read_roster
from autograder.roster.groups import Groups, exported_groups
from autograder.roster.matching import Directory, is_named

ANONYMOUS = (
    "Canvas hid this student's name, so the work can't be matched to the gradebook. "
    "Turn anonymous grading off and download again."
)
SETTLE = "Say whose it is in `review`, or set the file aside."
FEWEST_FOR_A_PATTERN = 3  # files, for a word in most of their names to be nobody's


@dataclass
class Cast:
    """The class once the decisions are known."""

    owners: dict[str, Student]  # by slug
    submissions: dict[Student, list[Submission]] = field(default_factory=dict)
    groups: dict[Student, list[Student]] = field(default_factory=dict)  # each member's, whole
    decided: dict[Student, ForStudent] = field(default_factory=dict)
    names: dict[Student, str] = field(default_factory=dict)  # as the decisions call them


class People:
    """What the download and the roster say. Someone with no row is known by their submission."""

    def __init__(self, run: Run) -> None:
        self.roster = read_roster(run.roster.name, run.roster.content) if run.roster else None
        self.rows = self.roster.students if self.roster else ()
        self.owners: dict[str, Student] = {}  # by slug
        self.doubts: dict[str, str] = {}  # by slug: why its owner is unknown
        self.possible: dict[str, set[Student]] = {}  # by slug: the rows that it could belong to
        self.teams: set[Student] = set()  # the owners of Moodle's group folders: no people
        self.groups: list[list[Student]] = []  # those that a system made
        self.left_out: set[str] = set()  # the slugs of Canvas's Test Student
        self.notes: list[str] = []
        self._submissions = run.submissions
        self._match(run)
        self._labelled = {each.student: self.owners[each.slug] for each in run.submissions}
        self._labelled |= {each.path: self.owners[each.slug] for each in run.submissions}
        owners = [self.owners[each.slug] for each in run.submissions]
        strangers = [owner for owner in owners if not owner.line]
        if not self.roster:
            strangers += [
                Student(0, name, "", ()) for name in run.enrolled if name not in self._labelled
            ]
        self.everyone = list(dict.fromkeys([*self.rows, *strangers]))
        self._directory = Directory(self.everyone, "plain", list(run.schemes))
        if run.groups:
            self._add_exported_groups(run.groups.name, run.groups.content)
            self._directory = Directory(self.everyone, "plain", list(run.schemes))

    def _match(self, run: Run) -> None:
        directory = Directory(
            self.rows, self.roster.system if self.roster else "plain", [*run.schemes]
        )
        others = self._match_group_folders(run.submissions)
        common = _common_words(others, list(run.schemes))
        against: dict[str, list[str]] = {}  # by slug: the words that don't fit its only row
        senders: dict[Student, set[str]] = defaultdict(set)
        for each in others:
            rows = self.possible[each.slug] = directory.rows_for(each.identity)
            title = _chosen_title(each.identity)
            if title and len(rows) == 1:
                against[each.slug] = directory.disagreement(next(iter(rows)), title, common)
            for row in () if against.get(each.slug) else rows:
                senders[row] |= {title.casefold() if "@" in title else each.identity.system_id} - {
                    ""
                }
        for each in others:
            rows, odd = self.possible[each.slug], against.get(each.slug, [])
            only = next(iter(rows)) if len(rows) == 1 else None
            is_sure = only and not odd and len(senders[only]) <= 1
            self.owners[each.slug] = only if only and is_sure else _stranger(each)
            if is_test_student(each.identity.system, each.identity.name) and not rows:
                self.left_out.add(each.slug)
            elif self.roster and not is_sure:
                self.doubts[each.slug] = _doubt(each.identity, rows, odd)

    def _match_group_folders(self, submissions: list[Submission]) -> list[Submission]:
        """A worksheet's group is one only if the download has its folder. Returns the rest."""
        groups = Groups(self.rows if self.roster and self.roster.worksheet else ())
        named = {each.slug: groups.named_by(each.identity) for each in submissions}
        folders = Counter(name for names in named.values() for name in names)
        for each in submissions:
            if names := named[each.slug]:
                members = [row for name in names for row in groups.members[name]]
                team = self.owners[each.slug] = _stranger(each)
                self.possible[each.slug] = set(members)
                if sum(folders[name] for name in names) > 1:
                    self.doubts[each.slug] = (
                        "Several groups have a name like this folder's, so no mark was entered. "
                        "Rename them in Moodle, and download again."
                    )
                else:
                    self.teams.add(team)
                    self.groups.append([*members, team])
        return [each for each in submissions if not named[each.slug]]

    def _add_exported_groups(self, name: str, content: bytes) -> None:
        export = read_roster(name, content)
        # Where the two lists have ids of one kind, a namesake with another id is someone else.
        by_id = {each: self._directory.with_an_id_of(each) for each in export.students}
        has_our_ids = any(by_id.values())
        taken: set[Student] = set()
        for members in exported_groups(export):
            group: dict[Student, None] = {}
            for member in members:
                named = self._directory.with_the_name_of(member)
                found = by_id[member] if has_our_ids and member.all_ids else named
                found = found & named or found
                if not found and not self.roster:
                    self.everyone += (found := {Student(0, member.name, "", member.ids)})
                if len(found) != 1:
                    fit = "several students" if found else "nobody on the roster"
                    self.notes.append(f"{member.label} of {name} fits {fit}, so is in no group.")
                elif found & taken:
                    raise InputError(
                        f"Can't use {name}. {member.label} is in two groups. Choose one."
                    )
                else:
                    group[next(iter(found))] = None
            taken.update(group)
            self.groups.append(list(group))

    def is_sent_for_others(self, submission: Submission) -> bool:
        """Whether Canvas named this file after something other than its student: a group."""
        owner, identity = self.owners[submission.slug], submission.identity
        return identity.system == "canvas" and bool(owner.line) and not is_named(owner, identity)

    def called(self, name: str) -> set[Student]:
        name = name.strip()
        found = self._directory.called(name) | {*filter(None, [self._labelled.get(name)])}
        return found or self._directory.loosely_called(name)

    def name_for(self, person: Student) -> str:
        """What picks out this person in the decisions file: an id, as a namesake may join."""
        choices = [*person.all_ids, person.name] if person.line else [person.system_id, person.name]
        choices += [*person.ids, person.label]
        return next((name for name in choices if self.called(name) == {person}), person.label)

    def cast(self, decisions: Decisions) -> Cast:
        moved = {
            self._only(name, ("students", name)): self._only(entry.same_as, ("students", name))
            for name, entry in decisions.students.items()
            if entry.same_as
        }
        cast = Cast({slug: moved.get(owner, owner) for slug, owner in self.owners.items()})
        for each in self._submissions:
            cast.submissions.setdefault(cast.owners[each.slug], []).append(each)
        for name, entry in decisions.students.items():
            person = self._only(name, ("students", name))
            person = moved.get(person, person)
            if entry == ForStudent(same_as=entry.same_as):
                continue
            if person in cast.decided:
                both = " and ".join(table_name("students", n) for n in (cast.names[person], name))
                raise DecisionError(f"{both} are both about {person.label}. Merge them into one.")
            cast.decided[person], cast.names[person] = entry, name
        chosen = list(self._chosen_groups(decisions, moved, cast))
        taken = {person for group in chosen for person in group}
        given = [[each for each in group if each not in taken] for group in self.groups]
        cast.groups = {each: group for group in given + chosen if len(group) > 1 for each in group}
        return cast

    def _chosen_groups(
        self, decisions: Decisions, moved: dict[Student, Student], cast: Cast
    ) -> Iterator[list[Student]]:
        taken: set[Student] = set()
        for names in decisions.groups:
            named = {moved.get(each := self._only(name, ()), each): name for name in names}
            if twice := taken & named.keys():
                raise DecisionError(f"groups: {named[twice.pop()]} is in two groups. Choose one.")
            taken |= named.keys()
            cast.names = named | cast.names
            yield list(named)

    def _only(self, name: str, table: tuple[str, ...]) -> Student:
        found = self.called(name)
        if len(found) == 1:
            return found.pop()
        place = table_name(*table) if table else "groups"
        if found:
            whom = " and ".join(sorted(person.label for person in found)[:5])
            raise DecisionError(f'{place}: "{name}" fits {whom}. Use an id that only one has.')
        advice = "" if self.roster else " Someone who sent nothing is known only from --roster."
        raise DecisionError(f'{place}: "{name}" fits nobody. Check the spelling.{advice}')


def _stranger(submission: Submission) -> Student:
    identity = submission.identity
    known_as = submission.path if identity.system == "plain" else submission.student
    ids = tuple(filter(None, [known_as, identity.username]))
    return Student(0, identity.name or submission.student, identity.system_id, ids)


def _chosen_title(identity: Identity) -> str:
    """The name of a file or folder, if a person chose it and no system did."""
    return identity.username or identity.name if identity.system in ("plain", "nbgrader") else ""


def _common_words(submissions: list[Submission], lab_ids: list[str]) -> set[str]:
    titles = [*filter(None, (_chosen_title(each.identity) for each in submissions))]
    uses = Counter(word for title in titles for word in set(personal_words(title, lab_ids)))
    least = max(FEWEST_FOR_A_PATTERN, len(titles) // 2 + 1)
    return {word for word, count in uses.items() if count >= least}


def _doubt(identity: Identity, rows: set[Student], odd: list[str]) -> str:
    if identity.is_anonymous:
        return ANONYMOUS
    if not rows:
        hint = " If it is a group's, the worksheet needs its Group column."
        hint *= identity.system == "moodle"
        return f"No row of the roster matches, so no mark was entered. {SETTLE}{hint}"
    whom = " or ".join(row.label for row in sorted(rows, key=lambda row: row.line))
    if odd:
        doubt = f'This could be {whom}, but "{" ".join(odd)}" in its name doesn\'t fit'
    elif len(rows) > 1:
        doubt = f"This could be {whom}"
    else:
        doubt = f"This and another student's work both match {whom}"
    return f"{doubt}, so no mark was entered. {SETTLE}"

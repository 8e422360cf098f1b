"""Finds students by what a download or an instructor calls them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from autograder.intake import Identity
from autograder.intake.names import personal_words
from autograder.roster.gradebook import Student
from autograder.roster.headings import fold

_SHORTEST_CLUE = 3  # the 2 of "lab-2" is nobody's id
_DOMAIN = re.compile(r"@[^\W_]+(?:[.-][^\W_]+)*")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Directory:
    """Every search gives all who fit, so that the caller never has to guess between two."""

    def __init__(self, students: Iterable[Student], system: str, lab_ids: Sequence[str]) -> None:
        self._lab_ids = lab_ids
        self._system = system
        self._students: dict[tuple[str, str], set[Student]] = defaultdict(set)
        for student in students:
            self._add(student, "system id", [student.system_id])
            self._add(student, "id", [known.casefold() for known in student.ids])
            self._add(student, "loose id", map(_loose_id, student.ids))
            self._add(student, "name", _spellings(student.name))
            self._add(student, "label", [student.label])
            self._add(student, "part of name", _words(student.name))

    def called(self, text: str) -> set[Student]:
        """Those with this whole name, id, username or email."""
        by_id = self._find("id", text.casefold()) | self._find("system id", text)
        return by_id | self._find("name", fold(text)) | self._find("label", text)

    def loosely_called(self, text: str) -> set[Student]:
        return self._by_loose_id(text) | self._find("part of name", fold(text))

    def with_an_id_of(self, student: Student) -> set[Student]:
        """Those who share an id with someone from another list."""
        found = (self._find("system id", each) | self._by_id(each) for each in student.all_ids)
        return set[Student]().union(*found)

    def with_the_name_of(self, student: Student) -> set[Student]:
        return self._find("name", fold(student.name))

    def disagreement(self, student: Student, title: str, common: Collection[str]) -> list[str]:
        """The words of a file's name that speak against its being this student's.

        The `common` words, such as the code of the course, are in most of the class's names.
        """
        if student in self._by_id(title) | self._find("name", fold(title)):
            return []
        words = personal_words(_DOMAIN.sub(" ", title), self._lab_ids)
        words = [word for word in words if word not in common]
        known = set(map(fold, re.findall(r"[^\W_]+", " ".join([student.name, *student.ids]))))
        known |= {word[0] for word in _words(student.name) if word}  # initials
        letters = [word for word in words if not re.search(r"\d", word)]
        is_spelling = not student.name or fold("".join(letters)) in _spellings(student.name)
        shapes = {_shape(each) for each in student.ids}  # any other number is a date or a version
        return [
            word
            for word in words
            if fold(word) not in known and student not in self._by_id(word)
            if (not is_spelling if word in letters else _shape(word) in shapes)
        ]

    def rows_for(self, identity: Identity) -> set[Student]:
        """Those whose work this could be."""
        if identity.is_anonymous:
            return set()
        if identity.system == self._system and identity.system in ("canvas", "moodle"):
            rows = self._find("system id", identity.system_id)  # a namesake is someone else
            # In group work, Moodle's number is the group's. Canvas's is still a member's.
            return {row for row in rows if identity.system == "canvas" or is_named(row, identity)}
        if identity.system == self._system == "blackboard":
            return self._by_id(identity.username)
        if identity.system in ("plain", "nbgrader"):
            return self._by_title(identity.username or identity.name)
        named = self._find("name", fold(identity.name))
        if identity.username:
            return self._by_id(identity.username) or named
        # A system's own number may be another student's id here, so the name must not disagree.
        numbered = self._by_id(identity.system_id)
        unopposed = {row for row in numbered if not row.name or not identity.name}
        return (named & numbered) or named or unopposed or self._by_title(identity.name)

    def _add(self, student: Student, kind: str, keys: Iterable[str]) -> None:
        for key in filter(None, keys):
            self._students[kind, key].add(student)

    def _find(self, kind: str, key: str) -> set[Student]:
        return self._students.get((kind, key), set())

    def _by_id(self, text: str) -> set[Student]:
        return self._find("id", text.casefold()) or self._by_loose_id(text)

    def _by_loose_id(self, text: str) -> set[Student]:
        found = self._find("loose id", _loose_id(text))
        return {student for student in found if not _is_another_address(text, student)}

    def _by_title(self, title: str) -> set[Student]:
        """Match a name that a person gave to a file, such as `lab_s017 (1)`."""
        if found := self._by_id(title) or self._find("name", fold(title)):
            return found
        words = personal_words(title, self._lab_ids)
        whole = fold("".join(words))
        if len(whole) < _SHORTEST_CLUE:
            return set()
        if found := self._by_id(whole) | self._find("name", whole):
            return found
        # A name beside an id. Each part that is somebody's must point at the same student.
        ids = [word for word in words if re.search(r"\d", word)]
        named = self._find("name", fold("".join(word for word in words if word not in ids)))
        numbered = {row for word in ids if len(word) >= _SHORTEST_CLUE for row in self._by_id(word)}
        return (named & numbered) or (named | numbered)


def is_named(student: Student, identity: Identity) -> bool:
    """Whether a download's name for someone agrees with their row, as far as either has one."""
    known = _words(" ".join([student.name, *student.ids]))
    is_spelling = fold(identity.name) in _spellings(student.name)
    is_blind = fold(student.name) == fold(identity.name + identity.system_id)
    return not student.name or is_spelling or is_blind or _words(identity.name) <= known


def _is_another_address(text: str, student: Student) -> bool:
    """x@med.uni.edu is not x@uni.edu."""
    own = [domain for known in student.ids for domain in _DOMAIN.findall(known.casefold())]
    given = _DOMAIN.findall(text.casefold())
    return bool(own and given) and not any(f"{given[0]}-".startswith(f"{d}-") for d in own)


def _shape(known: str) -> str:
    return re.sub(r"\d", "0", fold(known))


def _words(name: str) -> set[str]:
    return set(map(fold, re.findall(r"[^\s,]+", name)))


def _loose_id(text: str) -> str:
    """An id without an email's domain, punctuation, or the zeros that spreadsheets drop."""
    return fold(text.partition("@")[0]).lstrip("0")


def _spellings(name: str) -> set[str]:
    """A name starting from each of its words, with accents dropped in each usual way."""
    words = re.findall(r"[^\s,]+", name.lower())
    orders = ["".join(words[start:] + words[:start]) for start in range(len(words))]
    spellings = {fold(order.translate(table)) for order in orders for table in ({}, _UMLAUTS)}
    # Canvas leaves accented letters out of file names altogether.
    stripped = {fold(order.encode("ascii", "ignore").decode()) for order in orders}
    return spellings | {key for key in stripped if len(key) > len(fold(name)) / 2}

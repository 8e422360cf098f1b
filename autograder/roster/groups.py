"""The groups that a system has made: Moodle's, for a group download, and those of `--groups`."""

from collections import defaultdict
from collections.abc import Iterable

from autograder.errors import InputError
from autograder.intake import Identity
from autograder.roster.gradebook import Roster, Student
from autograder.roster.headings import fold

_NO_GROUP = ("", "na", "none", "nogroup", "defaultgroup")
_MOODLES_NO_GROUP = "0"  # the number of the folder that everyone without a group shares


class Groups:
    """The members of each group that a table's group column names."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.members: dict[str, list[Student]] = defaultdict(list)
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for student in students:
            if fold(student.group) not in _NO_GROUP:
                self.members[_key(student.group)].append(student)
                self._spellings[fold(student.group)].add(_key(student.group))

    def named_by(self, folder: Identity) -> set[str]:
        """The groups whose folder this could be. Moodle leaves some signs out of its name."""
        if folder.system != "moodle" or folder.system_id == _MOODLES_NO_GROUP:
            return set()
        alike = self._spellings.get(fold(folder.name), set())
        return alike & {_key(folder.name)} or alike


def exported_groups(export: Roster) -> list[list[Student]]:
    groups = list(Groups(export.students).members.values())
    if not groups:
        raise InputError("The file given with --groups has no group_name column with names.")
    return groups


def _key(name: str) -> str:
    return " ".join(name.casefold().split())

"""Finding the header, the students and the system in a roster."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from autograder.errors import InputError
from autograder.intake.limits import MEGABYTE
from autograder.intake.records import System
from autograder.roster.headings import Role, column_called, fold, number_in, role_of
from autograder.roster.moodle import Worksheet, find_worksheet, participant_id
from autograder.roster.table import Row, Table, readings

MAX_ROSTER_BYTES = 20 * MEGABYTE
_HEADER_REACH = 30  # rows that a title may take up
_TEST_STUDENT = {"teststudent", "studenttest"}
_MAXIMUM_ROWS = {"pointspossible", "maxpoints", "maximum", "outof"}
_SUMMARY_ROWS = {"total", "totals", "average", "mean", "median"}


@dataclass(frozen=True)
class Student:
    line: int  # where their row starts in the file; 0 for someone who is on no roster
    name: str
    system_id: str  # the number that Canvas or Moodle puts in file names
    ids: tuple[str, ...]  # ids, usernames and email addresses
    section: str = ""
    group: str = ""

    @cached_property
    def label(self) -> str:
        known_as = self.ids[0] if self.ids else self.system_id
        if not known_as or self.name.endswith(f" {known_as}"):  # such as "Participant 12"
            return self.name
        return f"{self.name} ({known_as})" if self.name else known_as

    @property
    def all_ids(self) -> list[str]:
        return [known for known in (self.system_id, *self.ids) if known]


@dataclass(frozen=True)
class Roster:
    table: Table
    header: Row
    system: System
    students: tuple[Student, ...]
    maximum_row: Row | None  # such as Canvas's "Points Possible"
    worksheet: Worksheet | None  # if it is Moodle's

    @cached_property
    def rows(self) -> dict[Student, Row]:
        by_line = {row.line: row for row in self.table.rows}
        return {student: by_line[student.line] for student in self.students}


def read_roster(name: str, content: bytes) -> Roster:
    try:
        return _parse(content)
    except InputError as error:
        raise InputError(f"Can't use {name}. {error}") from error


def _parse(content: bytes) -> Roster:
    if len(content) > MAX_ROSTER_BYTES:
        limit = MAX_ROSTER_BYTES // MEGABYTE
        raise InputError(f"It is larger than the limit of {limit} MB. Export fewer columns.")
    table, header = _find_header(content)
    rows = [row for row in _below(table, header) if row.cells != header.cells]
    for row in rows:
        _require_well_formed(row, header)
    worksheet = find_worksheet(header, rows)
    system = "moodle" if worksheet else _system(header)
    roles = [role_of(heading) for heading in header.cells]
    if worksheet and not {"name", "first", "last"} & {*roles}:
        roles[_name_column(worksheet, roles, rows)] = "name"
    maximum_row = _maximum_row(header, rows, system)
    section = column_called(header.cells, "(lab)?(sections?|groups?)|class")
    group = worksheet.group if worksheet else column_called(header.cells, "groupname|team(name)?")
    students = [
        Student(
            row.line,
            _name(row, roles),
            _system_id(row, header, system, worksheet),
            _ids(row, roles),
            row[section],
            row[group],
        )
        for row in rows
        if row is not maximum_row
    ]
    real = tuple(student for student in students if _is_real(student, system))
    if not real:
        raise InputError("It lists no students. Export it again with the class in it.")
    return Roster(table, header, system, real, maximum_row, worksheet)


def _name_column(worksheet: Worksheet, roles: list[Role | None], rows: list[Row]) -> int:
    """Names come second in every language. Blind marking has none, so the numbers must do."""
    is_varied = len({row[1].split(" - ")[0] for row in rows}) > len(rows) / 2
    is_taken = roles[1] or 1 in (worksheet.status, worksheet.group, worksheet.grade)
    return 1 if is_varied and not is_taken else worksheet.participant


def _find_header(content: bytes) -> tuple[Table, Row]:
    """The row, under any separator, that names the most columns about students."""
    candidates = [
        (table, row)
        for table in readings(content)
        for row in [row for row in table.rows if any(row.written)][:_HEADER_REACH]
    ]
    scores = [_header_score(table, row) for table, row in candidates]
    if not scores or not max(scores)[0]:
        raise InputError(
            "No row of headings says who the students are. "
            "Add one with a column called ID, Username, Email or Name."
        )
    return candidates[scores.index(max(scores))]


def _header_score(table: Table, row: Row) -> tuple[int, bool]:
    known = sum(role_of(heading) is not None for heading in row.cells)
    if not known and len(row.written) < 4:
        return 0, False
    sample = _below(table, row, _HEADER_REACH)
    is_moodle = find_worksheet(row, sample) is not None
    return known + is_moodle, not any(_overflows(below, row) for below in sample)


def _below(table: Table, header: Row, most: int | None = None) -> list[Row]:
    rows = (row for row in table.rows if row.line > header.line and any(map(fold, row.cells)))
    return list(islice(rows, most))


def _overflows(row: Row, header: Row) -> bool:
    return any(row.cells[len(header.written) :])


def _require_well_formed(row: Row, header: Row) -> None:
    if any(cell.lstrip().startswith('"') and cell.count('"') % 2 for cell in row.written):
        raise InputError(f"Line {row.line} opens a quotation mark and never closes it. Mend it.")
    if _overflows(row, header):
        raise InputError(
            f"Line {row.line} has more cells than there are headings. "
            "Give each column a heading, and put quotation marks round a name with a comma."
        )


def _system(header: Row) -> System:
    headings = {fold(heading) for heading in header.cells}
    if headings & {"endoflineindicator", "orgdefinedid"}:
        return "brightspace"
    if any(re.search(r"\] *\|\d+$", heading) for heading in header.cells):
        return "blackboard"
    has_names = "student" in headings or header.cells[:2] == ["LastName", "FirstName"]
    if has_names and "id" in headings and headings & {"section", "sisuserid", "sisloginid"}:
        return "canvas"
    return "plain"


def _maximum_row(header: Row, rows: list[Row], system: System) -> Row | None:
    labelled = (row for row in rows if _MAXIMUM_ROWS & {*map(fold, row.cells)})
    if system != "canvas":
        return next(labelled, None)
    # Canvas may translate the label, but no other row has numbers and no id.
    unowned = (row for row in rows[:3] if not _system_id(row, header, system, None))
    numbered = (row for row in unowned if any(map(number_in, row.cells)))
    return next(labelled, None) or next(numbered, None)


def _system_id(row: Row, header: Row, system: System, worksheet: Worksheet | None) -> str:
    if worksheet:
        return participant_id(row[worksheet.participant])
    if system == "canvas":
        return _bare_id(row[[fold(heading) for heading in header.cells].index("id")])
    return ""


def _values(row: Row, roles: list[Role | None], role: Role) -> list[str]:
    return [row[column] for column, its in enumerate(roles) if its == role and row[column]]


def _name(row: Row, roles: list[Role | None]) -> str:
    first, last, whole = (_values(row, roles, role)[:1] for role in ("first", "last", "name"))
    # Beside a first name, a column called "Name" or "Nom" may hold only the family name.
    is_partial = first and whole and fold(first[0]) not in fold(whole[0])
    return " ".join(first + (last or whole) if is_partial or not whole else whole)


def _ids(row: Row, roles: list[Role | None]) -> tuple[str, ...]:
    emails = _values(row, roles, "email") or [c for c in row.cells if re.fullmatch(r"\S+@\S+", c)]
    return tuple(filter(None, map(_bare_id, _values(row, roles, "id") + emails)))


def _bare_id(text: str) -> str:
    """An id without Brightspace's `#`, or what spreadsheets add to numbers."""
    text = text.lstrip("#'=").strip('"')
    return re.sub(r"[.,]0$", "", text) if number_in(text) is not None else text


def is_test_student(system: System, name: str) -> bool:
    """Canvas makes one for a teacher who tries the course as a student."""
    return system == "canvas" and fold(name) in _TEST_STUDENT


def _is_real(student: Student, system: System) -> bool:
    if system in ("canvas", "moodle") and not student.system_id:
        return False
    if is_test_student(system, student.name):
        return False
    return bool(student.label) and fold(student.label) not in _SUMMARY_ROWS

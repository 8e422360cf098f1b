"""What was handed in, and by whom."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

System = Literal["plain", "nbgrader", "canvas", "moodle", "blackboard", "brightspace"]


@dataclass(frozen=True)
class Identity:
    """All that the download says about a student. What it doesn't say is ""."""

    system: System
    system_id: str = ""
    username: str = ""
    name: str = ""  # in a plain folder, the name of their file or folder

    @property
    def is_anonymous(self) -> bool:
        return self.system == "canvas" and not self.name


@dataclass(frozen=True)
class SubmittedFile:
    path: str  # from the top of the download, with "/" between folders and zips
    name: str  # as the student called it
    folder: str  # within the upload: "", or a path that ends in "/"
    attempt: int  # 1 is the earliest
    # Fetches the bytes anew, or raises InputError with the cause.
    read: Callable[[], bytes] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Submission:
    student: str  # a label that no other student has
    slug: str  # safe as a file name, and unique among submissions
    identity: Identity
    path: str  # of the file, folder or zip that was handed in last
    files: tuple[SubmittedFile, ...]  # the attempt that counts, likeliest first; never empty
    superseded: tuple[SubmittedFile, ...]
    late: bool
    timestamp: datetime | None
    assignment: str | None  # in an nbgrader course
    notes: tuple[str, ...]
    due: datetime | None = None  # what an nbgrader course expects of this student
    extension: bool = False  # whether that is later than the assignment's due date
    earlier_times: dict[str, datetime] = field(default_factory=dict)  # of superseded files, by path


@dataclass(frozen=True)
class Intake:
    submissions: tuple[Submission, ...]
    course: Path | None  # the nbgrader course, if it is a folder on disk
    notes: tuple[str, ...]

"""How much we agree to read. Each limit is far above what a real class needs."""

from dataclasses import dataclass

from autograder.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_INNER_ZIP_BYTES = 100 * MEGABYTE  # a zip inside a zip is opened in memory
MAX_CLASS_ENTRIES = 100_000  # files and folders
MAX_CLASS_BYTES = 10_000 * MEGABYTE  # unpacked
MAX_STUDENT_ENTRIES = 2_000
MAX_STUDENT_BYTES = 500 * MEGABYTE
MAX_ZIP_DEPTH = 4
MAX_FOLDER_DEPTH = 32
MAX_CELLS = 5_000
MAX_CODE_CHARACTERS = 1_000_000  # parsing takes a few hundred times the text's size
MAX_JSON_PARTS = 1_000_000  # lists and dictionaries, each of which costs far more than its text


def require_small(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Clear the notebook's outputs, save it, and use that copy by itself."
        )


@dataclass
class Allowance:
    """What a class, or one upload in it, may still hold."""

    max_entries: int
    max_bytes: int
    entries: int = 0
    size: int = 0

    def spend(self, name: str, entries: int, size: int = 0) -> None:
        self.entries += entries
        self.size += size
        if self.entries > self.max_entries:
            raise too_much(name, f"{self.max_entries:,} files and folders")
        if self.size > self.max_bytes:
            raise too_much(name, f"{self.max_bytes // MEGABYTE:,} MB unpacked")


def class_allowance() -> Allowance:
    return Allowance(MAX_CLASS_ENTRIES, MAX_CLASS_BYTES)


def student_allowance() -> Allowance:
    return Allowance(MAX_STUDENT_ENTRIES, MAX_STUDENT_BYTES)


def too_much(name: str, limit: str) -> InputError:
    return InputError(
        f"{name} goes past the limit of {limit}. Put just the notebooks in a folder and grade that."
    )

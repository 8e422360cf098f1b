"""How much we agree to read. Each limit is far above what a real class needs."""

from wordle_panel.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 50 * MEGABYTE  # one submitted file, or one zip inside another
MAX_UNPACKED_BYTES = 10_000 * MEGABYTE  # everything inside zips, added up
MAX_ENTRIES = 100_000  # files and folders in all
MAX_STUDENT_ENTRIES = 2_000  # files and folders in one student's zip
MAX_STUDENT_BYTES = 500 * MEGABYTE  # one student's zip, unpacked
MAX_ZIP_DEPTH = 4
MAX_FOLDER_DEPTH = 32
MAX_CELLS = 5_000


def require_small(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Clear the notebook's outputs, save it, and use that copy by itself."
        )

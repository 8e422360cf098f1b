"""The rules by which Canvas and Moodle import a gradebook, as read from their source.

Canvas's are in lib/gradebook_importer.rb, and Moodle's in mod/assign/feedback/offline/. Each
function fails on a file that the system would refuse, or of which it would skip a row.
"""

import csv
import io
import re

NAME_COLUMNS = (["Student", "ID"], ["LastName", "FirstName", "ID"])
SIS_COLUMNS = r"(SIS Login ID,|SIS User ID,SIS Login ID,(Integration ID,)?(Root Account,)?)?"


def _rows(name, content, separators):
    assert name.endswith(".csv")
    text = content.decode("utf-8-sig")
    separator = max(separators, key=text.splitlines()[0].count)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def canvas_import(name, content, enrolled, stored=None):
    """The changes that Canvas would offer, by student and column. A blank erases a mark."""
    header, *rows = _rows(name, content, ",;")
    [names] = [each for each in NAME_COLUMNS if header[: len(each)] == each]
    first = header.index("Section") + 1
    assert re.fullmatch(f"{SIS_COLUMNS}Section", ",".join(header[len(names) : first]))
    changes = {}
    for row in rows:
        is_policy = all(re.fullmatch(r"\s*(Muted|Manual Posting.*)?\s*", cell) for cell in row)
        if is_policy or "Points Possible" in row[0]:
            continue
        student = row[len(names) - 1]
        assert student in enrolled
        for column, cell in zip(header[first:], row[first:], strict=True):
            if cell != (stored or {}).get((student, column), ""):
                changes[student, column] = cell.replace(",", ".")
    return changes


def moodle_import(name, content, maximum):
    """The grade and the comment that Moodle would store, by participant."""
    header, *rows = _rows(name, content, ",")
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
    stored = {}
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        grade = float(row["Grade"]) if row["Grade"] else None
        if grade is not None:
            assert 0 <= grade <= maximum
            assert row.get("Grade can be changed") != "No"
        number = row["Identifier"].removeprefix("Participant ")
        stored[number] = grade, row.get("Feedback comments", "")
    return stored

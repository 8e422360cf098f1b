"""Putting each student's uploads together, and saying which of them count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from autograder.intake import limits, names
from autograder.intake.records import Submission, SubmittedFile
from autograder.intake.systems import Upload
from autograder.intake.tree import Node, Tree

_LONGEST_SLUG = 50
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def gather(uploads: Iterable[Upload], tree: Tree, lab_ids: Sequence[str]) -> tuple[Submission, ...]:
    groups: dict[tuple[tuple[str, ...], str | None], list[Upload]] = defaultdict(list)
    contents: dict[str, list[Node]] = {}
    allowance = limits.class_allowance()
    for upload in _with_added_files(list(uploads), lab_ids):
        groups[upload.owner, upload.assignment].append(upload)
        files = contents[upload.node.path] = tree.files(upload.node)
        if upload.node.is_container:  # plain files were counted with the folder that holds them
            allowance.spend("It", len(files), sum(file.size for file in files))
    labels = _labels({owner: group[0] for (owner, _), group in groups.items()})
    slugs: set[str] = set()
    submissions = []
    for (owner, assignment), group in groups.items():
        slug = unique_slug(labels[owner], slugs, None if assignment == lab_ids[0] else assignment)
        submissions.append(_submission(labels[owner], slug, group, contents, tree, lab_ids))
    return tuple(sorted(submissions, key=lambda submission: submission.student))


def _with_added_files(uploads: list[Upload], lab_ids: Sequence[str]) -> list[Upload]:
    """A file put into a download by hand joins the last attempt of whoever it is named after."""

    def key(name: str) -> str:
        return "".join(names.personal_words(name, lab_ids))

    last: dict[str, dict[tuple[str, ...], Upload]] = defaultdict(dict)  # by name, then by owner
    downloaded = [each for each in uploads if each.identity.system not in ("plain", "nbgrader")]
    for upload in sorted(downloaded, key=lambda each: (not each.is_receipt, str(each.time))):
        identity = upload.identity
        for name in filter(None, map(key, (identity.name, identity.username, identity.system_id))):
            last[name][upload.owner] = upload

    kept, added = [], []
    for upload in uploads:
        owners = list(last[key(upload.identity.name)].values())
        if upload.identity.system == "plain" and len(owners) == 1:
            added.append(replace(owners[0], node=upload.node, file_name="", is_receipt=False))
        else:
            kept.append(upload)
    return kept + added


def _submission(
    label: str,
    slug: str,
    uploads: list[Upload],
    contents: dict[str, list[Node]],
    tree: Tree,
    lab_ids: Sequence[str],
) -> Submission:
    attempts, notes = _attempts(uploads)
    lab = uploads[0].assignment or lab_ids[0]
    files = []
    for number, attempt in enumerate(attempts, 1):
        found = [
            SubmittedFile(node.path, *_own_place(node, upload), number, partial(tree.read, node))
            for upload in sorted(attempt, key=lambda upload: -upload.number)
            for node in contents[upload.node.path]
        ]
        files.append(sorted(found, key=lambda file: names.unlikeliness(file.name, lab, lab_ids)))
    latest = attempts[-1]
    return Submission(
        student=label,
        slug=slug,
        identity=latest[0].identity,
        path=latest[0].node.path,
        files=tuple(files[-1]),
        superseded=tuple(file for attempt in files[:-1] for file in attempt),
        late=any(upload.late for upload in latest),
        timestamp=latest[0].time,
        assignment=latest[0].assignment,
        notes=(*notes, *(upload.note for upload in latest if upload.note)),
        earlier_times={
            file.path: attempt[0].time
            for attempt, own in zip(attempts[:-1], files, strict=False)
            for file in own
            if attempt[0].time
        },
    )


def _attempts(uploads: list[Upload]) -> tuple[list[list[Upload]], list[str]]:
    """The uploads of each attempt, earliest first, and what had to be assumed."""
    real = [upload for upload in uploads if not upload.is_receipt] or uploads
    notes = []
    dated = all(upload.time for upload in real)
    if not dated and len(real) > 1 and real[0].identity.system in ("blackboard", "brightspace"):
        notes.append("The dates of the uploads can't be read, so they were taken as one attempt.")
    attempts: dict[datetime, list[Upload]] = defaultdict(list)
    for upload in real:
        attempts[(dated and upload.time) or datetime.min].append(upload)
    last = max(attempts)
    if dated and any(upload.time and upload.time > last for upload in uploads):
        notes.append("The latest attempt has no file, so the last one with a file counts.")
    return [attempts[order] for order in sorted(attempts)], notes


def _own_place(node: Node, upload: Upload) -> tuple[str, str]:
    """The name that the student gave a file, and the folder that they had it in."""
    if node is upload.node:
        return upload.file_name or node.name, ""
    folder, slash, _ = node.path.removeprefix(f"{upload.node.path}/").rpartition("/")
    return node.name, folder + slash


def _labels(owners: dict[tuple[str, ...], Upload]) -> dict[tuple[str, ...], str]:
    """Each student's name, with their id or folder added where two would look the same."""
    plain = {
        owner: upload.identity.username or upload.identity.name or upload.identity.system_id
        for owner, upload in owners.items()
    }
    uses = Counter(plain.values())
    taken = {label for label in plain.values() if uses[label] == 1}
    labels = {}
    for owner, label in plain.items():
        if uses[label] > 1:
            upload = owners[owner]
            label = f"{label} ({upload.identity.system_id or upload.node.path})"
            while label in taken:
                label += "+"
            taken.add(label)
        labels[owner] = label
    return labels


def unique_slug(label: str, taken: set[str], ending: str | None = None) -> str:
    """A safe file name, numbered if it is in use. Case doesn't count, as on Windows and macOS."""
    slug = re.sub(r"[^\w-]+", "_", label).strip("_-")[:_LONGEST_SLUG] or "student"
    if ending:
        slug += f"-{ending}"
    elif _RESERVED_ON_WINDOWS.fullmatch(slug):
        slug += "_"
    candidate, number = slug, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{slug}-{number}"
    taken.add(candidate.casefold())
    return candidate

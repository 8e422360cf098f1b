"""Walking a download down to the level at which each thing belongs to one student."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.intake import limits, names
from autograder.intake.archives import Location
from autograder.intake.attempts import gather
from autograder.intake.records import Identity, Intake, Submission, SubmittedFile
from autograder.intake.systems import Upload, is_system_name, recognise, small_text
from autograder.intake.tree import Node, Tree, readable_name

MOST_DRAFTS = 5  # beside students' folders, one with more names inside is a section
_ZONE_NAME = re.compile(r"(\S+ \S+) ([A-Za-z]{2,6})")


def find_submissions(path: Path, lab_ids: Sequence[str], exclude: Iterable[Path] = ()) -> Intake:
    """List what a folder, zip, course or single file holds, leaving out the `exclude` paths."""
    root = _root(path)
    finder = _Finder(Tree(exclude), lab_ids)
    try:
        submissions = gather(finder.uploads(root), finder.tree, lab_ids)
    except InputError as error:
        raise InputError(f"Can't grade {readable_name(str(path))}. {error}") from error
    if not submissions:
        raise InputError(
            f"There are no submissions in {readable_name(str(path))}. "
            "Give the folder or zip that holds the notebooks, or a course with some in submitted/."
        )
    return Intake(submissions, finder.course, tuple(finder.notes))


def one_submission(path: Path, lab_ids: Sequence[str]) -> Submission:
    """A file or a folder that is known to be a single student's."""
    root = _root(path)
    root.path = root.name
    return gather([_plain(root, "")], Tree(exclude=()), lab_ids)[0]


def files_beside(path: Path) -> list[SubmittedFile]:
    """The other files in a file's folder, and in the folders directly within it."""
    tree = Tree(exclude=[path])
    nodes = tree.peek(_root(path.absolute().parent))
    nodes += [inner for node in nodes if node.is_folder for inner in tree.peek(node)]
    return [
        SubmittedFile(
            each.path, each.name, each.path.removesuffix(each.name), 1, partial(tree.read, each)
        )
        for each in nodes
        if not each.is_folder
    ]


def _root(path: Path) -> Node:
    try:
        mode = path.stat().st_mode
    except OSError as error:
        raise InputError.from_os_error(error) from error
    return Node(readable_name(path.absolute().name), "", Location(path.resolve()), mode)


class _Finder:
    def __init__(self, tree: Tree, lab_ids: Sequence[str]) -> None:
        self._lab_ids = lab_ids
        self.tree = tree
        self.course: Path | None = None
        self.notes: list[str] = []
        self._allowance = limits.class_allowance()

    def uploads(self, root: Node) -> Iterator[Upload]:
        if root.is_container:
            return self._in_class(root)
        root.path = root.name
        return iter(recognise([root], self.tree, self._lab_ids) or [_plain(root, "")])

    def _open(self, folder: Node) -> list[Node]:
        children = self.tree.children(folder)
        self._allowance.spend("It", len(children), sum(child.size for child in children))
        return children

    def _in_class(self, folder: Node) -> Iterator[Upload]:
        if self._is_course(folder):
            yield from self._in_course(folder)
            return
        if self._is_submitted(folder):
            yield from self._in_submitted(folder)
            return
        children = self._open(folder)
        uploads = recognise(children, self.tree, self._lab_ids)
        yield from uploads
        taken = {upload.node.path for upload in uploads}
        has_index = any(upload.identity.system == "brightspace" for upload in uploads)
        is_alone = sum(map(_may_hold_code, children)) == 1
        among_students = any(map(self._is_one_students, children))
        for child in children:
            if child.path in taken or (has_index and child.name == "index.html"):
                continue
            if not self._holds_class(child, is_alone, among_students):
                yield _plain(child, folder.path)
                continue
            if not is_alone:
                self.notes.append(f"{child.path} was read as holding several students' work.")
            yield from self._in_class(child)

    def _holds_class(self, node: Node, is_alone: bool, among_students: bool = False) -> bool:
        """Whether this is an outer folder or a section, and not one student's own folder."""
        if self._is_download(node):
            return True
        children = self.tree.peek(node)
        work = [child for child in children if self._holds_code(child)]
        if not work and is_alone and len(children) > 1:
            work = children
        personal = [child for child in work if self._is_personal(child)]
        owners = {self._personal_words(child) - self._personal_words(node) for child in personal}
        owners.discard(frozenset())
        nameless = len(work) - len(personal)
        if not is_alone and self._is_personal(node):
            # Among other folders it is probably a student's, so the signs must be strong.
            fewest = MOST_DRAFTS if among_students else 1
            return len(owners) > 2 * nameless + fewest and _are_alike(personal)
        if len(owners) > min(nameless, 1) or (is_alone and nameless > len(self._lab_ids) + 2):
            return True
        return len(work) == 1 and self._holds_class(work[0], is_alone)

    def _is_one_students(self, node: Node) -> bool:
        """Whether this folder is named after somebody, and its work after nobody else."""
        if not node.is_folder or not self._is_personal(node):
            return False
        work = [child for child in self.tree.peek(node) if self._holds_code(child)]
        own = self._personal_words(node)
        return bool(work) and all(self._personal_words(child) <= own for child in work)

    def _is_personal(self, node: Node) -> bool:
        return names.is_personal(_title(node), self._lab_ids)

    def _personal_words(self, node: Node) -> frozenset[str]:
        return frozenset(names.personal_words(_title(node), self._lab_ids))

    def _is_download(self, node: Node) -> bool:
        """Whether a system laid this out, perhaps inside outer folders."""
        if self._is_course(node) or self._is_submitted(node):
            return True
        children = self.tree.peek(node)
        work = [child for child in children if _may_hold_code(child)] or children
        if sum(is_system_name(child.name, self._lab_ids) for child in work) > len(work) / 2:
            return True
        return len(children) == 1 and self._is_download(children[0])

    def _holds_code(self, node: Node) -> bool:
        if node.is_folder:
            return any(map(self._holds_code, self.tree.peek(node)))
        return _may_hold_code(node)

    def _is_course(self, folder: Node) -> bool:
        children = {child.name: child for child in self.tree.peek(folder)}
        if "nbgrader_config.py" in children and children.keys() & {"source", "submitted"}:
            return True
        return "submitted" in children and self._is_submitted(children["submitted"])

    def _is_submitted(self, folder: Node) -> bool:
        return folder.name == "submitted" and any(
            assignment.is_folder and assignment.name in self._lab_ids
            for student in self.tree.peek(folder)
            for assignment in self.tree.peek(student)
        )

    def _in_course(self, course: Node) -> Iterator[Upload]:
        if course.is_folder and not course.location.members:
            self.course = course.location.path
        for child in self._open(course):
            if child.name == "submitted":
                yield from self._in_submitted(child)

    def _in_submitted(self, submitted: Node) -> Iterator[Upload]:
        others = set()
        for student in self._open(submitted):
            identity = Identity("nbgrader", username=_title(student))
            for node in self.tree.peek(student) if student.is_folder else [student]:
                if not node.is_folder:
                    yield Upload(node, ("nbgrader", student.path), identity)
                elif node.name in self._lab_ids:
                    yield self._assignment(node, ("nbgrader", student.path), identity)
                else:
                    others.add(node.name)
            if student.is_folder and not self.tree.peek(student):
                yield Upload(student, ("nbgrader", student.path), identity)
        if others:
            self.notes.append(f"Other assignments were left alone: {', '.join(sorted(others))}.")

    def _assignment(self, folder: Node, owner: tuple[str, str], identity: Identity) -> Upload:
        self.tree.peek(folder)
        stamp = (folder.inside or {}).pop("timestamp.txt", None)
        time, note = _read_timestamp(small_text(stamp, self.tree)) if stamp else (None, "")
        return Upload(folder, owner, identity, time=time, assignment=folder.name, note=note)


def _title(node: Node) -> str:
    return node.name if node.is_folder else names.stem(node.name)


def _may_hold_code(node: Node) -> bool:
    return node.is_container or names.suffix(node.name) in names.CODE_SUFFIXES


def _are_alike(nodes: list[Node]) -> bool:
    """A notebook beside a script is one student's work. Two notebooks may be two students'."""
    kinds = {"" if node.is_folder else names.suffix(node.name) for node in nodes}
    return len(kinds) < len(nodes)


def _plain(node: Node, folder: str) -> Upload:
    title = _title(node)
    return Upload(node, ("plain", title, folder), Identity("plain", name=title))


def _read_timestamp(text: str) -> tuple[datetime | None, str]:
    """The time, and what was assumed. nbgrader writes `2024-09-24 21:26:00.123456 UTC`."""
    text = re.sub(r"\s*(UTC|GMT|Z)$", "+00:00", text.strip())
    with suppress(ValueError, OverflowError):
        if not (named := _ZONE_NAME.fullmatch(text)):
            time = datetime.fromisoformat(re.sub(r" (?=[+-])", "", text))
            return time if time.tzinfo else time.replace(tzinfo=timezone.utc), ""
        from nbgrader.utils import parse_utc  # slow to import, and most courses keep to UTC

        time = parse_utc(text)
        note = f"As in nbgrader, the zone {named[2]} of timestamp.txt was taken to be UTC."
        return time.replace(tzinfo=timezone.utc), note * (time == parse_utc(named[1]))
    return None, "timestamp.txt holds no date that can be read."

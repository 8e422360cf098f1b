"""The instructor's decisions file: reads it strictly, and edits it without losing a comment."""

import threading
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError

from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.intake.limits import MEGABYTE
from autograder.intake.text import decode

DECISIONS = "decisions.toml"
FORMAT = 1
MAX_BYTES = 10 * MEGABYTE
MOST_DAYS = 3650
NEW_FILE = f"# `wordle-lab grade` applies these decisions. You may edit them.\nformat = {FORMAT}\n"


class DecisionError(InputError):
    """A fault in the decisions. The message starts with the line or the table that has it."""


@dataclass(frozen=True)
class ForMistake:
    marks: dict[str, float] = field(default_factory=dict)  # by problem id
    comment: str = ""


@dataclass(frozen=True)
class ForStudent(ForMistake):
    comments: dict[str, str] = field(default_factory=dict)  # by problem id
    # By a problem's id or a hold's key: a stamp of what a person saw and let stand, or True.
    confirmed: dict[str, str | bool] = field(default_factory=dict)
    extension_days: float | None = None
    same_as: str = ""  # whose submission this is, where the roster doesn't tell


@dataclass(frozen=True)
class ForFile:
    set_aside: bool = False


@dataclass(frozen=True)
class Decisions:
    due: datetime | None = None
    late_penalty: float | None = None  # percent of the lab's points for each day begun
    groups: list[list[str]] = field(default_factory=list)
    students: dict[str, ForStudent] = field(default_factory=dict)
    mistakes: dict[str, ForMistake] = field(default_factory=dict)
    files: dict[str, ForFile] = field(default_factory=dict)  # by path within the download


ANYTHING = object()


class Change(NamedTuple):
    """None stands for a key that isn't there. An `old` of ANYTHING never conflicts."""

    keys: tuple[str, ...]
    old: object
    new: object


class DecisionsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.RLock()
        self._content: bytes | None = None  # what the rest was parsed from: parsing is slow
        self._document = tomlkit.document()
        self._decisions = Decisions()
        self._encoding = "utf-8"

    def read(self) -> Decisions:
        with self._turn:
            content = NEW_FILE.encode()
            with suppress(FileNotFoundError), self.path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
            if content != self._content:
                self._content = None
                self._document, self._encoding = _parse(content)
                self._decisions, self._content = _decisions(self._document.unwrap()), content
            return self._decisions

    def change(self, changes: Iterable[Change], check: Callable[[Decisions], object]) -> None:
        """Save all of the changes, or none. `check` raises if the outcome can't be applied."""
        with self._turn, FileLock(self.path.with_name(f".{self.path.name}.lock")):
            self.read()
            self._content = None  # the document is about to differ from the file
            for change in changes:
                (_regroup if change.keys == ("groups",) else _set)(change, self._document)
            decisions = _decisions(self._document.unwrap())
            check(decisions)
            text = self._document.as_string()
            try:
                content = text.encode(self._encoding)
            except UnicodeEncodeError:
                content = text.encode()
            write_atomically(self.path.resolve(), content)
            self._decisions, self._content = decisions, content


def table_name(*keys: str) -> str:
    return f"[{tomlkit.key(keys).as_string()}]"


def _parse(content: bytes) -> tuple[tomlkit.TOMLDocument, str]:
    if len(content) > MAX_BYTES or not (decoded := decode(content)):
        raise DecisionError(f"It must be a text file of at most {MAX_BYTES // MEGABYTE} MB.")
    try:
        return tomlkit.parse(decoded[0]), decoded[1]
    except (TOMLKitError, ValueError, RecursionError) as error:
        raise DecisionError(
            f"{str(error).rstrip('.')}. Put straight quotation marks round text and round a name "
            'such as [students."Jo Lee"], write numbers as 1.5, and give each key once.'
        ) from None


def _set(change: Change, document: tomlkit.TOMLDocument) -> None:
    *path, key = change.keys
    tables: list[Any] = [document]
    for depth, name in enumerate(path):
        if name not in tables[-1]:
            tables[-1][name] = tomlkit.inline_table() if depth > 1 else tomlkit.table(depth == 0)
        tables.append(_table(tables[-1][name], name))
    table = tables[-1]
    item = table.get(key)
    now = _due(item.unwrap()) if key == "due" and item else item
    if change.old is not ANYTHING and (None if now == "" else now) not in (change.old, change.new):
        raise _changed_meanwhile(f"{'.'.join(change.keys)} is now {now}")
    if change.new is not None:
        table[key] = change.new
    elif item is not None:
        del table[key]
        if not isinstance(item, bool) and item.trivia.comment:
            table.add(tomlkit.comment(item.trivia.comment.lstrip("# ")))


def _regroup(change: Change, document: tomlkit.TOMLDocument) -> None:
    """Changes one group. An emptied one stays, as its line may have a comment."""
    groups = document.setdefault("groups", tomlkit.array().multiline(True))
    known = [[str(name) for name in group] for group in groups.unwrap()]
    if change.old in known:
        groups[known.index(change.old)] = change.new
    elif change.old and change.new not in known:
        raise _changed_meanwhile("This group is now different")
    elif change.new not in known:
        groups.append(change.new)


def _changed_meanwhile(what: str) -> DecisionError:
    return DecisionError(
        f"{what}: it was changed in another tab, or in the file. "
        "Copy what you typed, and reload this page."
    )


def _decisions(top: dict[str, Any]) -> Decisions:
    if top.pop("format", None) != FORMAT:
        raise DecisionError(f"Its first line must be `format = {FORMAT}`.")
    _require_known(top, Decisions, "The top of the file")
    groups = top.get("groups", [])
    if not isinstance(groups, list) or not all(isinstance(group, list) for group in groups):
        raise DecisionError('groups must be a list of lists, such as [["ann", "bo"]].')
    penalty = top.get("late_penalty")
    return Decisions(
        _due(top.get("due")),
        None if penalty is None else _number(penalty, "late_penalty", 100),
        [[str(name) for name in group] for group in groups],
        _tables(top, "students", ForStudent),
        _tables(top, "mistakes", ForMistake),
        _tables(top, "files", ForFile),
    )


def _due(value: object) -> datetime | None:
    """A day with no time lasts until its end."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = (datetime if ":" in value else date).fromisoformat(value.strip())
    if value is None:
        return None
    if isinstance(value, date) and 1971 <= value.year < 3000:
        return value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))
    raise DecisionError(f"due = {value} is not a date. Write it as due = 2026-10-05T23:59:00.")


def _tables(top: dict[str, Any], kind: str, record: type) -> dict[str, Any]:
    records = {}
    for name, table in _table(top.get(kind, {}), kind).items():
        try:
            _require_known(_table(table, "it"), record, "it")
            records[name] = record(**{key: _value(key, value) for key, value in table.items()})
        except DecisionError as error:
            raise DecisionError(f"{table_name(kind, name)}: {error}") from None
    return records


def _value(key: str, value: object) -> object:
    if key == "extension_days":
        return _number(value, key, MOST_DAYS)
    if key == "marks":
        return {name: _number(mark, name, 10_000) for name, mark in _table(value, key).items()}
    if key == "comments":
        return {name: _text(text, name) for name, text in _table(value, key).items()}
    if key == "confirmed":
        stamps = _table(value, key).items()
        return {
            name: each if isinstance(each, bool) else _text(each, name) for name, each in stamps
        }
    if key == "set_aside":
        if not isinstance(value, bool):
            raise DecisionError(
                f"{key} = {value!r} must be true or false, with no quotation marks."
            )
        return value
    return _text(value, key)


def _require_known(keys: Collection[str], record: type, place: str) -> None:
    known = [each.name for each in fields(record)]
    if unknown := [key for key in keys if key not in known]:
        raise DecisionError(
            f"{place} has the key {unknown[0]}, but takes only {', '.join(known)}. A name with a "
            "dot needs quotation marks, and due, late_penalty and groups go above every table."
        )


def _table(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise DecisionError(f"{name} must be a table, as in marks = {{ p1 = 0.5 }}.")
    return value


def _number(value: object, name: str, most: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise DecisionError(f"{name} = {value!r} must be a number from 0 to {most}, such as 1.5.")
    return value


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise DecisionError(f"{name} = {value} must be text in quotation marks.")
    return value

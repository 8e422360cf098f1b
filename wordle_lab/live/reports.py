"""What a student's page sends, and the limits on it. Nothing in a report is taken on trust."""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple, get_args

from autograder.exercises.lab import Lab
from autograder.feedback.verdict import VerdictStatus

FORMAT = 1
MOST_EVENTS = 20  # in one report
LONGEST = {"id": 32, "name": 60, "problem": 100, "mistake": 100, "code": 10_000, "verdict": 4_000}
MOST_HINTS = 100
OLDEST_SECONDS = 12 * 3600
KEY = re.compile(r"[0-9a-f]{32}")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
FIELDS = {
    "join": ("name",),
    "check": ("problem", "status", "mistake", "code", "verdict"),
    "line": ("problem", "verdict"),
    "hint": ("problem",),
    "ask": (),
    "withdraw": (),
    "leave": (),
}


class RefusalError(Exception):
    """The message is for the student."""

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status


class Event(NamedTuple):
    id: str  # chosen by the page, so that an event sent twice counts once
    time: float
    kind: str  # one of FIELDS, or else "helped" or "undo", which only the board can say
    name: str = ""
    problem: str = ""
    status: str = ""
    mistake: str = ""
    hints: int = 0
    code: str = ""
    verdict: str = ""


@dataclass(frozen=True)
class Report:
    sender: str  # a hash of the page's secret key, so the log can't be used to pose as anyone
    events: list[Event]


def read_report(body: bytes, lab: Lab, now: float) -> Report:
    try:
        sent = json.loads(body)
        if sent["format"] != FORMAT:
            raise RefusalError("This class runs another release of Wordle Lab than you do.")
        if sent["lab"] != lab.id:
            raise RefusalError(f"This class is doing another lab. Open {lab.id}.ipynb to join it.")
        if len(sent["events"]) > MOST_EVENTS:
            raise RefusalError(f"A report holds at most {MOST_EVENTS} events.")
        if not KEY.fullmatch(sent["key"]):
            raise ValueError
        events = [_read_event(each, now) for each in sent["events"]]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise RefusalError("The class couldn't read this report. Reload the page.") from None
    # A student's copy of the lab may have a problem that the class's copy has dropped.
    known = {each.id for each in lab.problems if not each.is_written}
    events = [e for e in events if e.problem in known or "problem" not in FIELDS[e.kind]]
    return Report(sha256(sent["key"].encode()).hexdigest(), events)


def _read_event(sent: Any, now: float) -> Event:
    kind = sent["kind"]
    fields: dict[str, Any] = {key: _text(key, sent[key]) for key in ("id", *FIELDS[kind])}
    if kind == "join":
        fields["name"] = " ".join(fields["name"].split())
        if not any(map(str.isalnum, fields["name"])):
            raise RefusalError("Type your name, so that your instructor can find you.")
    elif kind == "check" and fields["status"] not in get_args(VerdictStatus):
        raise ValueError
    elif kind == "hint":
        fields["hints"] = _clamped(sent["hints"], MOST_HINTS)
    # An age needs no agreement between clocks. One who asks for help waits from now.
    age = 0 if kind == "ask" else _clamped(sent.get("age", 0), OLDEST_SECONDS)
    return Event(time=now - age, kind=kind, **fields)


def _text(field: str, value: str) -> str:
    if field in LONGEST and len(value) > LONGEST[field]:
        raise RefusalError(f"The {field} can have at most {LONGEST[field]:,} characters.")
    return CONTROL_CHARACTERS.sub("", value)


def _clamped(number: float, highest: int) -> int:
    return min(max(round(number), 0), highest)

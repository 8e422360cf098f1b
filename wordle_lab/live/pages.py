"""A class's addresses. Links between them are relative, so that a proxy may put them anywhere."""

import asyncio
import csv
import io
import re
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
from jinja2 import FileSystemLoader
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler, StaticFileHandler

from autograder.pages import TEMPLATES, environment
from autograder.reports.rendering import STYLES, inlined
from autograder.review.server import GuardedPage
from autograder.roster.filling import inert
from wordle_lab.live.examples import example_of
from wordle_lab.live.log import CODE_LENGTH
from wordle_lab.live.reports import RefusalError, read_report
from wordle_lab.live.room import Room, Student
from wordle_lab.notebooks import notebook_name

NO_CLASS = "There is no class at this link. Compare it with your instructor's."
CSV_FIELDS = ("kind", "problem", "status", "mistake", "hints", "code", "verdict")
# Python asks Windows' registry for these, and a browser won't run what it sometimes answers.
CONTENT_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

templates = environment.overlay(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES])
)


def routes(address: str, site: Path | None) -> list[tuple[Any, ...]]:
    """Some proxies pass on the path of the public address, and others strip it."""
    pages: list[tuple[Any, ...]] = [
        ("board", Board),
        ("(helped|undo)", Helped),
        ("log.csv", Export),
        ("projector", Projector),
        *([("site/(.*)", SiteFile, {"path": site, "default_filename": "index.html"})] * bool(site)),
        (rf"(\w{{{CODE_LENGTH}}})(/?)", StudentsLink),
    ]
    prefix = re.escape(urlsplit(address).path.rstrip("/"))
    own = [(f"(?:{prefix})?/{path}", *rest) for path, *rest in pages]
    return [*own, (r"/()().*", StudentsLink)]  # which says that the link is wrong


class StudentsLink(RequestHandler):
    """A browser opens it to get the lab, and a lab posts its reports to it."""

    def prepare(self) -> None:
        self.room: Room = self.settings["room"]
        self.code = self.room.log.settings["code"]
        # An installed lab is on another origin. No cookie is used, so this gives nothing away.
        self.set_header("Access-Control-Allow-Origin", "*")
        self.set_header("Cache-Control", "no-store")

    def is_ours(self, code: str) -> bool:
        return secrets.compare_digest(code.lower().encode(), self.code.encode())

    def get(self, code: str, slash: str) -> None:
        notebook = notebook_name(self.room.lab)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if not self.is_ours(code):
            self.set_status(HTTPStatus.NOT_FOUND)
            self.finish(NO_CLASS)
        elif self.settings["has_site"]:
            query = urlencode({"path": notebook, "class": self.code})
            self.redirect(f"{'../' * len(slash)}site/lab/index.html?{query}")
        else:
            self.finish(f"Open {notebook} in JupyterLab, press Join a class, and paste this link.")

    def post(self, code: str, slash: str) -> None:
        now = time.time()
        try:
            if not self.is_ours(code):
                raise RefusalError(NO_CLASS, HTTPStatus.NOT_FOUND)
            place = self.room.receive(read_report(self.request.body, self.room.lab, now), now)
            self.finish({"place": place})
        except RefusalError as refusal:
            self.set_status(refusal.status)
            self.finish({"error": str(refusal)})


class SiteFile(StaticFileHandler):
    def get_content_type(self) -> str:
        return CONTENT_TYPES.get(Path(self.path).suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # the next start may serve another lab

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, HTTPError):
            super().log_exception(kind, error, traceback)


class InstructorsPage(GuardedPage):
    refusal = "Open the whole Board address that the command printed."

    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    def url(self, path: str, **query: object) -> str:
        return super().url(path, **query).removeprefix("/")

    def chosen_student(self) -> Student | None:
        number = self.get_query_argument("student", "")
        return next((s for s in self.room.students.values() if str(s.number) == number), None)

    def show(self, template: str, **values: object) -> None:
        """With `parts` in the query, only those parts of the page that change."""
        values |= {"room": self.room, "now": time.time(), "url": self.url}
        values["link"] = self.settings["link"]
        values["only_parts"] = bool(self.get_query_argument("parts", ""))
        if values["only_parts"]:
            template = f"{Path(template).stem}_parts.html"
        page = templates.get_template(template)
        self.finish(page.render(style=inlined(*STYLES), nonce=secrets.token_hex(16), **values))


class Board(InstructorsPage):
    def get(self) -> None:
        search = self.get_query_argument("search", "")
        found = [s for s in self.room.students.values() if search.casefold() in s.name.casefold()]
        self.show(
            "board.html",
            chosen=self.chosen_student(),
            problem_id=self.get_query_argument("problem", ""),
            search=search,
            found=sorted(found, key=lambda student: student.name.casefold()),
            projector=self.url("projector", token=self.settings["projector_token"]),
        )


class Projector(InstructorsPage):
    """The room can read its address, so its token opens nothing else."""

    token_setting = "projector_token"
    refusal = "Open the projector view from the board."

    def get(self) -> None:
        troubles, wanted = self.room.troubles(), self.get_query_argument("mistake", "")
        shown = next(iter([each for each in troubles if each.key == wanted] or troubles), None)
        self.show(
            "projector.html",
            troubles=troubles,
            shown=shown,
            example=shown and example_of(self.room.lab, shown),
            qr_code=lambda: segno.make_qr(self.settings["link"]).svg_inline(
                omitsize=True, light="#fff", title="The link as a QR code"
            ),
        )


class Helped(InstructorsPage):
    def post(self, action: str) -> None:
        change = self.room.mark_helped if action == "helped" else self.room.undo_helped
        if student := self.chosen_student():
            with suppress(RefusalError):  # the board says why
                change(student, time.time())


class Export(InstructorsPage):
    async def get(self) -> None:
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f"attachment; filename={self.room.lab.id}-live.csv")
        self.write("\ufeff")  # the mark tells Excel that it is UTF-8
        self.write_rows([("time", "student", "event", *CSV_FIELDS[1:])])
        with suppress(StreamClosedError):
            for page in self.room.log.pages():
                self.write_rows(
                    (
                        datetime.fromtimestamp(event.time).astimezone().isoformat(" ", "seconds"),
                        self.room.students[sender].name,
                        *(str(getattr(event, field) or "") for field in CSV_FIELDS),
                    )
                    for sender, event in page
                )
                await self.flush()
                await asyncio.sleep(0)  # the class goes on meanwhile

    def write_rows(self, rows: Iterable[Iterable[str]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(map(inert, row) for row in rows)
        self.write(text.getvalue())

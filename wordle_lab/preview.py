"""Keeps a scratch folder, and the page that shows it, in step with a lab's files."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from tornado.web import authenticated

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.lab.stored import store_lab
from wordle_lab.folders import for_students
from wordle_lab.labs import built_name, open_lab
from wordle_lab.notebooks import notebook_text

NOTEBOOK = "preview.ipynb"
ADDRESS = "wordle-preview"
POLL_SECONDS = 0.1
KERNEL = {"kernelspec": {"display_name": "Python 3", "name": "python3"}}
NO_NOTEBOOK = {"cells": [], "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 5}


class Preview:
    def __init__(self, source: Path, scratch: Path) -> None:
        self.notebook = scratch / NOTEBOOK
        self.state: dict[str, Any] = {"version": 0, "cells": [], "solutions": {}, "code": ""}
        self._source = source
        self._scratch = scratch
        self._stamps: object = None
        self._data: dict[str, bytes] = {}
        self.refresh()
        if not self.notebook.exists():  # the page will say why, and get its cells once it is mended
            self.notebook.write_text(json.dumps(NO_NOTEBOOK))

    def refresh(self) -> None:
        """Build the lab if a file has changed. After a fault, the last sound lab stays."""
        if (stamps := self._stamp()) == self._stamps:
            return
        self._stamps = stamps
        self.state = self.state | {"building": True}
        try:
            news = self._supply(open_lab(self._source)) | {"fault": ""}
        except (InputError, OSError) as error:
            news = {"fault": str(error)}
        self.state = self.state | news | {"building": False, "version": self.state["version"] + 1}

    def _stamp(self) -> object:
        stamps = {}
        for pattern in ("[!.]*", "[!._]*/**/[!.]*"):
            with suppress(OSError):  # an editor's own file may be gone already
                for path in self._source.glob(pattern):
                    if path.is_file() and path.suffix != ".pyc":
                        stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
        return stamps

    def _supply(self, lab: Lab) -> dict[str, Any]:
        for name in self._data.keys() - lab.data.keys():
            (self._scratch / name).unlink(missing_ok=True)
        for name, content in lab.data.items() - self._data.items():
            write_atomically(self._scratch / name, content)
        self._data = dict(lab.data)
        built = store_lab(for_students(lab, "graded"))
        write_atomically(self._scratch / built_name(lab.id), built)
        text = notebook_text(lab, "graded")
        if not self.notebook.exists():
            write_atomically(self.notebook, text.encode())
        return {
            "lab": lab.id,
            "cells": json.loads(text)["cells"],
            "solutions": {each.answer_id: each.solution for each in lab.problems if each.solution},
            "code": _code_version(lab),
        }

    @contextmanager
    def served_by(self, server: Any) -> Iterator[None]:
        server.web_app.add_handlers(".*", [(f"/{ADDRESS}", _StateHandler, {"preview": self})])
        server.web_app.settings.setdefault("page_config_data", {})["wordlePreview"] = NOTEBOOK
        stop = threading.Event()

        def follow() -> None:
            while not stop.wait(POLL_SECONDS):
                self.refresh()

        threading.Thread(target=follow, daemon=True).start()
        try:
            yield
        finally:
            stop.set()


def _code_version(lab: Lab) -> str:
    """Python has to start again when this changes, as it holds the lab."""
    problems = [replace(each, text="") for each in lab.problems]
    return hashlib.sha256(
        store_lab(replace(lab, problems=problems, intro="", outro=""))
    ).hexdigest()


class _StateHandler(APIHandler):
    def initialize(self, preview: Preview) -> None:
        self._preview = preview

    @authenticated
    def get(self) -> None:
        state = self._preview.state
        is_known = self.get_argument("version", "") == str(state["version"])
        self.finish(json.dumps({"building": state["building"]} if is_known else state))

"""The graded class that `review` works on. It saves decisions, and keeps the outputs in step."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from autograder.errors import InputError
from autograder.final_results import FinalResults
from autograder.grading.decisions import Change, Decisions
from autograder.grading.records import Run
from autograder.grading.standing import Standing
from autograder.reports.folder import RUN, OutputFolder
from autograder.reports.writing import Pages

LONGEST_PAUSE = 5  # seconds
WATCH_SECONDS = 0.5


class ReviewState:
    """It notices a regrade, a hand edit to the decisions, and a change made in formgrader."""

    def __init__(self, path: Path) -> None:
        self.folder = OutputFolder(path)
        self.trouble = ""  # why the outputs are behind the decisions
        self._loading, self._deciding = threading.Lock(), threading.RLock()
        self._loaded: tuple[tuple[int, int], FinalResults] | None = None
        self._standing: Standing | None = None
        self._course_modified = 0
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._outdated = threading.Event()  # tells the waiting write that another will follow
        self._pause = 0.0
        self._pages: Pages = {}
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def final(self) -> FinalResults:
        path = self.folder.path / RUN
        with self._loading:
            if not path.is_file():
                raise InputError(
                    f"{self.folder.path} holds no grading run to review. Run `wordle-lab grade` "
                    "first, and give `review` the folder that you gave to --out."
                )
            version = path.stat().st_ino, path.stat().st_mtime_ns
            if not self._loaded or self._loaded[0] != version:
                self._loaded = version, FinalResults(Run.from_bytes(path.read_bytes()), self.folder)
            return self._loaded[1]

    @property
    def standing(self) -> Standing:
        with self._deciding:
            final, known = self.final, self._standing
            if known and known.run is not final.run:
                known = None
            if final.course and (not known or final.course.modified() != self._course_modified):
                with self.folder.locked():
                    self._course_modified = final.course.modified()
                    if final.catch_up().marks.extra != (known and known.marks.extra):
                        known = None
            with final.blaming_decisions():
                decisions = final.decisions.read()
            if not known or known.marks.decisions is not decisions:
                known = self._standing = final.settle(decisions)
                self.refresh()
            return known

    def decide(self, changes: Sequence[Change]) -> None:
        """The decisions are on disk when this returns. The outputs follow."""
        final = self.final

        def check(decisions: Decisions) -> None:
            self._standing = final.standing_for(decisions)

        with self._deciding:
            final.decisions.change(changes, check)
            self.refresh()

    def look_for_changes(self) -> None:
        with self._noting_trouble():
            _ = self.standing

    def refresh(self) -> None:
        """A large class takes a while to write, so that waits for a pause in the marking."""
        self._outdated.set()
        self._outdated = threading.Event()
        self._writing = self._writer.submit(self._write, self._outdated)

    @property
    def is_writing(self) -> bool:
        return bool(self._writing and not self._writing.done())

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        self.look_for_changes()
        self._writer.shutdown()

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            self.look_for_changes()

    def _write(self, outdated: threading.Event) -> None:
        if outdated.wait(self._pause):
            return
        started = time.thread_time()
        self.trouble = "The files could not be written. Run `wordle-lab grade` again."
        with self._noting_trouble():
            with self.folder.drafting() as draft:
                final = self.final
                final.write(draft, final.catch_up(), pages=self._pages)
            self.trouble = ""
        self._pause = min(time.thread_time() - started, LONGEST_PAUSE)

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.trouble = str(error)
        except OSError as error:
            self.trouble = str(InputError.from_os_error(error))

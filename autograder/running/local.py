"""Runs code in this very process: a lab's own while it is built, and a student's in a browser."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

from autograder.exercises.given import Given, Namespace
from autograder.exercises.outcomes import Outcomes
from autograder.running.guard import Guard, TracingGuard
from autograder.running.requests import Request
from autograder.running.worker_requests import Reply, perform
from autograder.running.workspace import Workspace


class LocalRunner:
    """A Runner for where no process can be started. It has a scratch folder, but no walls."""

    def __init__(
        self, given: Given, provided: Namespace | None = None, guard: type[Guard] = TracingGuard
    ) -> None:
        self.alive = True
        self.workspace = Workspace(given, provided)
        self._guard = guard
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._place = Path(self._scratch.name)  # until the code changes folder
        self._modules = dict(self.workspace.modules)  # and the student's own
        for package in given.packages:  # now, as under a guard it would take far too long
            import_module(package)

    def run(self, request: Request) -> Outcomes:
        outcomes = Outcomes()
        with self._moved_in():
            perform(request, self.workspace, Reply(outcomes.absorb), self._guard())
        if outcomes.last_raised in ("Timeout", "MemoryError"):
            self.close()
        return outcomes

    def close(self) -> None:
        self.alive = False
        self._scratch.cleanup()

    @contextmanager
    def _moved_in(self) -> Iterator[None]:
        folder, modules = self._scratch.name, dict(sys.modules)
        with ExitStack() as undo:
            undo.callback(os.chdir, Path.cwd())
            os.chdir(self._place)
            sys.path.insert(0, folder)
            undo.callback(sys.path.remove, folder)
            undo.callback(sys.modules.update, modules)
            sys.modules.update(self._modules)
            try:
                yield
            finally:
                self._place = Path.cwd()
                own = [path.stem for path in Path(folder).glob("*.py") if path.stem in sys.modules]
                self._modules |= {name: sys.modules[name] for name in own}
                for name in self._modules:
                    sys.modules.pop(name, None)

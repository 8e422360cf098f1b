"""Runs code in this very process: a lab's own while it is built, and a student's in a browser."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from autograder.running.guard import Guard, TracingGuard
from autograder.running.requests import Request, Results
from autograder.running.worker_requests import Reply, perform
from autograder.running.workspace import Given, Workspace


def perform_here(request: Request, workspace: Workspace, guard: Guard) -> Results:
    results = Results()
    perform(request, workspace, Reply(results.absorb), guard)
    return results


class LocalRunner:
    """A Runner for where no process can be started. It has a scratch folder, but no walls."""

    def __init__(self, given: Given) -> None:
        self.alive = True
        self._workspace = Workspace(given)
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._place = Path(self._scratch.name)  # until the code changes folder
        self._modules = dict(self._workspace.modules)  # and the student's own

    def run(self, request: Request) -> Results:
        with self._moved_in():
            results = perform_here(request, self._workspace, TracingGuard())
        if results.timed_out or results.ends_in("MemoryError"):
            self.close()
        return results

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

"""Chooses the safest way that this system offers to run a workspace."""

import os
import sys
from collections.abc import Callable

from wordle_panel.runtime.guard import LoopGuard
from wordle_panel.runtime.perform import perform
from wordle_panel.runtime.recorder import Recorder
from wordle_panel.runtime.requests import Request, Results, Runner
from wordle_panel.runtime.workspace import Workspace


class LocalRunner:
    """A Runner whose code lives in this very process."""

    def __init__(self, workspace: Workspace) -> None:
        self.alive = True
        self._workspace = workspace

    def run(self, request: Request) -> Results:
        results = Results()
        perform(request, self._workspace, Recorder(results.absorb), LoopGuard(request.seconds))
        return results

    def close(self) -> None:
        self.alive = False


def can_fork() -> bool:
    """False on Windows and in the browser, or when WORDLE_LAB_NO_FORK asks for their behaviour."""
    forbidden = sys.platform == "emscripten" or os.environ.get("WORDLE_LAB_NO_FORK")
    return hasattr(os, "fork") and not forbidden


def start_runner(make_workspace: Callable[[], Workspace]) -> Runner:
    if not can_fork():
        return LocalRunner(make_workspace())
    from wordle_panel.runtime.forking import fork_worker  # needs psutil, which browsers lack

    return fork_worker(make_workspace)

"""Running other people's code where it can do no harm.

with Sandbox() as sandbox:
    marking = check_notebook(lab, cells, sandbox.start)
"""

import os
from functools import partial

from autograder.errors import InputError
from autograder.exercises.given import Given
from autograder.running.requests import Runner
from autograder.sandbox import landlock, seccomp, user
from autograder.sandbox.launchers import Forker, Launched, Spawner
from autograder.sandbox.plan import HASH_SEED, Plan


class Sandbox:
    """Hands out confined runners, and clears them all away at the end."""

    def __init__(self, timeout: float | None = None, hash_seed: int = HASH_SEED) -> None:
        """`timeout` gives each problem that many seconds, in place of the usual limits."""
        self._hash_seed = hash_seed
        self._timeout = timeout
        self._launchers: list[tuple[Given, Forker | Spawner]] = []

    def start(self, given: Given) -> Runner:
        from autograder.sandbox.worker import Worker  # psutil stays out of the students' process

        return Worker(partial(self._launch, given), self._timeout)

    def _launch(self, given: Given) -> Launched:
        try:
            return self.prepare(given).launch()
        except OSError as error:  # our failure, which must never become a student's mark
            raise InputError(
                f"The sandbox couldn't start a process: {error}. Check that memory and the "
                "temporary folder aren't full, and try again."
            ) from error

    def prepare(self, given: Given) -> Forker | Spawner:
        """Get ready for a lab ahead of time, so that its first start is as quick as any."""
        for known, launcher in self._launchers:
            if known is given or known == given:
                return launcher
        can_fork = hasattr(os, "fork") and not os.environ.get("WORDLE_LAB_NO_FORK")
        launcher = (Forker if can_fork else Spawner)(Plan.for_lab(given, self._hash_seed))
        self._launchers.append((given, launcher))
        return launcher

    def close(self) -> None:
        while self._launchers:
            self._launchers.pop()[1].close()

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def unprotected() -> list[str]:
    """One sentence for each guard that is missing here. On a current Linux there are none."""
    gaps = []
    if not landlock.version() and not os.environ.get(user.ASKED_FOR):
        gaps.append(
            "Files are not protected, because this system has no Landlock: a student's code can "
            "read and change all that you can, the solutions and other submissions included."
        )
    if not seccomp.is_available():
        gaps.append(
            "The network and other programs are not protected, because this system has no "
            "seccomp with libseccomp: a student's code can go online, start or stop programs, "
            "and lift its own limits."
        )
    return gaps

"""Where Landlock is missing, root can still keep a worker from its files: as another user."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

ASKED_FOR = "WORDLE_LAB_ANOTHER_USER"
IDS = range(40_000, 60_000)  # no account has these, and a container can use them


def become_another_user(scratch: Path) -> None:
    """Each worker is a different user, so that none can read another's folder."""
    if sys.platform != "linux":
        raise OSError("only on Linux can a worker become another user")
    user = IDS[os.getpid() % len(IDS)]
    os.chown(scratch, user, user)
    scratch.parent.chmod(scratch.parent.stat().st_mode | stat.S_IXOTH)
    # Python may be installed in root's home. An open folder can be reached through a closed one.
    opened = {
        folder: f"/proc/self/fd/{os.open(folder, os.O_PATH)}"
        for folder in sys.path
        if folder and Path(folder).is_dir()
    }
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    for folder, way_in in opened.items():
        if not os.access(folder, os.R_OK):
            for paths in _import_paths():
                paths[:] = [way_in + p[len(folder) :] if p.startswith(folder) else p for p in paths]


def _import_paths() -> Iterator[list[str]]:
    yield sys.path
    for module in list(sys.modules.values()):
        if isinstance(paths := getattr(module, "__path__", None), list):
            yield paths

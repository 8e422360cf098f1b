"""What a worker is told when it starts: its lab, its environment and the files it may read."""

import importlib.util
import os
import pickle
import site
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from autograder.exercises.given import Given

PLAN_FILE = "plan.pickle"
# Each holds a solution or a hidden test. What a student needs of them is imported beforehand.
OWN_PACKAGES = ("autograder", "wordle_lab", "wordle_panel")
SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
SYSTEM_DATA = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")
PASSED_ON = (
    "SYSTEMROOT",  # Python doesn't start on Windows without it
    "LD_LIBRARY_PATH",  # nor some builds of it on Linux
    "WORDLE_LAB_ANOTHER_USER",
    "WORDLE_LAB_NO_LANDLOCK",
    "WORDLE_LAB_NO_SECCOMP",
)
HASH_SEED = 0  # fixed, so that the order of a set, and with it a verdict, never varies
SETTINGS = {
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve part of the memory limit
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",  # plots go to no screen
    "MALLOC_ARENA_MAX": "1",
}


@dataclass(frozen=True)
class Plan:
    given: Given
    readable: list[str]
    hidden: list[str]  # even where they lie within the readable
    hash_seed: int

    @classmethod
    def for_lab(cls, given: Given, hash_seed: int) -> "Plan":
        shared = [*SYSTEM_LIBRARIES, *SYSTEM_DATA, str(Path(sys.base_prefix, "lib"))]
        readable = _resolved([*python_libraries(), *shared])
        return cls(given, readable, _resolved(_own_folders()), hash_seed)

    def leave_in(self, folder: Path) -> None:
        """A word list can be longer than a command line may be."""
        (folder / PLAN_FILE).write_bytes(pickle.dumps(self))

    @staticmethod
    def pick_up() -> "Plan":
        plan: Plan = pickle.loads(Path(PLAN_FILE).read_bytes())
        Path(PLAN_FILE).unlink()
        return plan


def environment() -> dict[str, str]:
    libraries = python_libraries()
    search = [entry for entry in sys.path if any(map(Path(entry).is_relative_to, libraries))]
    search.append(str(Path(__file__).parents[2]))
    kept = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    return {**kept, **SETTINGS, "PYTHONPATH": os.pathsep.join(search)}


def python_libraries() -> list[str]:
    standard = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib")]
    # On Windows this list starts with the whole environment, which may be someone's project.
    installed = [folder for folder in site.getsitepackages() if folder != sys.prefix]
    elsewhere = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return [*standard, *installed, *elsewhere]


def _own_folders() -> list[str]:
    specs = filter(None, map(importlib.util.find_spec, OWN_PACKAGES))
    in_use = [folder for spec in specs for folder in spec.submodule_search_locations or ()]
    copies = [str(Path(library, name)) for library in python_libraries() for name in OWN_PACKAGES]
    return in_use + copies


def _resolved(paths: list[str]) -> list[str]:
    return sorted({str(Path(path).resolve()) for path in paths if os.access(path, os.F_OK)})

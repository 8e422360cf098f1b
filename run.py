#!/usr/bin/env python3
"""Sets up an environment on first use, then runs wordle-lab in it.

python3 run.py            start the lab
python3 run.py ARGUMENTS  run `wordle-lab ARGUMENTS`
python3 run.py test       in a checkout, run the linter, the type checker and the tests
                          (--quick leaves out the slow tests)
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 10)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LOCK = ROOT / "constraints.txt"
IS_HANDOUT = not (ROOT / "wordle_lab").is_dir()
# Installing copies the JupyterLab extension, so a change to one of these calls for a new install.
INSTALLED_FROM = ("pyproject.toml", LOCK.name, "*/*.json", "*/web/**/*.*", "*/templates/*.css")
CHROMIUM = "chromium-headless-shell"  # the same engine, for a fifth less work
BROWSERS = {  # Debian's package, and the programs that would do in its place
    CHROMIUM: (CHROMIUM, "chromium", "chromium-browser"),
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),  # WebKit can't run without a display
}
IN_PARALLEL = ("--numprocesses=logical", "--dist=loadfile", "--no-loadscope-reorder")


class SetupError(Exception):
    pass


def main(arguments: list[str]) -> int:
    try:
        if sys.version_info < OLDEST_PYTHON:
            raise SetupError("Wordle Lab needs Python 3.10 or later. Get it from python.org.")
        if arguments[:1] == ["test"] and not IS_HANDOUT:
            install("test")
            install_browsers()
            return run_tests(arguments[1:])
        install()
        if IS_HANDOUT and all(each.startswith("-") for each in arguments[:1]):
            os.chdir(ROOT)  # the notebook is there, wherever this was run from
        return hand_over([str(PROGRAMS / "wordle-lab"), *arguments])
    except (SetupError, OSError) as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("run.py: stopped. Run it again to carry on.", file=sys.stderr)
        return 130


def install(extra: str = "") -> None:
    stamp = ENVIRONMENT / f"installed-{extra or 'lab'}"
    wanted = installed_version()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up Wordle Lab in {ENVIRONMENT}. This takes a few minutes.", file=sys.stderr)
    if not (PYTHON.exists() and any(PROGRAMS.glob("pip*"))):
        set_up(
            [sys.executable, "-m", "venv", "--clear", ENVIRONMENT],
            f"Python couldn't make an environment in {ENVIRONMENT}. Check that you can write "
            "there. On Debian or Ubuntu, install the package python3-venv.",
        )
    project = ["--constraint", LOCK.name, "-e", f".[{extra}]" if extra else "."]
    if IS_HANDOUT:
        project = [f"{handout_wheel().name}[lab]"]
    set_up(
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *project],
        "The packages couldn't be installed. Check your internet connection, and run this again.",
    )
    stamp.write_text(wanted)


def handout_wheel() -> Path:
    """The newest, in case a corrected handout was unpacked over the first."""
    if wheels := list(ROOT.glob("wordle_lab_*-any.whl")):
        return max(wheels, key=lambda path: path.stat().st_mtime)
    raise SetupError(
        f"The lab's .whl file isn't in {ROOT}. Unzip the whole handout into one folder, "
        "keep the files' names, and run this again."
    )


def installed_version() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    sources = sorted(path for pattern in INSTALLED_FROM for path in ROOT.glob(pattern))
    for path in [handout_wheel()] if IS_HANDOUT else sources:
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()


def install_browsers() -> None:
    """The tests drive Chromium, Firefox and WebKit."""
    missing = [package for package, names in BROWSERS.items() if not any(map(shutil.which, names))]
    if not missing:
        return
    advice = f"The tests need these packages, or their like: {' '.join(missing)}. Install them."
    if Path("/etc/debian_version").exists() and not shutil.which("snap") and os.geteuid() == 0:
        set_up(["apt-get", "update", "-qq"], advice)
        set_up(["apt-get", "install", "-qq", "-y", "--no-install-recommends", *missing], advice)
        return
    if CHROMIUM in missing:
        missing.remove(CHROMIUM)
        set_up([PYTHON, "-m", "playwright", "install", "chromium"], advice)
    if missing:
        print(f"run.py: some tests will fail without {', '.join(missing)}.", file=sys.stderr)


def set_up(command: list[str | Path], advice: str) -> None:
    """Standard output is left to the command that the user asked for."""
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        raise SetupError(advice)


def run_tests(arguments: list[str]) -> int:
    pytest_arguments = ["-mnot slow" if each == "--quick" else each for each in arguments]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start Python hundreds of times
    steps = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["pytest", *IN_PARALLEL, *pytest_arguments],
    ]
    for step in steps:
        if status := subprocess.run([PYTHON, "-m", *step], cwd=ROOT, check=False).returncode:
            return status
    return 0


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to act on
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Fetches what runs in the browser, once. Every file is pinned by its version and its hash."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from autograder.errors import InputError
from autograder.files import write_atomically

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
WHEEL_PINS = Path(__file__).with_name("wheels.txt")
NUMPY_PIN = Path(__file__).with_name("numpy.txt")
WIDGET_PINS = Path(__file__).with_name("widgets.txt")
WHEEL_TARGET = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=win_amd64",  # for MarkupSafe: see wheels.txt
)

DEFAULT_NPM_REGISTRY = "https://registry.npmjs.org"
NPMRC_REGISTRY = re.compile(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", re.MULTILINE)
PATIENCE_SECONDS = 60
NEEDS_NETWORK = "The first build needs the internet; later ones don't. Connect and try again"


def pyodide_archive() -> Path:
    """Pyodide's own package from the npm registry."""
    archive = _cache() / f"pyodide-{PYODIDE_VERSION}.tgz"
    if not (archive.exists() and _is_pinned_pyodide(archive.read_bytes())):
        write_atomically(archive, _download_pyodide(f"{npm_registry()}/pyodide/-/{archive.name}"))
    return archive


def wheels(*, numpy: bool = False, widgets: bool = False) -> list[Path]:
    """The pinned wheels, from wherever pip is set up to look."""
    lists = [WHEEL_PINS, *[NUMPY_PIN] * numpy, *[WIDGET_PINS] * widgets]
    pinned = {pin for path in lists for pin in re.findall(r"sha256:(\w+)", path.read_text("utf-8"))}
    if not pinned <= _cached_wheels().keys():
        _download_wheels(lists)
    return [path for digest, path in _cached_wheels().items() if digest in pinned]


def required_wheels(requirements: Sequence[str]) -> list[Path]:
    """A lab's own packages with all that they need, if a browser can run them."""
    key = hashlib.sha256(repr([requirements, WHEEL_TARGET, NUMPY_PIN.read_text()]).encode())
    folder = _cache() / f"required-{key.hexdigest()[:16]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=_cache()) as draft:
            # Only for NumPy is a release candidate taken.
            (pin := Path(draft, "numpy.txt")).write_text(
                re.findall(r"numpy==\S+", NUMPY_PIN.read_text())[0]
            )
            found = Path(draft, "wheels")
            if cause := _pip_download(
                found, *WHEEL_TARGET[:2], f"--constraint={pin}", *requirements
            ):
                raise InputError(
                    f"The site can't have {', '.join(requirements)}, so it wasn't built. pip found "
                    f"no build that runs in a browser: {cause}. If this computer is online, give "
                    "students a handout instead."
                )
            with suppress(OSError):  # another build may have been quicker
                found.rename(folder)
    return sorted(folder.glob("*.whl"))


def npm_registry() -> str:
    """The registry that npm would use for this user, without needing npm."""
    for name, value in os.environ.items():
        if name.lower() == "npm_config_registry" and value:
            return value.rstrip("/")
    npmrc = Path.home() / ".npmrc"
    settings = npmrc.read_text(encoding="utf-8-sig", errors="replace") if npmrc.is_file() else ""
    registries: list[str] = [DEFAULT_NPM_REGISTRY, *NPMRC_REGISTRY.findall(settings)]
    return registries[-1].rstrip("/")


def sha256_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _cache() -> Path:
    return user_cache_path("wordle-lab", appauthor=False, ensure_exists=True)


def _is_pinned_pyodide(content: bytes) -> bool:
    return hashlib.sha512(content).digest() == base64.b64decode(PYODIDE_SHA512)


def _download_pyodide(url: str) -> bytes:
    other_source = "set npm_config_registry to a mirror of the npm registry."
    try:
        with urlopen(url, timeout=PATIENCE_SECONDS) as response:
            content: bytes = response.read()
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            f"Couldn't download {url}: {getattr(error, 'reason', error)}. "
            f"{NEEDS_NETWORK}, or {other_source}"
        ) from None
    if not _is_pinned_pyodide(content):
        raise InputError(
            f"{url} gave something other than Pyodide {PYODIDE_VERSION}, so it wasn't used. "
            f"Try again on another network, or {other_source}"
        )
    return content


def _cached_wheels() -> dict[str, Path]:
    return {sha256_of(path.read_bytes()): path for path in sorted(_cache().glob("*.whl"))}


def _download_wheels(lists: list[Path]) -> None:
    pinned = [f"--requirement={path}" for path in lists]
    with tempfile.TemporaryDirectory(dir=_cache()) as draft:  # two builds may run at once
        if cause := _pip_download(Path(draft), "--no-deps", *WHEEL_TARGET, *pinned):
            raise InputError(
                f"pip couldn't download the site's packages: {cause}. "
                f"{NEEDS_NETWORK}, or set PIP_INDEX_URL to a mirror of PyPI."
            )
        for wheel in Path(draft).iterdir():
            wheel.replace(_cache() / wheel.name)


def _pip_download(folder: Path, *arguments: str) -> str:
    """Why it failed, or "" if it didn't."""
    command = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--no-input"]
    command += ["--disable-pip-version-check", "--dest", str(folder), *arguments]
    done = subprocess.run(command, capture_output=True, errors="replace", check=False)
    errors: list[str] = re.findall(r"^ERROR: (.*)", done.stderr, re.MULTILINE)
    return (
        (errors or [done.stderr.strip() or "no reason"])[-1].rstrip(".") if done.returncode else ""
    )

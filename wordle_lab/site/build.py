"""Puts the site together with JupyterLite's own builder."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path
from zipfile import ZipFile

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from wordle_lab.folders import for_students, write_new
from wordle_lab.notebooks import Edition, notebook_name, notebook_text
from wordle_lab.site import downloads
from wordle_lab.site.own_files import write_extension, write_python_archive
from wordle_lab.site.pyodide import write_pyodide

HERE = Path(__file__).parent
KERNEL_WHEEL = "jupyterlite_pyodide_kernel-*"
WIDGET_EXTENSIONS = ("jupyterlab_widgets-*", "anywidget-*")  # JupyterLite unpacks these itself
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
KERNEL_OWN_WHEELS = ("ipykernel-*.whl", "piplite-*.whl", "pyodide_kernel-*.whl")


def build_site(scratch: Path, labs: Sequence[Lab], edition: Edition, *, numpy: bool) -> Path:
    """Build the site somewhere in an empty folder, and say where."""
    wheels, archive = _wheels_for(labs, numpy=numpy), downloads.pyodide_archive()
    [kernel] = [wheel for wheel in wheels if wheel.match(KERNEL_WHEEL)]
    wheels.remove(kernel)
    with ZipFile(kernel) as packed:
        packed.extractall(scratch / "kernel")
    [kernel_extension] = (scratch / "kernel").glob("*.data/**/pyodide-kernel-extension")
    wheels += [wheel for name in KERNEL_OWN_WHEELS for wheel in kernel_extension.rglob(name)]
    for_widgets = [each for each in wheels if any(map(each.match, WIDGET_EXTENSIONS))]

    for lab in labs:
        write_new(scratch / "files" / notebook_name(lab), notebook_text(lab, edition))
        for name, content in lab.data.items():
            write_new(scratch / "files" / name, content)
    shipped = [for_students(lab, edition) for lab in labs]
    wheels.append(write_python_archive(scratch, shipped, graded=edition == "graded"))
    write_extension(scratch / "extension")
    shutil.copyfile(HERE / "jupyter-lite.json", scratch / "jupyter-lite.json")
    site = _run_jupyterlite(scratch, [kernel_extension, scratch / "extension", *for_widgets])
    _load_at_start(site, write_pyodide(site / "pyodide", archive, wheels))
    _write_front_page(site, labs[0])
    (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
    return site


def _wheels_for(labs: Sequence[Lab], *, numpy: bool) -> list[Path]:
    """One for each package. Ours are pinned, so they win over those that a lab requires."""
    required = sorted({name for lab in labs for name in lab.requires})
    others = [name for name in required if name != "numpy"]
    found = downloads.required_wheels(others) if others else []
    has_widgets = any(lab.has_own_panel for lab in labs)
    found += downloads.wheels(numpy=numpy or others != required, widgets=has_widgets)
    return list({wheel.name.split("-")[0].lower(): wheel for wheel in found}.values())


def _run_jupyterlite(scratch: Path, extensions: list[Path]) -> Path:
    site = scratch / "site"
    options = {
        "apps": ["lab"],
        "federated_extensions": [str(each) for each in extensions],
        "ignore_sys_prefix": True,  # other installed extensions might ask the internet
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    config = scratch / "jupyter_lite_config.json"
    config.write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace", check=False)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or ["it gave no reason"])[-1]
        raise InputError(
            f"JupyterLite couldn't build the site: {cause}. "
            f"Check that there is room in {scratch.parent}, and try again."
        )
    return site


def _load_at_start(site: Path, packages: list[str]) -> None:
    """This is why the ordinary notebooks work here, with no `%pip install` cell."""
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][KERNEL_PLUGIN]
    kernel["loadPyodideOptions"] = {"packages": packages}
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")


def _write_front_page(site: Path, lab: Lab) -> None:
    page = (HERE / "index.html").read_text(encoding="utf-8")
    page = page.format(notebook=notebook_name(lab), title=escape(lab.title))
    (site / "index.html").write_text(page, encoding="utf-8")

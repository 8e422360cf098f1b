"""This project's own files, in the two forms that a browser takes them in."""

import shutil
from importlib import resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.sandbox.plan import OWN_PACKAGES
from wordle_lab.notebooks import LABS_FOLDER
from wordle_panel import words
from wordle_panel.files import shipped_folder


def write_python_archive(path: Path) -> None:
    """Our packages as a zip that Pyodide unpacks among its own."""
    with ZipFile(path, "w") as archive:
        for name, source in _installed_files().items():
            # A ZipInfo of our own has a fixed date, so equal sources give equal archives.
            archive.writestr(ZipInfo(name), source.read_bytes(), ZIP_DEFLATED)


def write_extension(folder: Path) -> None:
    """The JupyterLab extension. It keeps the source layout, so that relative imports hold."""
    files = _installed_files()
    wanted = {name: path for name, path in files.items() if path.suffix in (".css", ".js")}
    wanted["package.json"] = files["wordle_lab/extension.json"]
    for name, source in wanted.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _installed_files() -> dict[str, Path]:
    """Each file by its place in a wheel, whether we run from one or from a checkout."""
    folders = {name: Path(str(resources.files(name))) for name in OWN_PACKAGES}
    folders["wordle_panel/data"] = shipped_folder(words.__file__, "data")
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix != ".pyc" and not path.is_relative_to(LABS_FOLDER)
    }

"""What `wordle-lab site` writes, what it refuses, and what it does without a network."""

import json
import os
import re
import shutil
from zipfile import ZipFile

import pytest

from autograder.errors import InputError
from autograder.lab.stored import restore_lab
from tests.deployment.static_host import static_host
from tests.support import wordle_lab
from wordle_lab.labs import open_lab, usual_labs
from wordle_lab.notebooks import notebook_name, notebook_text
from wordle_lab.site import downloads
from wordle_lab.site.destination import RECORD, install


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def assert_has_edition(site, edition, labs):
    assert {path.stem for path in site.glob("files/*.ipynb")} == {lab.id for lab in labs}
    for lab in labs:
        assert (site / "files" / notebook_name(lab)).read_bytes() == notebook_text(
            lab, edition
        ).encode()


@pytest.fixture
def empty_registry(tmp_path, monkeypatch):
    """Points pip and our npm download at a local server with nothing on it."""
    root = tmp_path / "registry"
    root.mkdir()
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "NPM_"))]:
        monkeypatch.delenv(name)
    with static_host(root) as url:
        monkeypatch.setenv("npm_config_registry", url)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", url)
        yield root


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    cache.mkdir()
    monkeypatch.setattr(downloads, "_cache", lambda: cache)
    return cache


@pytest.mark.slow
def test_the_notebooks_are_the_ordinary_ones(site):
    assert_has_edition(site, "practice", usual_labs())


@pytest.mark.slow
def test_a_graded_site_replaces_a_practice_one_with_no_network(site, tmp_path, empty_registry):
    folder = shutil.copytree(site, tmp_path / "site")
    done = wordle_lab("site", folder, "--graded")
    assert done.returncode == 0, done.stderr
    assert_has_edition(folder, "graded", [open_lab("wordle")])
    [archive] = folder.glob("pyodide/wordle_lab-*.zip")
    with ZipFile(archive) as packed:
        unwanted = (".ipynb", ".pyc", "/solution.py", "/finished_rules.py", "/solver.lab")
        assert [name for name in packed.namelist() if name.endswith(unwanted)] == []
        shipped = restore_lab(packed.read("wordle_lab/built/wordle.lab"))
        assert {(each.solution, each.afterword) for each in shipped.problems} == {("", "")}


@pytest.mark.slow
def test_only_released_packages_are_shipped(site):
    packages = json.loads((site / "pyodide" / "pyodide-lock.json").read_bytes())["packages"]
    del packages["wordle-lab"]  # its version is a hash
    assert "ipython" in packages
    assert [name for name, each in packages.items() if re.search("[a-z]", each["version"])] == []


@pytest.mark.parametrize(
    "files",
    [{"index.html": "mine"}, {RECORD: "[]"}, {RECORD: '{"format": 2, "files": {}}'}, {RECORD: ""}],
)
def test_a_folder_that_is_not_ours_is_refused(tmp_path, files):
    done = wordle_lab("site", fill(tmp_path, files))
    assert (done.returncode, done.stdout) == (2, "")
    assert "Name a new or empty folder" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="Name a new or empty folder"):
        install(tmp_path / "built", fill(tmp_path, {"notes": "mine"}) / "notes")


def test_a_new_build_replaces_our_files_and_keeps_the_users(tmp_path):
    folder = tmp_path / "site"
    install(fill(tmp_path / "old", {"a": "old", "gone/b": "old", "lost": "old"}), folder)
    fill(folder, {"CNAME": "mine", "gone/c": "mine"})
    (folder / "lost").unlink()  # as after a build that was stopped
    install(fill(tmp_path / "new", {"a": "new", "lost": "new"}), folder)
    assert contents(folder) == {"a": "new", "lost": "new", "CNAME": "mine", "gone/c": "mine"}
    assert json.loads((folder / RECORD).read_text())["files"].keys() == {"a", "lost"}


@pytest.mark.parametrize("name", ["kept", "dropped", "added"])
def test_a_new_build_never_loses_an_edit(tmp_path, name):
    folder = tmp_path / "site"
    install(fill(tmp_path / "old", {"kept": "old", "dropped": "old"}), folder)
    before = contents(fill(folder, {name: "mine"}))
    with pytest.raises(InputError, match=f"{name} was changed"):
        install(fill(tmp_path / "new", {"kept": "new", "added": "new"}), folder)
    assert contents(folder) == before


@pytest.mark.parametrize("download", [downloads.pyodide_archive, downloads.wheels])
def test_a_failed_download_says_what_to_do(download, empty_registry, empty_cache):
    with pytest.raises(InputError, match="The first build needs the internet"):
        download()
    assert list(empty_cache.iterdir()) == []


def test_a_wrong_pyodide_is_used_from_neither_cache_nor_registry(empty_registry, empty_cache):
    name = f"pyodide-{downloads.PYODIDE_VERSION}.tgz"
    fill(empty_cache, {name: "cut short"})
    fill(empty_registry, {f"pyodide/-/{name}": "Please sign in to the campus network"})
    with pytest.raises(InputError, match="something other than Pyodide"):
        downloads.pyodide_archive()


def test_the_registry_is_the_one_that_npm_would_use(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
        monkeypatch.delenv(name, raising=False)
    assert downloads.npm_registry() == downloads.DEFAULT_NPM_REGISTRY
    fill(tmp_path, {".npmrc": 'registry = "https://a.example/npm/"\n@x:registry=https://b.example'})
    assert downloads.npm_registry() == "https://a.example/npm"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "https://c.example/")
    assert downloads.npm_registry() == "https://c.example"

import os
from collections import defaultdict
from statistics import mean

import pytest

from tests.browser.driver import THRIFTY, chromium, new_profile
from tests.support import ROOT
from wordle_panel.progress_file import default_path


def pytest_configure():
    os.environ["PYTHONPATH"] = str(ROOT / "tests" / "shortcuts")


def pytest_collection_modifyitems(items):
    """Files of slow tests go first, so that the workers finish together."""
    slowness = defaultdict(list)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        slowness[item.path].append(bool(item.get_closest_marker("slow")))
    shares = {path: mean(marks) for path, marks in slowness.items()}
    items.sort(key=lambda item: -shares[item.path])


@pytest.fixture(autouse=True)
def saved_path(tmp_path_factory, monkeypatch):
    """Every test, and every server that it starts, has a statistics file of its own."""
    monkeypatch.setenv("WORDLE_LAB_HOME", str(tmp_path_factory.mktemp("player") / "home"))
    return default_path()


@pytest.fixture(scope="session")
def browser():
    with chromium(*THRIFTY) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Animations are dear without a graphics card. The game's tests and one whole lab keep them."""
    with new_profile(browser, reduced_motion="reduce") as page:
        yield page


@pytest.fixture(params=["fork", "no fork"])
def either_runner(request, monkeypatch):
    """Runs a test again without fork.

    A new Sandbox then spawns its workers, as on Windows, and `answers.start` gives a browser's
    runner, which needs no process at all.
    """
    if request.param == "no fork":
        monkeypatch.setenv("WORDLE_LAB_NO_FORK", "1")

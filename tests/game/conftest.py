import pytest

from tests.browser.driver import serving
from tests.game.players import NOON, Player
from wordle_panel.progress_file import default_path


@pytest.fixture(autouse=True)
def saved_path(tmp_path, monkeypatch):
    """Every test, and every server that it starts, has a statistics file of its own."""
    monkeypatch.setenv("WORDLE_LAB_HOME", str(tmp_path / "home"))
    return default_path()


@pytest.fixture
def url(saved_path):
    with serving("play") as url:
        yield url


@pytest.fixture
def player(page, url):
    page.clock.set_fixed_time(NOON)
    return Player(page).open(url)

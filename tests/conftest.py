import pytest

from tests.browser.driver import LAPTOP, PATIENCE_MS, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport=LAPTOP)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())  # "leave this page?"
    yield page
    context.close()


@pytest.fixture(params=["fork", "no fork"])
def either_runner(request, monkeypatch):
    """Runs a test again the way that Windows and browsers must run students' code."""
    if request.param == "no fork":
        monkeypatch.setenv("WORDLE_LAB_NO_FORK", "1")

import pytest

from tests.support import wordle_lab


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One build for every test, two folders below what a host would serve."""
    folder = tmp_path_factory.mktemp("host") / "course 101" / "lab"
    done = wordle_lab("site", folder)
    assert done.returncode == 0, done.stderr
    return folder

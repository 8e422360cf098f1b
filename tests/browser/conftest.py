import json
from itertools import count

import pytest

from tests.browser.driver import LabPage, private_jupyter, serving
from tests.support import notebook_with, save

numbers = count()


class Server:
    """One JupyterLab for many tests, each with its own notebook, kernel and workspace."""

    def __init__(self, folder, url):
        self.folder = folder
        self.base, _, rest = url.partition("/lab/")
        self.token = rest.partition("token=")[2]

    def hand_out(self, answers=None):
        return save(notebook_with(answers or {}), self.folder / f"copy{next(numbers)}.ipynb")

    def lab_url(self, path):
        return f"{self.base}/lab/workspaces/{path.stem}/tree/{path.name}?token={self.token}"

    def notebook_url(self, path):
        return f"{self.base}/notebooks/{path.name}?token={self.token}"

    def end_kernels(self, page):
        headers = {"Authorization": f"token {self.token}"}
        sessions = page.request.get(f"{self.base}/api/sessions", headers=headers)
        for session in json.loads(sessions.text()):
            page.request.delete(f"{self.base}/api/sessions/{session['id']}", headers=headers)


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with serving("start", home / "work", env=private_jupyter(home)) as url:
        yield Server(home / "work", url)


@pytest.fixture
def server(running_server, page):
    yield running_server
    running_server.end_kernels(page)


@pytest.fixture
def open_lab(server, page):
    def open_lab(answers=None):
        lab = LabPage(page)
        lab.path = server.hand_out(answers)
        return lab.open(server.lab_url(lab.path))

    return open_lab

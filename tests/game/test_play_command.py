from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support import wordle_lab

NEW = b'{"type": "new"}'


def status(url, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("POST" if body else "GET", path, body, headers)
    with connection.getresponse() as response:
        return response.status


def test_only_our_own_page_is_answered(url):
    address = urlsplit(url)
    page, act = f"/?{address.query}", f"/act?{address.query}"
    assert address.hostname == "127.0.0.1"
    assert status(url, page) == status(url, act, NEW) == 200
    assert status(url, "/") == status(url, "/act", NEW) == status(url, "/?token=%C3%A9") == 403
    assert status(url, "/play.js") == 403
    assert status(url, f"/../game_server.py?{address.query}") == 404


def test_nonsense_is_refused_and_the_game_goes_on(url):
    act = f"/act?{urlsplit(url).query}"
    for body in (b"{", b"[]", b"\xff", b'{"type": "today", "date": "soon"}'):
        assert status(url, act, body) == 400
    for body in (b"{}", b'{"type": "guess"}', b'{"type": "guess", "word": 5}', NEW):
        assert status(url, act, body) == 200


def test_a_port_in_use_gets_a_plain_message(url):
    result = wordle_lab("play", "--no-browser", "--port", urlsplit(url).port)
    assert result.returncode == 2
    assert "Choose another with --port" in result.stderr

"""Drives the system's Firefox and WebKit, which Playwright can't: it needs builds of its own.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from tests.browser.driver import LAPTOP, PATIENCE_MS, cell_ids

ENTER, CONTROL = "\ue007", "\ue009"
ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.proxy.type": 1,  # to nowhere, so that Firefox's own services stay off the network
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
}


class Browser:
    """One window. Elements are named by CSS selectors, and input comes as real events."""

    def __init__(self, send):
        self.send = send
        send("SetWindowRect", LAPTOP)

    def open(self, url):
        self.send("Navigate", {"url": url})

    def evaluate(self, script, *arguments):
        return self.send("ExecuteScript", {"script": script, "args": list(arguments)})

    def find(self, selector):
        script = "return document.querySelector(arguments[0])"
        return until(lambda: self.evaluate(script, selector), selector)

    def expect_text(self, selector, text):
        script = "return arguments[0].textContent"
        until(lambda: text in self.evaluate(script, self.find(selector)), text)

    def click(self, selector):
        # Jupyter lays cells out as they come into view, which moves them.
        script = """
            const node = arguments[0], before = node.getBoundingClientRect().y;
            node.scrollIntoView({block: "center"});
            const box = node.getBoundingClientRect();
            const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return Math.abs(box.y - before) < 1 && node.contains(hit);"""
        until(lambda: self.evaluate(script, self.find(selector)), f"{selector} to hold still")
        move = {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *press])

    def type(self, text, holding=""):
        strokes = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        self._perform("key", [{"type": kind, "value": key} for kind, key in strokes])

    def _perform(self, device, actions):
        self.send(
            "PerformActions", {"actions": [{"type": device, "id": device, "actions": actions}]}
        )


def cell(cell_id):
    return f".jp-Cell[data-windowed-list-index='{cell_ids().index(cell_id)}']"


def until(attempt, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError(f"Gave up waiting for {what}")


@contextmanager
def firefox(home):
    lines = [
        f'user_pref("{key}", {json.dumps(value)});' for key, value in FIREFOX_PREFERENCES.items()
    ]
    (home / "user.js").write_text("\n".join(lines))
    program = shutil.which("firefox-esr") or "firefox"
    with _running([program, "--headless", "--marionette", "--profile", home], HOME=str(home)):
        port = int(until((home / "MarionetteActivePort").read_text, "Firefox"))
        with socket.create_connection(("127.0.0.1", port)) as line, line.makefile("rb") as replies:

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(command, parameters):
                packet = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                line.sendall(f"{len(packet)}:{packet}".encode())
                _, _, error, result = receive()
                assert not error, error
                return result and result.get("value")

            receive()  # its greeting
            send("NewSession", {})
            yield Browser(send)


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, body):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)["value"]

    with _running(["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24"]) as screen:
        display = f":{int(screen.stdout.readline())}"
        settings = {"DISPLAY": display, "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running(["WebKitWebDriver", f"--port={port}"], **settings):
            session = until(lambda: post("session", {"capabilities": {}}), "WebKit")["sessionId"]
            yield Browser(lambda command, body: post(f"session/{session}/{ROUTES[command]}", body))


@contextmanager
def _running(command, **environment):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, env={**os.environ, **environment}, **options) as process:
        try:
            yield process
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.terminate()

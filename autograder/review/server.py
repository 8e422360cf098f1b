"""A small web server whose pages need a token. It knows nothing of marks.

server = Server([("/", HomePage)], "127.0.0.1", port=0)
server.run(lambda: print(server.url))
"""

import asyncio
import secrets
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from autograder.errors import InputError
from autograder.reports.rendering import render

LONGEST_REQUEST = 1_000_000  # bytes
PATIENCE_SECONDS = 60  # for a connection that has gone quiet


class GuardedPage(RequestHandler):
    """Answers only with the token. An InputError is shown as its message."""

    token_setting = "token"
    refusal = "Open the whole address that the command printed. It changes at each start."

    def prepare(self) -> None:
        given = self.get_query_argument("token", "")
        if not secrets.compare_digest(given.encode(), self.settings[self.token_setting].encode()):
            raise HTTPError(HTTPStatus.FORBIDDEN, self.refusal)

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")

    def url(self, path: str, **query: object) -> str:
        return f"/{path}?{urlencode({'token': self.settings[self.token_setting], **query})}"

    def show(self, template: str, **values: object) -> None:
        """The page may run only the script that bears its nonce."""
        page = render(template, url=self.url, nonce=secrets.token_hex(16), **values)
        self.finish(page.encode(errors="replace"))

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        if isinstance(error, OSError):
            error = InputError.from_os_error(error)
        if isinstance(error, InputError):
            self.set_status(HTTPStatus.CONFLICT)
        message = error if isinstance(error, InputError) else getattr(error, "log_message", None)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(str(message or HTTPStatus(status_code).phrase))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, InputError | HTTPError | OSError):
            super().log_exception(kind, error, traceback)


class Server:
    """Pages find the `settings` in `self.settings`."""

    def __init__(
        self,
        pages: Sequence[tuple[Any, ...]],
        host: str,
        port: int,
        token: str = "",
        **settings: Any,
    ) -> None:
        token = token or secrets.token_hex(16)
        self._application = Application(list(pages), token=token, log_function=bool, **settings)
        self.settings = self._application.settings
        self._sockets = bind_sockets(port, host, backlog=socket.SOMAXCONN)
        self.port: int = self._sockets[0].getsockname()[1]
        self.url = f"http://{host}:{self.port}/?token={token}"

    def run(self, when_ready: Callable[[], object]) -> None:
        """Serve until Ctrl-C, or a request to terminate."""

        async def serve() -> None:
            server = HTTPServer(
                self._application,
                max_body_size=LONGEST_REQUEST,
                idle_connection_timeout=PATIENCE_SECONDS,
                body_timeout=PATIENCE_SECONDS,
            )
            server.add_sockets(self._sockets)
            when_ready()
            await asyncio.Event().wait()

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())

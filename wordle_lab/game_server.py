"""The pages of `play`: one game for one player, on their own machine."""

import json
from http import HTTPStatus
from pathlib import Path

from tornado.web import HTTPError

from autograder.review.server import GuardedPage
from wordle_panel.bundle import bundle

FOLDER = Path(__file__).parent / "web" / "play"


class GamePage(GuardedPage):
    def get(self) -> None:
        page = (FOLDER / "play.html").read_text("utf-8")
        self.finish(page.format(style=self.url("play.css"), script=self.url("play.js")))


class GameFile(GuardedPage):
    def get(self, name: str, kind: str) -> None:
        self.set_header("Content-Type", f"text/{kind.replace('js', 'javascript')}; charset=utf-8")
        self.finish(bundle(FOLDER / name))


class Action(GuardedPage):
    def post(self) -> None:
        game = self.settings["game"]
        try:
            if not isinstance(message := json.loads(self.request.body), dict):
                raise ValueError
            reply = game.handle(message)
        except (ValueError, RecursionError):
            raise HTTPError(HTTPStatus.BAD_REQUEST, "That is not an action of the game.") from None
        self.finish({"reply": reply, "panel": game.view()})


PAGES = [("/", GamePage), (r"/(play\.(css|js))", GameFile), ("/act", Action)]

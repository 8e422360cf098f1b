"""The game with all its extras: two modes, settings, statistics, sharing and the review."""

from datetime import date

from wordle_panel.game import Rules
from wordle_panel.game_review import review_game
from wordle_panel.modes import DailyBoard, Objection, UnlimitedBoard
from wordle_panel.progress import Progress
from wordle_panel.progress_file import ProgressFile
from wordle_panel.runtime.requests import Message
from wordle_panel.sharing import share_text
from wordle_panel.streaks import statistics_of

TITLE = "Wordle Lab"


class FullGame:
    def __init__(
        self, rules: Rules, saved: ProgressFile, objection: Objection = lambda game: ""
    ) -> None:
        self.unlimited = UnlimitedBoard(rules, saved, objection)
        self.wants_daily = False
        self._rules = rules
        self._saved = saved
        self._today: date | None = None  # the page tells us, as a server may be in another zone
        self._daily: DailyBoard | None = None

    @property
    def board(self) -> UnlimitedBoard | DailyBoard:
        return self._daily if self._daily and self.wants_daily else self.unlimited

    def handle(self, message: Message) -> Message:
        """Carry out one action of the player's, and return the reply to it."""
        self.board.remark = ""
        match message:
            case {"type": "guess"}:
                if not self.board.game.guesses:
                    self.board.hard = self._saved.load().hard
                return self.board.handle(message)
            case {"type": "new"}:
                self.wants_daily = False
                self.unlimited.handle(message)
            case {"type": "mode", "daily": bool(daily)}:
                self.wants_daily = daily
                self._open_daily()
            case {"type": "today", "date": str(day)}:
                self._today = date.fromisoformat(day)
                self._open_daily()
            case {"type": "hard", "on": bool(on)}:
                self._set_hard(on)
            case {"type": "contrast", "on": bool(on)}:
                self._saved.update(lambda progress: setattr(progress, "contrast", on))
            case {"type": "peek"} if not self.unlimited.game.over:
                self.unlimited.discount("you peeked")
            case {"type": "review"} if self.board.game.over:
                self.board.review = review_game(self.board.game, hard=self.board.hard)
        return {}

    def rules_changed(self) -> None:
        """Have the day's saved guesses judged afresh."""
        self._daily = None
        self._open_daily()

    def _open_daily(self) -> None:
        if not (self.wants_daily and self._today):
            return
        if self._daily and self._daily.day == self._today:
            self._daily.catch_up()
            return
        was_open = self._daily is not None
        self._daily = DailyBoard(self._rules, self._saved, self._today)
        if was_open and not self._daily.game.guesses:
            self._daily.remark = "A new day, and a new word."

    def _set_hard(self, on: bool) -> None:
        if self.board.under_way:
            if on:
                self.board.remark = "Hard mode can only start with a new game."
                return
            self.board.leave_hard_mode()
        self._saved.update(lambda progress: setattr(progress, "hard", on))

    def view(self) -> Message:
        progress = self._saved.load()
        return {**self.board.view(), "title": TITLE, "extras": self._extras(progress)}

    def _extras(self, progress: Progress) -> Message:
        board, game = self.board, self.board.game
        text = share_text(game, board.name, hard=board.hard, contrast=progress.contrast)
        return {
            "today": self._today and self._today.isoformat(),
            "daily": board is self._daily,
            "name": board.name,
            "hard": board.hard if board.under_way else progress.hard,
            "hard_locked": board.under_way and not board.hard,
            "contrast": progress.contrast,
            "statistics": statistics_of(board.results(progress))._asdict(),
            "uncounted": board.uncounted,
            "trouble": self._saved.trouble,
            "share": text if game.over else None,
            "review": board.review if game.over else None,
        }

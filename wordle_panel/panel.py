"""What a lab shows beside the notebook."""

from collections.abc import Collection
from types import ModuleType
from typing import Protocol

from wordle_panel import game
from wordle_panel.full_game import TITLE, FullGame
from wordle_panel.game import Game
from wordle_panel.progress_file import ProgressFile, default_path
from wordle_panel.runtime.requests import Message
from wordle_panel.student_calls import StudentCalls
from wordle_panel.student_rules import StudentRules
from wordle_panel.try_out import is_whole
from wordle_panel.words import word_list


class Panel(Protocol):
    source: ModuleType  # the code that the set-up cell offers for reading

    def handle(self, message: Message) -> Message:
        """Carry out one action from the page, and return the reply to it."""
        ...

    def code_changed(self, names: Collection[str]) -> None:
        """The student has run new code, which gave these of the lab's names a new function."""
        ...

    def view(self) -> Message:
        """What to draw."""
        ...


class GamePanel:
    """The first lab's panel: a game by the student's rules, which gets its extras once whole."""

    source: ModuleType = game

    def __init__(self, calls: StudentCalls) -> None:
        self._calls = calls
        self._is_whole = self._try_out()
        self._full = FullGame(StudentRules(calls), ProgressFile(default_path()), self._objection)
        self.board = self._full.unlimited

    def handle(self, message: Message) -> Message:
        if message["type"] == "replay":
            self._replay(*message["arguments"])
            return {}
        reply = (self._full if self._is_whole else self.board).handle(message)
        self._hide_daily_word()
        return reply

    def code_changed(self, names: Collection[str]) -> None:
        board = self.board
        self._is_whole = self._try_out()
        if not self._is_whole:
            self._full.wants_daily = board.hard = False
        if names:
            board.remark = ""
        if board.under_way and (names or not self._is_whole):
            board.discount("your code changed")
        if "random_target" in names and not board.game.guesses:
            board.game, board.uncounted = Game(board.rules), ""
        if board.game.guesses or "keyboard_hint" in names:
            board.game.rescore()
        self._full.rules_changed()
        self._hide_daily_word()

    def view(self) -> Message:
        view = self._full.view() if self._is_whole else {**self.board.view(), "title": TITLE}
        return {**view, "secret": self.board.game.target if self._full.board is self.board else ""}

    def _replay(self, target: str, guess: str) -> None:
        self._full.wants_daily = False
        self.board.begin(Game(self.board.rules, target))
        self.board.discount("it is a replay")
        self.board.game.play(guess)
        self.board.remark = f"Your colours for {guess.upper()}, with the target {target.upper()}."

    def _try_out(self) -> bool:
        whole = is_whole(self._calls)
        self._calls.start_turn()  # the student didn't make those calls, so needn't hear of them
        return whole

    def _objection(self, played: Game) -> str:
        """Why a game shouldn't count in the statistics, if there is a reason."""
        notices = self._calls.notices()
        words = [word for word, _ in played.guesses]
        if words and not self._is_whole:
            return "it began before your functions worked"
        is_legal = all(word in word_list for word in [played.target, *words])
        if notices["complaints"] or not is_legal or played.won != (played.target in words):
            return "a function went wrong"
        if played.target in notices["printed"] and not played.over:
            return "your code printed the target"
        return ""

    def _hide_daily_word(self) -> None:
        """A print or an error message from the student's code could give the word away."""
        if self._full.board is self.board:
            return
        if self._calls.notices()["complaints"]:
            self._full.board.remark = "A function went wrong. Play an unlimited game to see how."
        self._calls.start_turn()

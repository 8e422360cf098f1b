"""What a lab shows beside the notebook."""

from collections.abc import Collection
from types import ModuleType
from typing import Protocol

from wordle_panel import game
from wordle_panel.board import Board
from wordle_panel.game import Game
from wordle_panel.runtime.requests import Message
from wordle_panel.student_calls import StudentCalls
from wordle_panel.student_rules import StudentRules


class Panel(Protocol):
    source: ModuleType  # the code that the set-up cell offers for reading

    def handle(self, message: Message) -> Message:
        """Carry out one action from the page, and return the reply to it."""
        ...

    def code_changed(self, names: Collection[str]) -> None:
        """The student has run new code, which gave these of the lab's names a new function."""
        ...

    def view(self, passed: Collection[str]) -> Message:
        """What to draw, given the ids of the problems that have passed."""
        ...


class GamePanel:
    """The first lab's panel: a game played by the student's rules."""

    source: ModuleType = game

    def __init__(self, calls: StudentCalls) -> None:
        self.board = Board(StudentRules(calls))

    def handle(self, message: Message) -> Message:
        if message["type"] != "replay":
            return self.board.handle(message)
        target, guess = message["arguments"]
        self.board.begin(Game(self.board.rules, target))
        self.board.game.play(guess)
        self.board.remark = f"Your colours for {guess.upper()}, with the target {target.upper()}."
        return {}

    def code_changed(self, names: Collection[str]) -> None:
        board = self.board
        if names:
            board.remark = ""
        if "random_target" in names and not board.game.guesses:
            board.game = Game(board.rules)
        if board.game.guesses or "keyboard_hint" in names:
            board.game.rescore()

    def view(self, passed: Collection[str]) -> Message:
        return {**self.board.view(), "title": "Wordle Lab", "secret": self.board.game.target}

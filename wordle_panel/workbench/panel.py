"""A finished game, with the student's solver looking over the player's shoulder."""

from collections.abc import Collection
from types import ModuleType

from wordle_panel.board import Board
from wordle_panel.game import Game, Rules
from wordle_panel.runtime.requests import Message
from wordle_panel.student_calls import StudentCalls
from wordle_panel.workbench import student_solver
from wordle_panel.workbench.advice import advise
from wordle_panel.workbench.comparison import Comparison, Player, built_in_players
from wordle_panel.workbench.student_solver import RANKINGS, StudentSolver

TRAP_TARGET, TRAP_GUESS = "abide", "speed"  # one e is yellow and the other gray


class SolverPanel:
    source: ModuleType = student_solver

    def __init__(self, calls: StudentCalls, rules: Rules, word_text: str) -> None:
        self._calls = calls
        self._word_text = word_text
        self.board = Board(rules)
        self._comparison: Comparison | None = None
        self.code_changed(())

    def handle(self, message: Message) -> Message:
        reply: Message = {}
        match message["type"]:
            case "compare-start":
                players = [*self._students_players(), *built_in_players()]
                self._comparison = Comparison(players, self.board.rules)
            case "compare-step" if self._comparison:
                self._comparison.step()
                if self._comparison.running:
                    return reply  # the board is as it was, and the next step is waiting
            case "compare-stop" if self._comparison and self._comparison.running:
                self._comparison.stop("Stopped.")
            case "trap":
                self.board.begin(Game(self.board.rules, TRAP_TARGET))
                self.board.game.play(TRAP_GUESS)
                self.board.remark = f"The target is {TRAP_TARGET.upper()}."
            case _:
                reply = self.board.handle(message)
        self._advise()
        return reply

    def code_changed(self, names: Collection[str]) -> None:
        # Even with no new names, a helper that the functions call may have changed.
        self._solver = StudentSolver(self._calls, self._word_text)
        if self._comparison:
            self._comparison.stop("You have run code since these games. Start again to update.")
        self._advise()

    def view(self) -> Message:
        return {
            **self.board.view(),
            "title": "Solver Lab",
            "secret": self.board.game.target,
            "advice": self._advice,
            "comparison": self._comparison and self._comparison.view(),
        }

    def _advise(self) -> None:
        self._advice = advise(self._solver, self.board.game)

    def _students_players(self) -> list[Player]:
        return [
            Player(name, StudentSolver(self._calls, self._word_text, name).choose, is_students=True)
            for name in filter(self._calls.is_available, RANKINGS)
        ]

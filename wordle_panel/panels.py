"""What a lab can show beside its notebook.

panel = PANELS["wordle"](code, word_list, provided={})
panel.handle({"type": "guess", "word": "crane"})
panel.view()
"""

from collections.abc import Collection, Mapping, Sequence
from types import ModuleType
from typing import Protocol

from wordle_panel.board import Message
from wordle_panel.game_panel import GamePanel
from wordle_panel.student_code import StudentCode
from wordle_panel.workbench.panel import SolverPanel


class Panel(Protocol):
    """What a session hosts: one of the word games, or a lab's own panel.py."""

    def handle(self, message: Message) -> Message:
        """Carry out one action from the page, and return the reply to it."""
        ...

    def code_changed(self, names: Collection[str]) -> None:
        """The student has run new code, which gave these of the lab's names a new function."""

    def view(self) -> Message:
        """What to draw."""
        ...

    def snapshot(self) -> Message | None:
        """The game in play as JSON, or None before its first guess."""

    def restore(self, snapshot: object) -> None:
        """Put a snapshot on an empty board. Nonsense is ignored, and the game never counts."""


class WordGame(Panel, Protocol):
    source: ModuleType  # the code that the set-up cell offers for reading
    functions: tuple[str, ...]  # the student's functions that it calls

    def __init__(
        self, code: StudentCode, words: Sequence[str], provided: Mapping[str, object]
    ) -> None:
        """`provided` holds the names that the lab gives its students."""


PANELS: dict[str, type[WordGame]] = {"wordle": GamePanel, "solver": SolverPanel}

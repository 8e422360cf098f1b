"""The panel that each lab shows."""

from collections.abc import Callable

from wordle_panel.panel import GamePanel, Panel
from wordle_panel.student_calls import StudentCalls

PANELS: dict[str, Callable[[StudentCalls], Panel]] = {"wordle": GamePanel}

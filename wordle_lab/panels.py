"""The panel that each lab shows."""

from collections.abc import Callable

from autograder.labs.solver.messy_text import messy_text
from wordle_lab.finished_rules import FinishedRules
from wordle_panel.panel import GamePanel, Panel
from wordle_panel.student_calls import StudentCalls
from wordle_panel.words import word_list
from wordle_panel.workbench.panel import SolverPanel

PANELS: dict[str, Callable[[StudentCalls], Panel]] = {
    "wordle": GamePanel,
    "solver": lambda calls: SolverPanel(calls, FinishedRules(), messy_text(word_list)),
}

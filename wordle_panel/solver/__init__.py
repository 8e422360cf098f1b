"""The built-in solver: which words are left, what to guess next, and how a game went."""

from wordle_panel.solver.assistant import Solver
from wordle_panel.solver.position import Suggestion
from wordle_panel.solver.reviewing import TurnReview, review
from wordle_panel.solver.strategies import STRATEGIES
from wordle_panel.solver.summary import Summary, summarise

__all__ = ["STRATEGIES", "Solver", "Suggestion", "Summary", "TurnReview", "review", "summarise"]

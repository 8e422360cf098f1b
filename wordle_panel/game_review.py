"""The solver's review of a finished game, as web/review.js draws it."""

from wordle_panel.board import tile_states
from wordle_panel.game import Game
from wordle_panel.runtime.requests import Message
from wordle_panel.words import word_list

NO_NUMPY = "The review needs NumPy, which this Python doesn't have. Install it, then try again."
NOT_LISTED = "This game's target isn't in the word list, so the solver can't review it."
RECOLOURED = "These are the real game's colours, which differ from the ones on your board."


def review_game(game: Game, *, hard: bool) -> Message:
    if game.target not in word_list:
        return {"turns": [], "note": NOT_LISTED}
    try:  # only now, so that the game starts quickly, and can be played without NumPy
        import numpy as np

        from wordle_panel.solver import Solver, review
        from wordle_panel.solver.patterns import Scorer, decode
    except ImportError:
        return {"turns": [], "note": NO_NUMPY}

    # The solver needs the real rule for repeated letters, which the board may not have yet.
    scorer = Scorer([game.target])
    history = [(word, decode(scorer.score(word, np.arange(1))[0])) for word, _ in game.guesses]
    states = [tile_states(scored) for _, scored in history]
    turns = review(Solver(hard=hard), history)
    is_as_played = states == [tile_states(scored) for _, scored in game.guesses]
    return {
        "turns": [
            {**turn._asdict(), "states": row} for turn, row in zip(turns, states, strict=True)
        ],
        "note": "" if is_as_played else RECOLOURED,
    }

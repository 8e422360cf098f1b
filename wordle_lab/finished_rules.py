"""The rules for a game that needs nothing from the student."""

from wordle_solutions import is_valid_guess, is_win, keyboard_hint, random_target, score_guess


class FinishedRules:
    """The lab's own solutions are the rules of the finished game."""

    random_target = staticmethod(random_target.random_target)
    score_guess = staticmethod(score_guess.score_guess)
    is_win = staticmethod(is_win.is_win)
    keyboard_hint = staticmethod(keyboard_hint.keyboard_hint)
    is_valid_guess = staticmethod(is_valid_guess.is_valid_guess)

"""Tells whether the student's functions make a whole game, by trying each on a few cases.

The Check buttons ask far more, but their verdicts are gone after a restart, and the extras
should be back as soon as the functions are.
"""

from wordle_panel.runtime.requests import Arguments
from wordle_panel.status import ABSENT, CORRECT, PRESENT, from_pattern
from wordle_panel.student_calls import StudentCalls
from wordle_panel.student_rules import A_BOOLEAN, A_HINT, A_SCORING, A_WORD
from wordle_panel.words import word_list

GAME_FUNCTIONS = ("random_target", "score_guess", "is_win", "keyboard_hint", "is_valid_guess")
DRAWS = 8

# Problem 2's rule and the Stretch's agree on these.
SCORINGS = {
    ("plant", "table"): "yy-y-",
    ("plant", "plant"): "ggggg",
    ("plant", "house"): "-----",
    ("least", "slate"): "yygyy",
    ("apple", "paper"): "yygy-",
    ("abbey", "hobby"): "--gyg",
}
WINS = {"ggggg": True, "ygggg": False, "gg-gg": False, "gggg-": False, "yyyyy": False}
PLAYED = [("table", "yy-y-"), ("slant", "-gggg"), ("latch", "yyy--")]
HINTS = {"t": CORRECT, "l": CORRECT, "b": ABSENT, "h": ABSENT, "z": None}
VALID = {word_list[0]: True, word_list[-1]: True, "plant": True, "qzxjk": False}


def is_whole(calls: StudentCalls) -> bool:
    if not all(map(calls.is_available, GAME_FUNCTIONS)):
        return False
    return _draws_targets(calls) and _scores(calls) and _hints(calls) and _decides(calls)


def _draws_targets(calls: StudentCalls) -> bool:
    targets = set(calls.call_each("random_target", [(word_list,)] * DRAWS, A_WORD) or [])
    return len(targets) > 1 and all(target in word_list for target in targets)


def _scores(calls: StudentCalls) -> bool:
    scorings = calls.call_each("score_guess", list(SCORINGS), A_SCORING) or []
    return list(map(list, scorings)) == list(map(from_pattern, SCORINGS.values()))


def _hints(calls: StudentCalls) -> bool:
    history = [(guess, from_pattern(pattern)) for guess, pattern in PLAYED]
    cases: list[Arguments] = [*((history, ch) for ch in HINTS), (history[:1], "t")]
    return calls.call_each("keyboard_hint", cases, A_HINT) == [*HINTS.values(), PRESENT]


def _decides(calls: StudentCalls) -> bool:
    wins = calls.call_each("is_win", [(from_pattern(pattern),) for pattern in WINS], A_BOOLEAN)
    valid = calls.call_each("is_valid_guess", [(word,) for word in VALID], A_BOOLEAN)
    return wins == list(WINS.values()) and valid == list(VALID.values())

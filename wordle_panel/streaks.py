"""A player's statistics: games played, games won, streaks, and how many guesses the wins took."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from wordle_panel.progress import UNFINISHED, WINS, DailyGame, Result


class Statistics(NamedTuple):
    played: int
    win_percent: int
    streak: int
    best_streak: int
    distribution: list[int]  # wins in one guess, in two, and so on


def statistics_of(results: Sequence[Result]) -> Statistics:
    """An unfinished game doesn't count as played, but it ends a streak."""
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result in WINS else 0
        best_streak = max(best_streak, streak)
    played = len(results) - results.count(UNFINISHED)
    distribution = [results.count(guesses) for guesses in WINS]
    win_percent = int(100 * sum(distribution) / played + 0.5) if played else 0
    return Statistics(played, win_percent, streak, best_streak, distribution)


def daily_results(games: Mapping[date, DailyGame], today: date) -> list[Result]:
    """The results in order of date, with an unfinished game wherever days were missed."""
    days = sorted(day for day, game in games.items() if game.result != UNFINISHED)
    results: list[Result] = []
    for day, next_day in zip(days, [*days[1:], today], strict=False):
        results.append(games[day].result)
        if (next_day - day).days > 1:
            results.append(UNFINISHED)
    return results

import sys
from datetime import date, timedelta
from hashlib import sha256

import pytest

from tests.game.players import DAY, MISSES, WORD, daily_game, extras, play, unlimited_game
from wordle_lab.commands.play import PlayRules
from wordle_panel.daily import FIRST_DAY, daily_word, daily_words
from wordle_panel.streaks import statistics_of


def words_on(game):
    return [row["word"] for row in game.view()["rows"]]


def test_the_daily_words_never_change():
    """Classes on different releases share them, and saved games depend on them."""
    assert (daily_word(FIRST_DAY), daily_word(date(2030, 1, 1))) == ("miler", "braze")
    assert sha256(" ".join(daily_words()).encode()).hexdigest().startswith("7d88783478e74b56")


def test_daily_words_are_no_plurals_and_do_not_repeat_for_years():
    words = {daily_word(FIRST_DAY + timedelta(days)) for days in range(-100, 2816)}
    assert len(words) == 2916
    assert {"glass", "speed"} <= words
    assert not {"tares", "baked"} & words


def test_the_finished_game_draws_no_plurals():
    assert PlayRules().random_target(["tares", "baked"] * 500 + ["glass"]) == "glass"


def test_the_daily_game_survives_a_restart_and_is_played_once():
    play(daily_game(), "crane")
    game = daily_game()
    assert words_on(game) == ["crane"]
    assert WORD not in str(game.view())
    play(game, WORD)
    game = daily_game()
    game.handle({"type": "new"})
    game.handle({"type": "mode", "daily": True})
    play(game, "plant")
    assert words_on(game) == ["crane", WORD]
    assert extras(game)["statistics"]["distribution"] == [0, 1, 0, 0, 0, 0]


def test_a_second_window_gives_no_second_try():
    first, second = daily_game(), daily_game()
    play(first, "crane")
    play(second, WORD)
    assert words_on(second) == ["crane"]
    assert "another window" in second.view()["message"]


@pytest.mark.parametrize(
    ("won_days", "today", "streaks"),
    [
        ([1, 2, 3], 3, (3, 3)),
        ([1, 2, 3], 4, (3, 3)),  # today's game is still to be played
        ([1, 2, 3], 5, (0, 3)),
        ([1, 2, 4], 4, (1, 2)),
        ([2, 1], 1, (2, 2)),  # a flight westwards
    ],
)
def test_a_daily_streak_needs_every_day(won_days, today, streaks):
    for day in won_days:
        play(daily_game(f"2026-06-0{day}"), daily_word(date(2026, 6, day)))
    statistics = extras(daily_game(f"2026-06-0{today}"))["statistics"]
    assert (statistics["streak"], statistics["best_streak"]) == streaks


def test_statistics():
    assert statistics_of([]) == (0, 0, 0, 0, [0] * 6)
    assert statistics_of([3, 3, "lost", 6]) == (4, 75, 1, 2, [0, 0, 2, 0, 0, 1])
    assert statistics_of([1, *["lost"] * 7]).win_percent == 13


def test_giving_up_ends_a_streak_but_an_untouched_game_does_not():
    game = unlimited_game("catch")
    play(game, "catch")
    game.handle({"type": "new"})
    game.handle({"type": "new"})
    assert extras(game)["statistics"]["streak"] == 1
    play(game, "crane")
    game.handle({"type": "new"})
    assert game.view()["message"] == "You gave up. The word was CATCH."
    assert extras(game)["statistics"] == statistics_of([1])._replace(streak=0)._asdict()


def test_hard_mode_names_the_rule_and_earns_a_star():
    game = unlimited_game("catch")
    game.handle({"type": "hard", "on": True})
    play(game, "cacti", "carat")
    assert game.view()["message"] == "Guess must contain 2 C's"
    play(game, "catch")
    assert extras(game)["share"] == "Wordle Lab unlimited 2/6*\n\n🟩🟩🟨🟨⬜\n🟩🟩🟩🟩🟩"


def test_hard_mode_can_be_left_but_not_entered_during_a_game():
    game = daily_game()
    game.handle({"type": "hard", "on": True})
    play(game, "crane")
    game = daily_game()
    play(game, "plant")
    assert words_on(game) == ["crane"]
    game.handle({"type": "hard", "on": False})
    game.handle({"type": "hard", "on": True})
    assert game.view()["message"] == "Hard mode can only start with a new game."
    play(game, "plant", WORD)
    game.handle({"type": "hard", "on": True})
    assert extras(daily_game())["share"].startswith("Wordle Lab #153 3/6\n")


def test_a_loss_is_shared_as_x_and_counted_once():
    game = daily_game(DAY)
    play(game, *MISSES, WORD)
    assert extras(game)["share"].startswith("Wordle Lab #153 X/6\n")
    assert extras(game)["statistics"] == statistics_of(["lost"])._asdict()


def test_there_is_no_review_or_share_until_the_game_is_over():
    game = daily_game()
    play(game, "crane")
    game.handle({"type": "review"})
    assert (game.board.review, extras(game)["share"]) == (None, None)


def test_the_review_says_when_numpy_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    game = daily_game()
    play(game, WORD)
    game.handle({"type": "review"})
    assert "needs NumPy" in extras(game)["review"]["note"]

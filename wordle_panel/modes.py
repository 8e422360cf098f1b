"""The two ways to play: the word of the day, and as many games as you like."""

from collections.abc import Callable
from datetime import date

from wordle_panel.board import Board
from wordle_panel.daily import daily_word, puzzle_number
from wordle_panel.game import Game, Rules
from wordle_panel.hard_mode import ReuseLetter, rules_after
from wordle_panel.progress import LOST, UNFINISHED, DailyGame, Progress, Result
from wordle_panel.progress_file import ProgressFile
from wordle_panel.runtime.requests import Message
from wordle_panel.streaks import daily_results
from wordle_panel.words import word_list

Objection = Callable[[Game], str]  # says why a game shouldn't count, or gives ""


class ModeBoard(Board):
    """What both modes add to a board."""

    def begin(self, game: Game) -> None:
        super().begin(game)
        self.hard = False
        self.review: Message | None = None
        self.uncounted = ""  # why this game stays out of the statistics

    @property
    def under_way(self) -> bool:
        return bool(self.game.guesses) and not self.game.over

    def refusal(self, word: str) -> str | None:
        return super().refusal(word) or (self._broken_hard_rule(word) if self.hard else None)

    def _broken_hard_rule(self, word: str) -> str | None:
        for rule in rules_after(self.game.guesses):
            if isinstance(rule, ReuseLetter):
                # Problem 2's scoring can reveal more copies of a letter than the target has.
                # To ask for them all would make the game impossible to win.
                rule = rule._replace(times=min(rule.times, self.game.target.count(rule.letter)))
            if not rule.allows(word):
                return rule.message()
        return None

    def leave_hard_mode(self) -> None:
        self.hard = False


class UnlimitedBoard(ModeBoard):
    name = "unlimited"

    def __init__(self, rules: Rules, saved: ProgressFile, objection: Objection) -> None:
        super().__init__(rules)
        self._saved = saved
        self._objection = objection

    def handle(self, message: Message) -> Message:
        given_up = message["type"] == "new" and self.under_way and not self.uncounted
        earlier_target = self.game.target
        reply = super().handle(message)
        self.discount(self._objection(self.game))
        if given_up:
            self._record(UNFINISHED)
            self.remark = f"You gave up. The word was {earlier_target.upper()}."
        elif reply.get("accepted") and self.game.over and not self.uncounted:
            self._record(len(self.game.guesses) if self.game.won else LOST)
        return reply

    def discount(self, reason: str) -> None:
        self.uncounted = self.uncounted or reason

    def results(self, progress: Progress) -> list[Result]:
        return progress.unlimited

    def _record(self, result: Result) -> None:
        self._saved.update(lambda progress: progress.unlimited.append(result))


class DailyBoard(ModeBoard):
    """Its guesses live in the file, so a restart or a second window gives no second try."""

    def __init__(self, rules: Rules, saved: ProgressFile, day: date) -> None:
        super().__init__(rules, daily_word(day))
        self.day = day
        self.name = f"#{puzzle_number(day):,}"
        self._saved = saved
        self.catch_up()

    def catch_up(self) -> bool:
        """Show the guesses that are saved. Says whether that changed the board."""
        saved = self._saved.load().daily.get(self.day)
        if saved is None:
            return False
        is_behind = saved.guesses != self._words()
        if is_behind:
            self.begin(Game(self.rules, saved.target))
            for word in saved.guesses:
                self.game.play(word)
        self.hard = saved.hard
        return is_behind

    def handle(self, message: Message) -> Message:
        if self.catch_up():
            self.remark = "" if self.game.over else "This game went on in another window."
            return {}
        reply = super().handle(message)
        if reply.get("accepted"):
            self._save()
        return reply

    def refusal(self, word: str) -> str | None:
        # Whatever the rules say, everyone plays the day's game with the same words.
        return super().refusal(word) or (None if word in word_list else "Not in the word list")

    def leave_hard_mode(self) -> None:
        super().leave_hard_mode()
        self._save()

    def results(self, progress: Progress) -> list[Result]:
        return daily_results(progress.daily, self.day)

    def view(self) -> Message:
        return {**super().view(), "game": self.name}

    def _words(self) -> list[str]:
        return [word for word, _ in self.game.guesses]

    def _save(self) -> None:
        played = DailyGame(self.game.target, self._words(), self.hard)

        def keep(progress: Progress) -> None:
            kept = progress.daily.get(self.day, DailyGame(played.target))
            # If another window has got in first, its guess stands.
            if kept.guesses == played.guesses[: len(kept.guesses)]:
                progress.daily[self.day] = played

        self._saved.update(keep)
        self.catch_up()

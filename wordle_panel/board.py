"""Turns what the player does into moves of a Game, and the Game into what web/board.js draws."""

import re

from wordle_panel.game import Game, Rules
from wordle_panel.runtime.requests import Message
from wordle_panel.status import Scoring
from wordle_panel.words import MAX_GUESSES, WORD_LENGTH

TYPED = re.compile(f"[a-z]{{0,{WORD_LENGTH}}}")


class Board:
    def __init__(self, rules: Rules, target: str | None = None) -> None:
        self.rules = rules
        self.game_number = 0
        self.begin(Game(rules, target))

    def begin(self, game: Game) -> None:
        self.game = game
        self.game_number += 1
        self.remark = ""

    def handle(self, message: Message) -> Message:
        """Carry out one action of the player's, and return the reply to it."""
        match message:
            case {"type": "new"}:
                self.begin(Game(self.rules))
            case {"type": "guess", "word": str(word)} if TYPED.fullmatch(word):
                return {"accepted": self._submit(word)}
        return {}

    def _submit(self, word: str) -> bool:
        if self.game.over:
            return False
        self.remark = self.refusal(word) or ""
        if not self.remark:
            self.game.play(word)
        return not self.remark

    def refusal(self, word: str) -> str | None:
        return self.game.refusal(word)

    def view(self) -> Message:
        game = self.game
        return {
            "game": self.game_number,
            "size": {"rows": MAX_GUESSES, "letters": WORD_LENGTH},
            "rows": [
                {"word": word, "states": tile_states(scored)} for word, scored in game.guesses
            ],
            "keys": {ch: hint.name.lower() for ch, hint in game.hints.items() if hint},
            "over": game.over,
            "won": game.won,
            "message": self.remark or self._outcome(),
        }

    def _outcome(self) -> str:
        game = self.game
        if game.won:
            count = len(game.guesses)
            return f"You win! Solved in {count} {'guess' if count == 1 else 'guesses'}."
        return f"Out of guesses. The word was {game.target.upper()}." if game.lost else ""


def tile_states(scored: Scoring) -> list[str]:
    return [status.name.lower() for status in scored]

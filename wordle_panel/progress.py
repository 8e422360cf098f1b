"""All that is kept about a player, and its form in a file. docs/game.md describes the format."""

import json
import re
from dataclasses import asdict, dataclass, field
from datetime import date

from wordle_panel.words import MAX_GUESSES, WORD_LENGTH

FORMAT = 1
SAVED_WORD = re.compile(f"[a-z]{{{WORD_LENGTH}}}")

Result = int | str  # the number of guesses that won, or one of these two:
LOST = "lost"
UNFINISHED = "unfinished"
WINS = range(1, MAX_GUESSES + 1)


class UnreadableError(Exception):
    """A file holds no progress that we can read. The message completes "The file …"."""


@dataclass
class DailyGame:
    target: str
    guesses: list[str] = field(default_factory=list)
    hard: bool = False

    @property
    def result(self) -> Result:
        if self.target in self.guesses:
            return self.guesses.index(self.target) + 1
        return LOST if len(self.guesses) == MAX_GUESSES else UNFINISHED


@dataclass
class Progress:
    hard: bool = False
    contrast: bool = False
    daily: dict[date, DailyGame] = field(default_factory=dict)
    unlimited: list[Result] = field(default_factory=list)


def to_json(progress: Progress) -> bytes:
    daily = {day.isoformat(): asdict(game) for day, game in sorted(progress.daily.items())}
    return json.dumps({"format": FORMAT, **vars(progress), "daily": daily}).encode()


def from_json(content: bytes) -> Progress:
    try:
        return _read_progress(json.loads(content))
    except (ValueError, RecursionError):
        raise UnreadableError("is damaged") from None


def _read_progress(fields: object) -> Progress:
    match fields:
        case {"format": int(number)} if number > FORMAT:
            raise UnreadableError("comes from a newer Wordle Lab")
        case {
            "format": 1,
            "hard": bool(hard),
            "contrast": bool(contrast),
            "daily": dict(daily),
            "unlimited": list(results),
            **unknown,
        } if not unknown and all(result in (*WINS, LOST, UNFINISHED) for result in results):
            games = {date.fromisoformat(day): _read_game(game) for day, game in daily.items()}
            return Progress(hard, contrast, games, results)
    raise ValueError


def _read_game(fields: object) -> DailyGame:
    match fields:
        case {"target": str(target), "guesses": list(guesses), "hard": bool(hard), **unknown}:
            if not unknown and len(guesses) <= MAX_GUESSES and _are_words([target, *guesses]):
                return DailyGame(target, guesses, hard)
    raise ValueError


def _are_words(values: list[object]) -> bool:
    return all(isinstance(value, str) and SAVED_WORD.fullmatch(value) for value in values)

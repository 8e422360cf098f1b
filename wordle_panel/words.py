"""The words of the game."""

from functools import cached_property
from typing import Any, SupportsIndex

from wordle_panel.files import shipped_folder

WORD_LENGTH = 5
MAX_GUESSES = 6


class WordTuple(tuple[str, ...]):
    """A tuple of distinct words with instant searches, so that a check can ask about each."""

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self)}

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str) and item in self._positions

    def count(self, item: object) -> int:
        return int(item in self)

    def index(self, item: Any, *bounds: SupportsIndex) -> int:
        if item in self and not bounds:
            return self._positions[item]
        return super().index(item, *bounds)

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return WordTuple, (tuple(self),)  # the positions are quicker to rebuild than to send


WORDS_FILE = shipped_folder(__file__, "data") / "words.txt"
word_list = WordTuple(WORDS_FILE.read_text(encoding="ascii").split())

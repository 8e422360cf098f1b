"""The words of the game."""

from functools import cached_property

from wordle_panel.files import shipped_folder

WORD_LENGTH = 5
MAX_GUESSES = 6


class WordTuple(tuple[str, ...]):
    """A tuple whose `in` is instant, so that a check can ask about every word."""

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str) and item in self._members


WORDS_FILE = shipped_folder(__file__, "data") / "words.txt"
word_list = WordTuple(WORDS_FILE.read_text(encoding="ascii").split())

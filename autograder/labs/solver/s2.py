"""Problem 2: letter_counts."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from autograder import common_mistakes as common
from autograder.labs.solver import shared_mistakes as shared
from autograder.labs.solver.word_lists import word_lists
from autograder.mistakes import WrongPrograms
from autograder.problem import Problem
from wordle_solutions.letter_counts import letter_counts

wrong = WrongPrograms()


@wrong.shows(common.RETURN_IN_LOOP)
def first_word_only(words: Sequence[str]) -> object:
    return letter_counts(words[:1]) if words else None


@wrong.mistake(
    "counts-every-copy",
    "A repeated letter counts twice",
    "The question is how many words have the letter. How can you visit each of a word's letters "
    "only once?",
)
def every_copy(words: Sequence[str]) -> object:
    return Counter("".join(words))


@wrong.mistake(
    "tally-stays-at-one",
    "No count gets past 1",
    "When you meet a letter again, do you add to the number that is already stored?",
)
def sets_to_one(words: Sequence[str]) -> object:
    return dict.fromkeys("".join(words), 1)


@wrong.mistake(
    "tally-off-by-one",
    "Every count is off by one",
    "What should a letter's count be just after the first word that has it?",
)
def first_is_zero(words: Sequence[str]) -> object:
    return {ch: count - 1 for ch, count in letter_counts(words).items()}


@wrong.variant
def first_is_two(words: Sequence[str]) -> object:
    return {ch: count + 1 for ch, count in letter_counts(words).items()}


@wrong.mistake(
    "tally-is-reset",
    "Only the last word is counted",
    "Earlier words are forgotten. How often should the dictionary be made, and which lines belong "
    "inside the loop?",
)
def last_word_only(words: Sequence[str]) -> object:
    return letter_counts(words[-1:]) if words else {}


@wrong.mistake(
    "counts-words",
    "The keys are words, not letters",
    "A loop over the list gives you words. What gives you the letters of each one?",
    lambda seen: isinstance(seen.got, dict) and any(len(str(key)) > 1 for key in seen.got),
)
def whole_words(words: Sequence[str]) -> object:
    return Counter(words)


@wrong.mistake(
    "zero-counts-kept",
    "Letters that no word has are listed",
    "Only letters that occur get an entry. When should a letter be added?",
    lambda seen: isinstance(seen.got, dict) and len(seen.got) == len(ascii_lowercase),
)
def whole_alphabet(words: Sequence[str]) -> object:
    return dict.fromkeys(ascii_lowercase, 0) | letter_counts(words)


@wrong.shows(common.MISSING_KEY)
def adds_to_nothing(words: Sequence[str]) -> object:
    counts: dict[str, int] = {}
    for ch in "".join(words):
        counts[ch] += 1
    return counts


@wrong.shows(shared.FAILS_ON_EMPTY)
def needs_a_word(words: Sequence[str]) -> object:
    return letter_counts(words) or None


PROBLEM = Problem(
    id="s2",
    title="Problem 2",
    points=1,
    solution=letter_counts,
    examples=[(["plant", "slant"],), (["geese", "sheep"],), ([],)],
    hidden_cases=lambda: ((words,) for words in word_lists()),
    hints=(
        "Keep a tally on paper for two words. What do you do when a letter is new, and what when "
        "it has a tally already?",
        "You need a loop inside a loop: words outside, letters inside. A set made from a word "
        "holds each of its letters once.",
        "Make an empty dictionary before the loops. For each distinct letter of each word, store "
        "its count so far plus one, taking zero if it has none. Return after both loops.",
    ),
    wrong=wrong,
)

"""Problem 3: rank_by_frequency."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from autograder import common_mistakes as common
from autograder.labs.solver import shared_mistakes as shared
from autograder.labs.solver.rankings import Scores, highest_first, wrong_rankings
from autograder.labs.solver.word_lists import word_lists
from autograder.problem import Problem
from wordle_panel.words import word_list
from wordle_solutions.letter_counts import letter_counts
from wordle_solutions.rank_by_frequency import rank_by_frequency


def scores(
    words: Sequence[str], counts: Mapping[str, int], letters: Callable[[str], Iterable[str]] = set
) -> Scores:
    return {word: sum(counts[ch] for ch in letters(word)) for word in words}


@cache
def counts_in_word_list() -> dict[str, int]:
    return letter_counts(word_list)


wrong = wrong_rankings(lambda words: scores(words, letter_counts(words)))


@wrong.mistake(
    "scores-every-copy",
    "A repeated letter scores twice",
    "A second **e** tests nothing new. Which of a word's letters should add to its score?",
)
def every_copy(words: Sequence[str]) -> object:
    return highest_first(scores(words, letter_counts(words), list))


@wrong.variant
def every_copy_in_both(words: Sequence[str]) -> object:
    return highest_first(scores(words, Counter("".join(words)), list))


@wrong.mistake(
    "counts-every-copy-when-ranking",
    "The counts include repeated letters",
    "A letter is worth the number of words that have it. Which function of yours knows that?",
)
def own_counts(words: Sequence[str]) -> object:
    return highest_first(scores(words, Counter("".join(words))))


@wrong.mistake(
    "counts-the-whole-list",
    "The letters are counted in `word_list`",
    "What is common changes as words are ruled out. Which words should be counted?",
)
def whole_list(words: Sequence[str]) -> object:
    return highest_first(scores(words, counts_in_word_list()))


@wrong.mistake(
    "score-keeps-growing",
    "Each word's score includes the words before it",
    "The later a word comes, the higher it scores. Where should the total go back to 0?",
)
def running_total(words: Sequence[str]) -> object:
    return list(reversed(words))


@wrong.shows(common.CHANGES_ARGUMENTS)
def sorts_in_place(words: list[str]) -> object:
    words[:] = rank_by_frequency(words)
    return words


@wrong.shows(shared.FAILS_ON_EMPTY)
def needs_a_word(words: Sequence[str]) -> object:
    return rank_by_frequency(words) or None


PROBLEM = Problem(
    id="s3",
    title="Problem 3",
    points=2,
    solution=rank_by_frequency,
    examples=[(["geese", "slant", "sheep"],), (["jumpy", "heart", "earth"],)],
    hidden_cases=lambda: ((words,) for words in word_lists()),
    hints=(
        "There are two jobs here: giving one word its score, and sorting. Can you do the first "
        "by hand for `sheep` in the first example?",
        "`sorted` takes a `key`: a function that turns an item into its score. A function defined "
        "inside yours can use the counts that you have already worked out.",
        "Count the letters once. Define a small function that adds up the counts of a word's "
        "distinct letters. Return the words sorted with that as the key, largest first.",
    ),
    wrong=wrong,
)

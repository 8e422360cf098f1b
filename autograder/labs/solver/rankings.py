"""Ways to sort by a score wrongly, which are the same whatever the score."""

from collections.abc import Callable, Sequence
from typing import Any

from autograder.labs.solver import shared_mistakes as shared
from autograder.mistakes import Mistake, Program, WrongPrograms

Scores = dict[str, float]  # by word, in the order given
Ranking = Callable[[Scores], object]


def highest_first(scores: Scores) -> list[str]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _lowest_first(scores: Scores) -> list[str]:
    return sorted(scores, key=scores.__getitem__)


def _pairs(scores: Scores) -> list[tuple[float, str]]:
    return sorted((score, word) for word, score in scores.items())


def _words(pairs: Sequence[tuple[float, str]]) -> list[str]:
    return [word for _, word in pairs]


def _one_word_per_score(scores: Scores) -> list[str]:
    by_score = {score: word for word, score in scores.items()}
    return [by_score[score] for score in sorted(by_score, reverse=True)]


WRONG_RANKINGS: list[tuple[Mistake, Ranking]] = [
    (shared.WORST_FIRST, _lowest_first),
    (shared.WORST_FIRST, lambda scores: _words(_pairs(scores))),
    (shared.TIES_REORDERED, lambda scores: _lowest_first(scores)[::-1]),
    (shared.TIES_REORDERED, lambda scores: _words(_pairs(scores))[::-1]),
    (shared.TIES_REORDERED, lambda scores: highest_first(dict(sorted(scores.items())))),
    (shared.TIES_DROPPED, _one_word_per_score),
    (shared.NOT_RANKED, list),
    (shared.NOT_RANKED, sorted),
    (shared.NOT_RANKED, lambda scores: sorted(scores, reverse=True)),
    (shared.SCORES_FOR_WORDS, _pairs),
    (shared.BEST_FOR_RANKING, lambda scores: "".join(highest_first(scores)[:1])),
]


def wrong_rankings(scores_of: Callable[..., Scores]) -> WrongPrograms:
    """Programs that find the right scores from their arguments, and then sort them wrongly."""

    def program(ranking: Ranking) -> Program:
        def rank(*arguments: Any) -> object:
            return ranking(scores_of(*arguments))

        return rank

    wrong = WrongPrograms()
    for mistake, ranking in WRONG_RANKINGS:
        wrong.shows(mistake)(program(ranking))
    return wrong

"""Mistakes that several of this lab's problems can draw."""

from autograder.mistakes import Evidence, Mistake


def _fails_only_on_nothing(seen: Evidence) -> bool:
    return bool(seen.misses) and not any(miss.arguments[0] for miss in seen.misses)


def _keeps_scores(seen: Evidence) -> bool:
    if isinstance(seen.got, dict):
        return True
    items = seen.got if isinstance(seen.got, (list, tuple)) else []
    return any(isinstance(item, (int, float, list, tuple)) for item in items)


def _only_the_order_differs(seen: Evidence) -> bool:
    return bool(seen.misses) and all(
        isinstance(got, (list, tuple, set)) and sorted(got, key=str) == sorted(expected)
        for _, got, expected in seen.misses
    )


FAILS_ON_EMPTY = Mistake(
    "fails-on-empty",
    "It goes wrong when there is nothing to work on",
    "All else is right. What should come back when there are no words at all?",
    _fails_only_on_nothing,
)
ORDER_IS_LOST = Mistake(
    "order-is-lost",
    "The right words, but not as a list in the right order",
    "Which order does the problem ask for? Remember that a set has none.",
    _only_the_order_differs,
)
SCORES_FOR_WORDS = Mistake(
    "scores-for-words",
    "The scores are in the answer",
    "The scores only decide the order. What should each item of the list be?",
    _keeps_scores,
)
BEST_FOR_RANKING = Mistake(
    "best-for-ranking",
    "It gives one word instead of a ranking",
    "The panel shows several suggestions. How can you give all the words, the best first?",
    lambda seen: isinstance(seen.got, str),
)
WORST_FIRST = Mistake(
    "worst-first",
    "The ranking is upside down",
    "Sorting puts the smallest score first unless you say otherwise. Which should come first here?",
)
TIES_REORDERED = Mistake(
    "ties-reordered",
    "Words with equal scores change places",
    "A tie keeps the order that it came in. Does your sort look at the word as well as its score, "
    "or do you turn the list round after sorting?",
)
TIES_DROPPED = Mistake(
    "ties-dropped",
    "Words with equal scores go missing",
    "A dictionary holds one value for each key. What happens when two words have the same score?",
)
NOT_RANKED = Mistake(
    "not-ranked",
    "The scores don't decide the order",
    "Is the sort told about the scores, and do you return the list that it gives back?",
)

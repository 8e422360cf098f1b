"""Problem 3: is_win."""

from collections.abc import Iterator
from itertools import product

from autograder import common_mistakes as common
from autograder.mistakes import WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.status import ABSENT, CORRECT, PRESENT, Scoring, from_pattern
from wordle_panel.words import WORD_LENGTH
from wordle_solutions.is_win import is_win

wrong = WrongPrograms()


def every_scoring() -> Iterator[Arguments]:
    scorings = list(product((CORRECT, PRESENT, ABSENT), repeat=WORD_LENGTH))
    scorings.sort(key=lambda scored: -scored.count(CORRECT))
    for kind in (list, tuple):
        for scored in scorings:
            yield (kind(scored),)


@wrong.shows(common.RETURN_IN_LOOP)
def first_tile_decides(scored: Scoring) -> object:
    return scored[0] is CORRECT


@wrong.variant
def first_tile_decides_or_nothing(scored: Scoring) -> object:
    return True if scored[0] is CORRECT else None


@wrong.mistake(
    "last-tile-decides",
    "Only the last tile decides",
    "Can a later tile undo what an earlier one showed? And in `a and b == CORRECT`, which of the "
    "two is compared?",
)
def last_tile_decides(scored: Scoring) -> object:
    return scored[-1] is CORRECT


@wrong.mistake(
    "any-green-wins",
    "One green is enough to win",
    "A win needs all five. Which kind of tile settles the answer the moment you see it?",
)
def any_green(scored: Scoring) -> object:
    return CORRECT in scored


@wrong.mistake(
    "yellow-counts-as-win",
    "Yellow tiles count towards a win",
    "A row without gray can still have letters in the wrong place. Which status must every tile "
    "have?",
)
def no_gray(scored: Scoring) -> object:
    return ABSENT not in scored


@wrong.variant
def no_gray_and_a_green(scored: Scoring) -> object:
    return ABSENT not in scored and CORRECT in scored


@wrong.mistake(
    "gray-counts-as-win",
    "Gray tiles count towards a win",
    "Two statuses spoil a win. Does your test look for both?",
)
def no_yellow(scored: Scoring) -> object:
    return PRESENT not in scored


@wrong.mistake(
    "all-alike-wins",
    "Any five equal tiles win",
    "Five grays are all alike too. What must they be equal to?",
)
def all_alike(scored: Scoring) -> object:
    return len(set(scored)) == 1


@wrong.mistake(
    "list-or-tuple-only",
    "It works for only one of list and tuple",
    "A list never equals a tuple, even with the same items, and `scored` can be either. How can "
    "you look at the items instead?",
)
def equals_a_list(scored: Scoring) -> object:
    return scored == [CORRECT] * 5


@wrong.variant
def equals_a_tuple(scored: Scoring) -> object:
    return scored == (CORRECT,) * 5


@wrong.mistake(
    "too-few-greens",
    "It asks for the wrong number of greens",
    "How many tiles are there, and how many of them must be `CORRECT`?",
)
def four_will_do(scored: Scoring) -> object:
    return scored.count(CORRECT) >= 4


@wrong.variant
def most_will_do(scored: Scoring) -> object:
    return scored.count(CORRECT) >= 3


@wrong.variant
def exactly_four(scored: Scoring) -> object:
    return scored.count(CORRECT) == 4


@wrong.mistake(
    "win-inverted",
    "True and False are the wrong way round",
    "What should the function give when it finds a tile that isn't `CORRECT`?",
)
def inverted(scored: Scoring) -> object:
    return not is_win(scored)


@wrong.mistake(
    "never-wins",
    "Nothing ever wins",
    "Your test fails even for five greens. Does it compare each tile with the status `CORRECT`, "
    "without quotes? If you count, how far can the count get?",
)
def compares_with_text(scored: Scoring) -> object:
    return all(str(status) == "correct" for status in scored)


@wrong.mistake(
    "always-wins",
    "Everything wins",
    "Your test passes even for five grays. A status on its own always counts as true: is each "
    "tile compared with `CORRECT`?",
)
def all_are_truthy(scored: Scoring) -> object:
    return all(scored)


@wrong.mistake(
    "skips-a-tile",
    "A tile is never looked at",
    "Five tiles have the positions 0 to 4. Which of them does your code test?",
    lambda seen: any(
        seen.behaves_like(lambda scored, i=i: is_win([*scored[:i], *scored[i + 1 :]]))
        for i in range(WORD_LENGTH)
    ),
)
def first_four(scored: Scoring) -> object:
    return is_win(scored[:4])


@wrong.shows(common.PRINT_FOR_RETURN)
def prints(scored: Scoring) -> None:
    print(is_win(scored))


@wrong.shows(common.MISSING_RETURN)
def silent_on_a_loss(scored: Scoring) -> object:
    return is_win(scored) or None


@wrong.shows(common.TEXT_FOR_VALUE)
def in_quotes(scored: Scoring) -> object:
    return str(is_win(scored))


@wrong.shows(common.NOT_A_BOOLEAN)
def one_or_zero(scored: Scoring) -> object:
    return int(is_win(scored))


@wrong.shows(common.LEFTOVER_RAISE)
def placeholder_below(scored: Scoring) -> object:
    if is_win(scored):
        return True
    raise NotImplementedError


@wrong.shows(common.UNKNOWN_NAME)
def lower_case_true(scored: Scoring) -> object:
    return is_win(scored) and true  # type: ignore[name-defined]  # noqa: F821


PROBLEM = Problem(
    id="p3",
    title="Problem 3",
    points=1,
    solution=is_win,
    examples=[(from_pattern(pattern),) for pattern in ("ggggg", "ggygg", "-----")],
    hidden_cases=every_scoring,
    tiny_cases=True,
    hints=(
        "How many tiles that aren't green does it take to rule out a win?",
        "You can say no as soon as you meet one such tile. You can say yes only when you have "
        "seen all five.",
        "Loop over the statuses, and leave with the answer no at the first that isn't `CORRECT`. "
        "The answer yes belongs after the loop, not inside it.",
    ),
    wrong=wrong,
)

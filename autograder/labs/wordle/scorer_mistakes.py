"""Mistakes in scoring single letters, which Problem 2 and the Stretch have in common."""

from collections.abc import Callable
from typing import Any

from autograder import common_mistakes as common
from autograder.mistakes import Evidence, WrongPrograms
from wordle_panel.runtime.values import is_scoring
from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status
from wordle_solutions.score_guess_simple import score_guess

PLACES = range(5)
wrong = WrongPrograms()


def pick(green: bool, yellow: bool) -> Status:
    return CORRECT if green else PRESENT if yellow else ABSENT


def lengths(seen: Evidence) -> set[int]:
    """The lengths of the lists returned; none unless every value is a list of statuses."""
    distinct = {id(value): value for value in seen.values}.values()
    if all(is_scoring(value) or value == [] for value in distinct):
        return set(map(len, distinct))
    return set()


def colours_used(seen: Evidence) -> set[Status]:
    return set().union(*seen.values) if lengths(seen) == {5} else set()


def errs_only_on_repeats(seen: Evidence) -> bool:
    return lengths(seen) == {5} and all(
        len(set(target)) < 5 or len(set(guess)) < 5 for (target, guess), _, _ in seen.misses
    )


def loses_greens(seen: Evidence) -> bool:
    """Whether greens go missing where a letter repeats, and none is false."""
    changes = {
        (got[i], expected[i])
        for _, got, expected in (seen.misses if errs_only_on_repeats(seen) else [])
        for i in PLACES
        if got[i] is not expected[i]
    }
    return any(right is CORRECT for _, right in changes) and all(
        given is not CORRECT for given, _ in changes
    )


def puts_greens_first(seen: Evidence) -> bool:
    return lengths(seen) == {5} and all(
        CORRECT not in got[expected.count(CORRECT) :]
        and got.count(CORRECT) == expected.count(CORRECT)
        for _, got, expected in seen.calls
    )


def errs_only_at(place: int) -> Callable[[Evidence], bool]:
    def symptom(seen: Evidence) -> bool:
        return lengths(seen) == {5} and all(
            got[place] is ABSENT and all(got[i] is expected[i] for i in PLACES if i != place)
            for _, got, expected in seen.misses
        )

    return symptom


@wrong.shows(common.RETURN_IN_LOOP)
def first_letter_in_a_list(target: str, guess: str) -> object:
    return score_guess(target, guess)[:1]


@wrong.variant
def first_status_alone(target: str, guess: str) -> object:
    return score_guess(target, guess)[0]


@wrong.variant
def first_letter_among_grays(target: str, guess: str) -> object:
    return score_guess(target, guess)[:1] + [ABSENT] * 4


@wrong.mistake(
    "only-last-letter",
    "Only the last letter's status is kept",
    "Each pass of the loop throws away the one before. Is the list created before the loop, "
    "and added to inside it?",
)
def list_made_in_the_loop(target: str, guess: str) -> object:
    return score_guess(target, guess)[-1:]


@wrong.variant
def last_status_alone(target: str, guess: str) -> object:
    return score_guess(target, guess)[-1]


@wrong.mistake(
    "first-place-only",
    "A repeated letter is always taken to be its first copy",
    "`index` and `find` give only the first place of a letter. How can your loop know the "
    "position that it is at now?",
)
def first_place_in_guess(target: str, guess: str) -> object:
    return [pick(target[guess.index(ch)] == ch, ch in target) for ch in guess]


@wrong.variant
def first_place_in_target(target: str, guess: str) -> object:
    return [pick(target.find(ch) == i, ch in target) for i, ch in enumerate(guess)]


@wrong.variant
def first_place_in_both(target: str, guess: str) -> object:
    return [pick(target.find(ch) == guess.find(ch), ch in target) for ch in guess]


@wrong.mistake(
    "one-status-per-letter",
    "Copies of a letter share one status",
    "Two copies of a letter can have different colours. Do you keep your results by letter, "
    "or by position?",
)
def keyed_by_letter(target: str, guess: str) -> object:
    by_letter = dict(zip(guess, score_guess(target, guess), strict=True))
    return [by_letter[ch] for ch in guess]


@wrong.variant
def values_of_a_dictionary(target: str, guess: str) -> object:
    return list(dict(zip(guess, score_guess(target, guess), strict=True)).values())


@wrong.mistake(
    "searches-part-of-target",
    "It searches only part of the target",
    "A letter is `PRESENT` wherever else it stands in the target. Which positions does your "
    "search leave out?",
)
def looks_right(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch in target[i:]) for i, ch in enumerate(guess)]


@wrong.variant
def looks_left(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch in target[:i]) for i, ch in enumerate(guess)]


@wrong.variant
def find_above_zero(target: str, guess: str) -> object:
    return [pick(ch == target[i], target.find(ch) > 0) for i, ch in enumerate(guess)]


@wrong.variant
def skips_first_of_target(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch in target[1:]) for i, ch in enumerate(guess)]


@wrong.variant
def skips_last_of_target(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch in target[:4]) for i, ch in enumerate(guess)]


@wrong.mistake(
    "inner-loop-decides-early",
    "One comparison decides for the whole search",
    "Your search through the target keeps only its first or its last comparison. When can you "
    "be sure that a letter is `ABSENT`?",
)
def last_comparison_wins(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch == target[4]) for i, ch in enumerate(guess)]


@wrong.variant
def first_comparison_wins(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch == target[0]) for i, ch in enumerate(guess)]


@wrong.mistake(
    "yellow-and-gray-swapped",
    "PRESENT and ABSENT are swapped",
    "Which status means that the letter is somewhere else in the target?",
)
def not_in(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch not in target) for i, ch in enumerate(guess)]


@wrong.mistake(
    "green-and-yellow-swapped",
    "CORRECT and PRESENT are swapped",
    "Which status means the right letter in the right place?",
)
def swaps_colours(target: str, guess: str) -> object:
    swap = {CORRECT: PRESENT, PRESENT: CORRECT, ABSENT: ABSENT}
    return [swap[status] for status in score_guess(target, guess)]


@wrong.mistake(
    "scoring-backwards",
    "The statuses come out backwards",
    "The first status belongs to the first letter. At which end do you add each new one?",
)
def backwards(target: str, guess: str) -> object:
    return score_guess(target, guess)[::-1]


@wrong.mistake(
    "position-never-moves",
    "Every letter is compared with the same place",
    "Which letter of the target does the second letter of the guess face? Does your position "
    "move on with each pass?",
)
def stuck_at_zero(target: str, guess: str) -> object:
    return [pick(ch == target[0], ch in target) for ch in guess]


@wrong.mistake(
    "compares-whole-words",
    "It compares whole words instead of letters",
    "Each tile is about one letter. How do you get the letter at one position of each word?",
)
def whole_words(target: str, guess: str) -> object:
    return [pick(guess == target, guess in target)] * 5


@wrong.variant
def whole_words_for_green(target: str, guess: str) -> object:
    return [pick(guess == target, ch in target) for ch in guess]


@wrong.mistake(
    "too-many-statuses",
    "A letter gets more than one status",
    "Each letter needs exactly one. Can two of your `append` lines run for the same letter, "
    "through separate `if`s or an inner loop?",
    lambda seen: max(lengths(seen), default=0) > 5,
)
def separate_ifs(target: str, guess: str) -> object:
    scored = []
    for i, ch in enumerate(guess):
        if ch == target[i]:
            scored.append(CORRECT)
        scored.append(PRESENT if ch in target else ABSENT)
    return scored


@wrong.mistake(
    "skips-a-letter",
    "The loop misses a letter at one end",
    "Five letters have the positions 0 to 4. Which positions does your loop visit?",
    lambda seen: lengths(seen) == {4} or errs_only_at(0)(seen) or errs_only_at(4)(seen),
)
def four_letters(target: str, guess: str) -> object:
    return score_guess(target, guess)[:4]


@wrong.mistake(
    "letter-without-status",
    "Some letters get no status",
    "The list should always have five items. For which letters does none of your `append` "
    "lines run?",
    lambda seen: len(lengths(seen)) > 1,
)
def no_else(target: str, guess: str) -> object:
    return [status for status in score_guess(target, guess) if status is not ABSENT]


@wrong.mistake(
    "never-green",
    "No letter is ever CORRECT",
    "A letter in the right place is also in the target. Which test comes first, and can a "
    "later line replace its result?",
    lambda seen: colours_used(seen) == {PRESENT, ABSENT},
)
def yellow_first(target: str, guess: str) -> object:
    return [PRESENT if ch in target else ABSENT for ch in guess]


@wrong.mistake(
    "never-yellow",
    "No letter is ever PRESENT",
    "What should happen to a letter that is in the target, but elsewhere? Can your test for "
    "that ever be true?",
    lambda seen: colours_used(seen) == {CORRECT, ABSENT},
)
def green_or_gray(target: str, guess: str) -> object:
    return [pick(ch == target[i], False) for i, ch in enumerate(guess)]


@wrong.mistake(
    "never-gray",
    "No letter is ever ABSENT",
    "Your test for `PRESENT` is true for every letter. In which word does it look?",
    lambda seen: colours_used(seen) == {CORRECT, PRESENT},
)
def looks_in_itself(target: str, guess: str) -> object:
    return [pick(ch == target[i], ch in guess) for i, ch in enumerate(guess)]


@wrong.mistake(
    "green-is-overwritten",
    "A green doesn't stay green",
    "A letter in the right place is always `CORRECT`. Can a later step replace that, or can "
    "another copy of the letter get in first?",
    loses_greens,
)
def last_copy_in_target_decides(target: str, guess: str) -> object:
    return [
        pick(target.find(ch) == i == target.rfind(ch), ch in target) for i, ch in enumerate(guess)
    ]


@wrong.mistake(
    "statuses-out-of-place",
    "The greens are all moved to the front",
    "Each status belongs at its own letter's position. If you `append` in two separate loops, in "
    "what order do they end up?",
    puts_greens_first,
)
def appends_in_two_loops(target: str, guess: str) -> object:
    return sorted(score_guess(target, guess), key=lambda status: status is not CORRECT)


@wrong.mistake(
    "status-carries-over",
    "A letter inherits the status of the one before",
    "What does your status variable hold when none of the tests is true for a letter?",
)
def never_resets(target: str, guess: str) -> object:
    scored = [ABSENT]
    for status in score_guess(target, guess):
        scored.append(scored[-1] if status is ABSENT else status)
    return scored[1:]


@wrong.variant
def never_resets_its_flag(target: str, guess: str) -> object:
    return [
        pick(ch == target[i], any(earlier in target for earlier in guess[: i + 1]))
        for i, ch in enumerate(guess)
    ]


@wrong.mistake(
    "booleans-for-statuses",
    "It gives True and False instead of statuses",
    "A tile has three possible colours. Which three values stand for them?",
    lambda seen: isinstance(seen.got, list) and any(type(item) is bool for item in seen.got),
)
def true_or_false(target: str, guess: str) -> object:
    return [ch == target[i] for i, ch in enumerate(guess)]


@wrong.mistake(
    "nested-scoring",
    "The statuses are wrapped in something",
    "The game needs one flat list of five statuses. What exactly do you add to it each time?",
    lambda seen: (
        isinstance(seen.got, (list, tuple))
        and any(isinstance(item, (list, tuple)) for item in seen.got)
    ),
)
def lists_in_a_list(target: str, guess: str) -> object:
    return [[status] for status in score_guess(target, guess)]


@wrong.shows(common.STRINGS_FOR_STATUSES)
def names_in_quotes(target: str, guess: str) -> object:
    return [status.name for status in score_guess(target, guess)]


@wrong.shows(common.NUMBERS_FOR_STATUSES)
def numbers(target: str, guess: str) -> object:
    return [status.value for status in score_guess(target, guess)]


@wrong.shows(common.LAZY_RESULT)
def yields(target: str, guess: str) -> object:
    yield from score_guess(target, guess)


@wrong.shows(common.ITEM_AS_POSITION)
def letter_as_index(target: Any, guess: Any) -> object:
    return [pick(guess[ch] == target[ch], ch in target) for ch in guess]


@wrong.shows(common.PAST_THE_END)
def six_letters(target: str, guess: str) -> object:
    return [pick(guess[i] == target[i], guess[i] in target) for i in range(1, 6)]


@wrong.shows(common.LOOPS_OVER_A_NUMBER)
def range_of_a_word(target: str, guess: Any) -> object:
    return [pick(guess[i] == target[i], guess[i] in target) for i in range(guess)]


@wrong.shows(common.STORES_INTO_EMPTY_LIST)
def stores_by_position(target: str, guess: str) -> object:
    scored: list[Status] = []
    for i in PLACES:
        scored[i] = pick(guess[i] == target[i], guess[i] in target)
    return scored


@wrong.shows(common.ADDS_A_BARE_ITEM)
def plus_equals(target: str, guess: str) -> object:
    scored: Any = []
    for status in score_guess(target, guess):
        scored += status
    return scored


@wrong.shows(common.KEEPS_APPENDS_RESULT)
def assigns_append(target: str, guess: str) -> object:
    scored: Any = []
    for status in score_guess(target, guess):
        scored = scored.append(status)
    return scored

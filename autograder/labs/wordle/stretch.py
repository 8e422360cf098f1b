"""The Stretch: score_guess by the real rule."""

from collections.abc import Callable, Iterable
from typing import Any

from autograder import common_mistakes as common
from autograder.labs.wordle import scorer_mistakes
from autograder.labs.wordle.scorer_cases import scorer_cases
from autograder.labs.wordle.scorer_mistakes import PLACES, errs_only_on_repeats, lengths, pick
from autograder.mistakes import Evidence, WrongPrograms
from autograder.problem import Problem
from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status
from wordle_solutions.score_guess import score_guess
from wordle_solutions.score_guess_simple import score_guess as simple_score_guess

wrong = WrongPrograms(scorer_mistakes.wrong)


def greens(target: str, guess: str) -> tuple[list[Status], list[str]]:
    """The first pass, done right: the scoring so far, and the target's unclaimed letters."""
    scored = [pick(guess[i] == target[i], False) for i in PLACES]
    return scored, [target[i] for i in PLACES if scored[i] is ABSENT]


def yellows(
    guess: str, scored: list[Status], spare: list[str], places: Iterable[int] = PLACES
) -> list[Status]:
    """The second pass, done right."""
    for i in places:
        if scored[i] is not CORRECT and guess[i] in spare:
            scored[i] = PRESENT
            spare.remove(guess[i])
    return scored


def slips(seen: Evidence) -> set[str]:
    """Each way in which some letter of some guess was scored wrongly."""
    found = set()
    for (_, guess), got, expected in seen.misses if lengths(seen) == {5} else []:
        for letter in {guess[i] for i in PLACES if got[i] is not expected[i]}:
            places = [i for i in PLACES if guess[i] == letter]
            found.add(slip([got[i] for i in places], [expected[i] for i in places]))
    return found


def slip(got: list[Status], expected: list[Status]) -> str:
    """What is wrong with the statuses of one letter's copies."""
    if got.count(CORRECT) > expected.count(CORRECT):
        return "false green"
    if any(
        right is CORRECT and given is not CORRECT
        for given, right in zip(got, expected, strict=True)
    ):
        return "lost green"
    if got.count(PRESENT) == expected.count(PRESENT):
        return "misplaced yellow"
    if got.count(PRESENT) < expected.count(PRESENT):
        return "missing yellow"
    if CORRECT not in expected:
        return "extra yellow"
    last_green = max(i for i, status in enumerate(expected) if status is CORRECT)
    extras = [i for i, status in enumerate(got) if status is not expected[i]]
    return "extra before green" if max(extras) < last_green else "extra after green"


def slips_within(needed: str, *allowed: str) -> Callable[[Evidence], bool]:
    def symptom(seen: Evidence) -> bool:
        found = slips(seen) if errs_only_on_repeats(seen) else set()
        return needed in found and found <= {needed, *allowed}

    return symptom


@wrong.mistake(
    "simple-rule",
    "Letters are never used up",
    "This is Problem 2's rule: every copy of a letter is marked, however few the target has. "
    "What should happen once a letter of the target has been claimed?",
)
def no_counting(target: str, guess: str) -> object:
    return simple_score_guess(target, guess)


@wrong.mistake(
    "yellow-before-greens",
    "A yellow takes a letter that a later green needs",
    "Going from left to right just once, can you know that a green further on needs this "
    "letter? Which colour has to be settled first, for the whole word?",
    slips_within("extra before green"),
)
def one_pass(target: str, guess: str) -> object:
    return [
        pick(ch == target[i], guess[: i + 1].count(ch) <= target.count(ch))
        for i, ch in enumerate(guess)
    ]


@wrong.mistake(
    "greens-claim-nothing",
    "Greens don't use up their letter",
    "A letter that made a tile green is then counted again for a yellow. What should the green "
    "pass do to the letters that are left?",
    slips_within("extra after green", "extra before green"),
)
def greens_are_free(target: str, guess: str) -> object:
    return yellows(guess, greens(target, guess)[0], list(target))


@wrong.mistake(
    "yellows-claim-nothing",
    "Yellows don't use up their letter",
    "One letter of the target turns more tiles yellow than it may. What changes when you mark a "
    "yellow, and does your test stop at exactly the right count?",
    slips_within("extra yellow", "extra before green", "extra after green"),
)
def yellows_are_free(target: str, guess: str) -> object:
    scored, spare = greens(target, guess)
    return [pick(scored[i] is CORRECT, guess[i] in spare) for i in PLACES]


@wrong.mistake(
    "yellows-from-the-right",
    "The wrong copy turns yellow",
    "The number of yellows is right. When there are too few letters to go round, which copy in "
    "the guess gets one first?",
    slips_within("misplaced yellow"),
)
def right_to_left(target: str, guess: str) -> object:
    return yellows(guess, *greens(target, guess), reversed(PLACES))


@wrong.mistake(
    "all-or-nothing-yellows",
    "Too many copies turn them all gray",
    "When the guess has more copies of a letter than the target, some can still be yellow. How "
    "many copies are left at the moment that you reach this one?",
)
def compares_totals(target: str, guess: str) -> object:
    return [
        pick(ch == target[i], guess.count(ch) <= target.count(ch)) for i, ch in enumerate(guess)
    ]


@wrong.variant
def compares_leftover_totals(target: str, guess: str) -> object:
    scored, spare = greens(target, guess)
    unmatched = [guess[i] for i in PLACES if scored[i] is ABSENT]
    return [
        pick(scored[i] is CORRECT, unmatched.count(guess[i]) <= spare.count(guess[i]))
        for i in PLACES
    ]


@wrong.mistake(
    "crosses-out-wrong-place",
    "A yellow crosses out the wrong letter of the target",
    "A yellow letter stands somewhere else in the target. Do you cross it out there, or at the "
    "guess's position?",
)
def crosses_out_opposite(target: str, guess: str) -> object:
    scored = greens(target, guess)[0]
    letters = ["" if scored[i] is CORRECT else target[i] for i in PLACES]
    for i in PLACES:
        if scored[i] is ABSENT and guess[i] in letters:
            scored[i], letters[i] = PRESENT, ""
    return scored


@wrong.mistake(
    "uses-up-too-much",
    "Letters are used up too soon",
    "A tile stays gray although the target has a copy to spare. Does each green or yellow use "
    "up exactly one copy of its letter, and nothing else?",
    slips_within("missing yellow", "misplaced yellow"),
)
def replaces_every_copy(target: str, guess: str) -> object:
    scored, spare = greens(target, guess)
    return yellows(guess, scored, list(set(spare)))


@wrong.mistake(
    "marks-letters-once",
    "It tracks which letters were seen, not how many are left",
    "The target can hold a letter twice, and a green can come after a yellow. What do you need to "
    "know about a letter besides whether you have met it?",
)
def first_copy_only(target: str, guess: str) -> object:
    return [
        pick(ch == target[i], ch in target and ch not in guess[:i]) for i, ch in enumerate(guess)
    ]


@wrong.shows(common.MISSING_KEY)
def tallies_only_the_target(target: str, guess: str) -> object:
    copies = {ch: target.count(ch) for ch in target}
    return [pick(guess[i] == target[i], copies[guess[i]] > 0) for i in PLACES]


@wrong.shows(common.SEEKS_WHAT_IS_GONE)
def removes_without_looking(target: str, guess: str) -> object:
    spare = list(target)
    for ch in guess:
        spare.remove(ch)
    return score_guess(target, guess)


@wrong.shows(common.CHANGES_A_STRING)
def crosses_out_in_place(target: Any, guess: str) -> object:
    for i in PLACES:
        target[i] = "_"
    return score_guess(target, guess)


PROBLEM = Problem(
    id="stretch",
    title="the Stretch",
    points=2,
    solution=score_guess,
    examples=[("batch", "abbey"), ("those", "geese"), ("apple", "panda")],
    hidden_cases=scorer_cases,
    tiny_cases=True,
    hints=(
        "Write the target on paper, and cross a letter out whenever a tile claims it. Try "
        "`those` and `geese`: which tile must get the one `e`?",
        "One trip through the word isn't enough, because a green late in the guess comes before a "
        "yellow early in it. Keep track of what has been claimed; `count_letter` can help.",
        "Start with five grays. In a first loop, mark the greens and record each one's letter as "
        "claimed. In a second loop, skip the greens, and make a tile yellow only if the target has "
        "more copies of its letter than are claimed so far. Record that claim too.",
    ),
    wrong=wrong,
    playable=True,
)

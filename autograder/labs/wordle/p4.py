"""Problem 4: keyboard_hint."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from string import ascii_lowercase
from typing import Any

from autograder import common_mistakes as common
from autograder.mistakes import Evidence, WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.faults import Fault
from wordle_panel.runtime.requests import Arguments
from wordle_panel.status import ABSENT, CORRECT, PRESENT, History, Status
from wordle_panel.words import MAX_GUESSES, WORD_LENGTH, word_list
from wordle_solutions.keyboard_hint import keyboard_hint
from wordle_solutions.score_guess import score_guess

Row = tuple[str, list[Status]]
wrong = WrongPrograms()


def game(target: str, *guesses: str) -> list[Row]:
    return [(guess, score_guess(target, guess)) for guess in guesses]


def real_games(rng: random.Random) -> Iterator[Arguments]:
    yield [], "a"
    for letter in "acz":
        yield game("plant", "crane"), letter
    yield game("plant", "table"), "t"
    for guesses in (("crane", "about"), ("about", "crane"), ("crane", "house"), ("house", "crane")):
        yield game("plant", *guesses), "a"
    yield game("those", "geese"), "e"
    yield game("batch", "abbey"), "b"
    for length, letter in product(range(1, MAX_GUESSES + 1), ascii_lowercase):
        yield game(*rng.sample(word_list, length + 1)), letter


def made_up_games(rng: random.Random) -> Iterator[Arguments]:
    """Every order of statuses for the letter e, across guesses and within one."""
    words: dict[tuple[int, ...], list[str]] = {}
    for word in word_list[::3]:
        words.setdefault(tuple(i for i, ch in enumerate(word) if ch == "e"), []).append(word)

    def row(statuses: dict[int, Status]) -> Row:
        made_up = "".join("e" if i in statuses else "bcdfg"[i] for i in range(WORD_LENGTH))
        scored = [statuses.get(i) or rng.choice(list(Status)) for i in range(WORD_LENGTH)]
        return rng.choice(words.get(tuple(statuses), [made_up])), scored

    def history(statuses: Iterable[Status | None]) -> Arguments:
        return [row({rng.randrange(WORD_LENGTH): each} if each else {}) for each in statuses], "e"

    for copies in (1, 2, 3):
        for places in combinations(range(WORD_LENGTH), copies):
            for statuses in product(Status, repeat=copies):
                yield [row(dict(zip(places, statuses, strict=True)))], "e"
    for length in (2, 3, 4):
        yield from map(history, product((None, *Status), repeat=length))
    for length in (5, 6):
        for turn, (usual, best) in product(range(length), combinations((None, *Status), 2)):
            yield history(best if i == turn else usual for i in range(length))
    for first, second, third in product(Status, repeat=3):
        yield [row({1: first, 2: second}), row({4: third})], "e"
        yield [row({0: first}), row({1: second, 4: third})], "e"


def histories() -> Iterator[Arguments]:
    rng = random.Random(0)
    cases = [*real_games(rng), *made_up_games(rng)]
    yield from cases
    for guesses, letter in cases[:60]:
        yield [(guess, tuple(scored)) for guess, scored in guesses], letter


def sightings(guesses: History, ch: str) -> list[Status]:
    return [scored[i] for guess, scored in guesses for i in range(len(guess)) if guess[i] == ch]


def best(statuses: Iterable[Status]) -> Status | None:
    return max(statuses, key=lambda status: status.value, default=None)


def confusions(seen: Evidence) -> set[tuple[Any, Any]]:
    """The (given, right) pairs among the wrong answers."""
    return {
        (got if got is None or isinstance(got, Status) else type(got), expected)
        for _, got, expected in seen.misses
    }


def settles_for_less(seen: Evidence) -> bool:
    return all(got in sightings(*arguments) for arguments, got, _ in seen.misses)


@wrong.shows(common.RETURN_IN_LOOP)
def first_guess_only(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses[:1], ch)


@wrong.variant
def first_guess_first_copy(guesses: History, ch: str) -> object:
    return next(iter(sightings(guesses[:1], ch)), None)


@wrong.variant
def first_letter_only(guesses: History, ch: str) -> object:
    return guesses[0][1][0] if guesses and guesses[0][0][0] == ch else None


@wrong.mistake(
    "first-status-wins",
    "The letter's first status is final",
    "A later guess can show more than an earlier one. Have you seen every guess when you decide?",
)
def first_sighting(guesses: History, ch: str) -> object:
    return next(iter(sightings(guesses, ch)), None)


@wrong.variant
def best_of_first_guess_with_it(guesses: History, ch: str) -> object:
    return keyboard_hint([row for row in guesses if ch in row[0]][:1], ch)


@wrong.mistake(
    "last-status-wins",
    "The letter's latest status replaces a better one",
    "A green key must stay green. When should a new status replace the one that you have?",
)
def last_sighting(guesses: History, ch: str) -> object:
    return next(reversed(sightings(guesses, ch)), None)


@wrong.variant
def best_of_last_guess_with_it(guesses: History, ch: str) -> object:
    return keyboard_hint([row for row in guesses if ch in row[0]][-1:], ch)


@wrong.variant
def first_copy_in_last_guess_with_it(guesses: History, ch: str) -> object:
    return first_sighting(guesses[::-1], ch)


@wrong.mistake(
    "only-last-guess",
    "Only the last guess is remembered",
    "The key shows what all the guesses have revealed. Do you visit each of them, and keep what "
    "you found from one to the next?",
    lambda seen: (
        seen.behaves_like(lambda guesses, ch: keyboard_hint(guesses[-1:], ch))
        or all(
            got is keyboard_hint(guesses[-1:], ch)
            for (guesses, ch), got, _ in seen.calls
            if guesses
        )
    ),
)
def resets_each_guess(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses[-1:], ch)


@wrong.mistake(
    "one-copy-per-guess",
    "Only one copy of the letter in each guess is looked at",
    "A guess can hold the letter twice, with two statuses. `index`, `find`, `break` and a "
    "dictionary each keep just one. How can you visit every position?",
)
def first_copy(guesses: History, ch: str) -> object:
    return best(scored[guess.index(ch)] for guess, scored in guesses if ch in guess)


@wrong.variant
def last_copy(guesses: History, ch: str) -> object:
    return best(scored[guess.rindex(ch)] for guess, scored in guesses if ch in guess)


@wrong.mistake(
    "whole-row-counts",
    "Other letters' statuses count too",
    "Each status in `scored` belongs to the letter at the same position. Which of them are "
    "about `ch`?",
)
def best_of_rows_with_it(guesses: History, ch: str) -> object:
    return best(status for guess, scored in guesses if ch in guess for status in scored)


@wrong.variant
def best_of_all_rows(guesses: History, ch: str) -> object:
    return best(status for _, scored in guesses for status in scored)


@wrong.mistake(
    "skips-a-position",
    "A position in each guess is never looked at",
    "Five letters have the positions 0 to 4. Which of them does your inner loop visit?",
)
def first_four_letters(guesses: History, ch: str) -> object:
    return keyboard_hint([(guess[:4], scored[:4]) for guess, scored in guesses], ch)


@wrong.variant
def last_four_letters(guesses: History, ch: str) -> object:
    return keyboard_hint([(guess[1:], scored[1:]) for guess, scored in guesses], ch)


@wrong.variant
def as_many_letters_as_guesses(guesses: History, ch: str) -> object:
    places = range(len(guesses))
    return best(scored[i] for guess, scored in guesses for i in places if guess[i] == ch)


@wrong.mistake(
    "skips-a-guess",
    "One of the guesses is never looked at",
    "There can be up to six guesses. Does your outer loop run from the first to the last?",
)
def all_but_the_last(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses[:-1], ch)


@wrong.variant
def all_but_the_first(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses[1:], ch)


@wrong.variant
def five_guesses(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses[:5], ch)


@wrong.mistake(
    "worst-status-wins",
    "The worst status wins",
    "Which status tells the player the most, and which the least?",
)
def worst(guesses: History, ch: str) -> object:
    return min(sightings(guesses, ch), key=lambda status: status.value, default=None)


@wrong.mistake(
    "never-finds-the-letter",
    "Every key stays plain",
    "Every call gave `None`. Each item of `guesses` is a pair, not a word: does your test compare "
    "`ch` with one letter? And is the result returned?",
)
def looks_among_the_pairs(guesses: History, ch: Any) -> object:
    return keyboard_hint(guesses, ch) if ch in guesses else None


@wrong.mistake(
    "unguessed-is-gray",
    "A letter that was never guessed gets a status",
    "Gray says that the letter isn't in the target, but nobody knows that yet. What should the "
    "answer be before the letter has been seen?",
    lambda seen: confusions(seen) in ({(ABSENT, None)}, {(bool, None)}, {(str, None)}),
)
def starts_at_absent(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses, ch) or ABSENT


@wrong.mistake(
    "gray-is-forgotten",
    "A gray letter counts as never guessed",
    "`None` is for letters that nobody has tried. Where does your code keep an `ABSENT`?",
    lambda seen: confusions(seen) == {(None, ABSENT)},
)
def ignores_absent(guesses: History, ch: str) -> object:
    return best(status for status in sightings(guesses, ch) if status is not ABSENT)


@wrong.mistake(
    "gives-up-early",
    "A guess without the letter ends the search",
    "The letter was in one of the guesses, yet the answer is `None`. What does your code do at a "
    "guess, or a position, that holds another letter?",
    lambda seen: (
        any(got is not None for got in seen.values)
        and all(got is None and len(guesses) > 1 for (guesses, _), got, _ in seen.misses)
    ),
)
def stops_at_a_guess_without_it(guesses: History, ch: str) -> object:
    return keyboard_hint(guesses, ch) if all(ch in guess for guess, _ in guesses) else None


@wrong.mistake(
    "crashes-when-unguessed",
    "It fails when the letter was never guessed",
    "With no guesses, or none that holds the letter, there is nothing to choose from. What should "
    "the function give then?",
    lambda seen: confusions(seen) == {(Fault, None)},
)
def max_of_nothing(guesses: History, ch: str) -> object:
    return max(sightings(guesses, ch), key=lambda status: status.value)


@wrong.mistake(
    "yellow-beats-green",
    "Yellow wins over green",
    "The letter was both `PRESENT` and `CORRECT`. Does your code stop at a yellow, or let one "
    "replace a green?",
    lambda seen: confusions(seen) == {(PRESENT, CORRECT)},
)
def stops_at_yellow(guesses: History, ch: str) -> object:
    found = sightings(guesses, ch)
    return next((status for status in found if status is not ABSENT), best(found))


@wrong.mistake(
    "gray-beats-yellow",
    "Gray wins over yellow",
    "The letter was both `ABSENT` and `PRESENT`. Which tells the player more, and does that hold "
    "in your code whichever comes first?",
    lambda seen: confusions(seen) == {(ABSENT, PRESENT)},
)
def only_green_is_protected(guesses: History, ch: str) -> object:
    return CORRECT if CORRECT in sightings(guesses, ch) else last_sighting(guesses, ch)


@wrong.mistake(
    "worse-status-wins",
    "A worse status wins over a better one",
    "Your function finds the letter, but keeps the wrong one of its statuses. Follow the failing "
    "call: at which moment is the better one lost or passed over?",
    settles_for_less,
)
def stops_at_gray(guesses: History, ch: str) -> object:
    found = sightings(guesses, ch)
    return ABSENT if ABSENT in found else best(found)


@wrong.mistake(
    "all-statuses-for-best",
    "It gives several statuses instead of the best one",
    "A key has one colour. Which of the statuses that you collected should it show?",
    lambda seen: isinstance(seen.got, (list, set, dict)),
)
def the_whole_list(guesses: History, ch: str) -> object:
    return sightings(guesses, ch)


@wrong.shows(common.USES_NONE)
def compares_with_none(guesses: History, ch: str) -> object:
    so_far: Any = None
    for status in sightings(guesses, ch):
        so_far = status if status.value > so_far.value else so_far
    return so_far


@wrong.shows(common.ORDERS_STATUSES)
def plain_max(guesses: History, ch: str) -> object:
    found: list[Any] = sightings(guesses, ch)
    return max(found, default=None)


PROBLEM = Problem(
    id="p4",
    title="Problem 4",
    points=2,
    solution=keyboard_hint,
    examples=[(game("plant", "crane", "about"), letter) for letter in "atcz"],
    hidden_cases=histories,
    tiny_cases=True,
    hints=(
        "There are two jobs here: find every status that the letter has had, and then choose the "
        "best of them.",
        "`for guess, scored in guesses:` gives you one row at a time. Inside it, a second loop "
        "over the positions lets you pair each letter with its status.",
        "Collect in a list the status of every position whose letter is `ch`. After both loops, "
        "ask whether the best status is in that list, then the second best, then the third. If "
        "none is, the letter was never guessed.",
    ),
    wrong=wrong,
)

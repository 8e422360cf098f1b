"""What the two filters share: their hidden cases, and the mistakes that either can make."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product

from autograder import common_mistakes as common
from autograder.labs.solver import shared_mistakes as shared
from autograder.mistakes import Evidence, WrongPrograms
from wordle_panel.runtime.requests import Arguments
from wordle_panel.status import Status
from wordle_panel.words import WORD_LENGTH, word_list
from wordle_solutions.score_guess import score_guess

Filter = Callable[[Sequence[str], str, list[Status]], list[str]]

# A guess, the target, and words that each nearly fit.
FAMILIAR_TURNS = [
    ("crane", "moist", ["moist", "plant", "jumpy"]),
    ("night", "light", ["sight", "night", "light", "tight", "limit"]),
    ("crane", "sloth", ["sloth", "cloth", "slope", "pilot"]),
    ("crane", "about", ["about", "moist", "small", "vital", "actor"]),
    ("crane", "plant", ["slant", "plant", "giant", "plank", "plane", "stamp", "nasty"]),
    ("heart", "earth", ["heart", "earth", "hater"]),
    ("plant", "plant", ["slant", "plant"]),
    ("speed", "abide", ["abide", "dream", "dense", "older", "plant"]),
    ("geese", "those", ["those", "these", "house", "loose"]),
    ("abbey", "batch", ["batch", "bacon", "kebab", "black"]),
    ("panda", "apple", ["apple", "ample", "apart", "spray"]),
    ("label", "skill", ["skill", "still", "swirl", "droll"]),
    ("dodge", "wedge", ["wedge", "judge", "dodge", "lodge"]),
]
PLACES = list(product((False, True), repeat=WORD_LENGTH))


def turn(guess: str, target: str, words: Sequence[str]) -> Arguments:
    return words, guess, score_guess(target, guess)


@cache
def filter_cases() -> list[Arguments]:
    """Real words first. Every scoring is one that its guess can really get."""
    rng = random.Random(0)
    return [
        *(turn(*each) for each in FAMILIAR_TURNS),
        turn("crane", "plant", []),
        turn("crane", "plant", ["house", "light"]),
        turn("crane", "plant", ("slant", "house", "plant")),
        *_real_turns(rng),
        *_one_letter_placed_every_way(),
        *_turns_among_few_letters(rng),
        turn("crane", "moist", word_list[::-10]),
    ]


def _real_turns(rng: random.Random) -> Iterator[Arguments]:
    for guess in rng.sample(word_list, 40):
        words = rng.sample(word_list, 8)
        yield turn(guess, rng.choice(words), words)


def _one_letter_placed_every_way() -> Iterator[Arguments]:
    """Each way for a guess to hold a letter up to three times, and each scoring it can get."""
    words = [_with_a(places, "bcdfg") for places in PLACES]
    for places in sorted(PLACES, key=sum):
        if 1 <= sum(places) <= 3:
            guess = _with_a(places, "hjklm")
            targets = {tuple(score_guess(word, guess)): word for word in words}
            for scored, target in targets.items():
                if sum(places) < 3 or scored.count(Status.CORRECT) <= 1:
                    yield turn(guess, target, words)


def _with_a(places: tuple[bool, ...], filler: str) -> str:
    return "".join("a" if here else other for here, other in zip(places, filler, strict=True))


def _turns_among_few_letters(rng: random.Random) -> Iterator[Arguments]:
    """Several clues at once, against words that differ from the target in one or two places."""
    for alphabet in ["abcdefg"] * 40 + ["abcd"] * 30:
        guess, target = ("".join(rng.choices(alphabet, k=WORD_LENGTH)) for _ in range(2))
        near = [target[:i] + rng.choice(alphabet) + target[i + 1 :] for i in range(WORD_LENGTH)]
        swapped = [
            target[:i] + target[i + 1] + target[i] + target[i + 2 :] for i in range(WORD_LENGTH - 1)
        ]
        yield turn(guess, target, list(dict.fromkeys([*near, target, *swapped])))


def _brings_in_other_words(seen: Evidence) -> bool:
    given = seen.calls[seen.failure.index].arguments[0]
    kept = seen.got if isinstance(seen.got, list) else []
    return sum(word in word_list and word not in given for word in kept) > 1


def wrong_filters(right: Filter) -> WrongPrograms:
    """Programs that judge each word as `right` does, and then build the list wrongly."""
    wrong = WrongPrograms()

    @wrong.shows(common.RETURN_IN_LOOP)
    def first_word_only(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return right(words[:1], guess, scored) if words else None

    @wrong.variant
    def first_that_fits(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return right(words, guess, scored)[:1] or None

    @wrong.mistake(
        "filter-inverted",
        "It keeps the words that should go",
        "Which words can still be the target: those that pass your test, or those that fail it?",
    )
    def the_others(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return [word for word in words if not right([word], guess, scored)]

    @wrong.mistake(
        "keeps-every-word",
        "No word is ever ruled out",
        "Can your test fail? Are statuses written without quotes, and do you return the new list?",
    )
    def everything(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return list(words)

    @wrong.mistake(
        "keeps-no-word",
        "No word is ever kept",
        "Even the target fails your test. Print both sides of each comparison: are they the same "
        "sort of thing? A list never equals a tuple.",
    )
    def nothing(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return []

    @wrong.mistake(
        "filters-the-whole-list",
        "It filters `word_list`",
        "Earlier guesses have ruled words out already. Which parameter holds the ones left?",
        _brings_in_other_words,
    )
    def from_scratch(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return right(word_list[::50], guess, scored)

    @wrong.mistake(
        "removes-while-looping",
        "It removes from the list that it is looping over",
        "After a removal the next word moves up, and the loop steps over it. Could you collect "
        "the good words in a new list instead?",
    )
    def steps_over(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        kept = list(words)
        for word in kept:
            if not right([word], guess, scored):
                kept.remove(word)
        return kept

    @wrong.shows(shared.ORDER_IS_LOST)
    def alphabetical(words: Sequence[str], guess: str, scored: list[Status]) -> object:
        return sorted(right(words, guess, scored))

    return wrong

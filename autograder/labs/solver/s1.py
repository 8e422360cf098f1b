"""Problem 1: load_words."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from string import ascii_lowercase

from autograder import common_mistakes as common
from autograder.labs.solver import shared_mistakes as shared
from autograder.mistakes import Evidence, Symptom, WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.words import WORD_LENGTH, word_list
from wordle_solutions.load_words import load_words

SPELLINGS = ["plant", "PLANT", "Plant", "plaNt", " plant", "plant  ", "\tplant\t"]
OTHER_LENGTHS = ["", "a", "plan", "plan ", " cat ", "planet", "plantation", "     "]
NOT_LETTERS = ["can't", "x-ray", "12345", "plan9", "ab_cd", "hi ho", "plant.", "pl-ant", "#plant"]
ODD_LINES = [*OTHER_LENGTHS, *NOT_LETTERS, "plant house", "ice cream", "naïve", "ÉCLAT"]

wrong = WrongPrograms()


def texts() -> Iterator[Arguments]:
    for text in ("plant", "crane\nplant", "plant\ncrane", "plant\nplant", "", "\n"):
        yield (text,)
    for ending, line in product(("\n", "\r\n"), SPELLINGS + ODD_LINES):
        yield (f"crane{ending}{line}{ending}",)
        yield (f"{line}{ending}zebra{ending}abbey",)
    yield ("plant\ncrane\r\nPLANT\n\n\r\nZebra\nabbey\n crane\nplant",)
    yield ("\n".join(letter * WORD_LENGTH for letter in ascii_lowercase.upper()),)
    yield ("\r\n".join(word_list[::-15]),)


def lines_of(text: str) -> list[str]:
    return [line.strip().lower() for line in text.splitlines()]


def usable(lines: Iterable[str]) -> list[str]:
    return sorted({line for line in lines if re.fullmatch("[a-zA-Z]{5}", line)})


def gives_a_word(is_faulty: Callable[[str], bool]) -> Symptom:
    """The simplest failing call let such a word through, whatever else is wrong."""

    def symptom(seen: Evidence) -> bool:
        items = seen.got if isinstance(seen.got, (list, tuple)) else []
        return any(isinstance(item, str) and is_faulty(item) for item in items)

    return symptom


@wrong.shows(common.RETURN_IN_LOOP)
def first_line_only(text: str) -> object:
    return usable(lines_of(text)[:1]) if text else None


@wrong.mistake(
    "spaces-not-stripped",
    "White space counts as part of a word",
    "A line may have spaces around its word, and may end in `\\r`. Do you remove them before you "
    "measure the line, and keep the result?",
)
def never_strips(text: str) -> object:
    return usable(text.lower().splitlines())


@wrong.variant
def splits_at_newlines_only(text: str) -> object:
    return usable(text.lower().split("\n"))


@wrong.variant
def strips_one_side(text: str) -> object:
    return usable(map(str.rstrip, text.lower().splitlines()))


@wrong.mistake(
    "splits-at-spaces",
    "It cuts the text at every space",
    "A line such as `ice cream` isn't a five-letter word. How can you cut only at line endings?",
)
def splits_everywhere(text: str) -> object:
    return usable(text.lower().split())


@wrong.mistake(
    "loops-over-characters",
    "No word is ever kept",
    "A loop over a string visits its characters, one by one. Do you cut the text into lines first? "
    "And can your test for a word ever be true?",
)
def characters(text: str) -> object:
    return usable(text)


@wrong.mistake(
    "capitals-dropped",
    "Words with capitals are left out",
    "`PLANT` is a word too. Do you change the case before you test the letters?",
)
def lower_case_lines_only(text: str) -> object:
    return [word for word in usable(map(str.strip, text.splitlines())) if word.islower()]


@wrong.mistake(
    "loses-last-line",
    "The last line is lost",
    "A text doesn't always end with a line ending. What happens to the word after the last one?",
)
def needs_a_line_ending(text: str) -> object:
    return load_words(text.rpartition("\n")[0])


@wrong.mistake(
    "checks-word-list",
    "It keeps only the game's own words",
    "A word file may hold words that the game has never heard of. What makes a line count?",
)
def known_words(text: str) -> object:
    return [word for word in load_words(text) if word in word_list]


@wrong.mistake(
    "capitals-kept",
    "Capitals get through",
    "Strings never change: a method such as `lower` gives back a new one. Which of the two do you "
    "keep?",
    gives_a_word(lambda word: word != word.lower()),
)
def never_lowers(text: str) -> object:
    return usable(map(str.strip, text.splitlines()))


@wrong.mistake(
    "other-lengths-kept",
    "Lines of other lengths get through",
    "How many letters must a word have, and do you measure the very string that you keep?",
    gives_a_word(lambda word: len(word) != WORD_LENGTH),
)
def any_length(text: str) -> object:
    return sorted({line for line in lines_of(text) if line.isalpha() and line.isascii()})


@wrong.mistake(
    "accents-kept",
    "Letters outside a to z get through",
    "For `isalpha`, `ï` is a letter, but the game has no key for it. What else could you test?",
    gives_a_word(lambda word: word.isalpha() and not word.isascii()),
)
def any_alphabet(text: str) -> object:
    return sorted({line for line in lines_of(text) if len(line) == WORD_LENGTH and line.isalpha()})


@wrong.mistake(
    "non-letters-kept",
    "Lines that aren't all letters get through",
    "Five characters aren't always five letters. How can you test what they are?",
    gives_a_word(lambda word: not word.isalpha()),
)
def any_characters(text: str) -> object:
    return sorted({line for line in lines_of(text) if len(line) == WORD_LENGTH})


@wrong.mistake(
    "repeats-kept",
    "A word is listed twice",
    "`Plant` and `plant` are the same word. Once it is tidy, how can you tell that you have it "
    "already?",
    lambda seen: isinstance(seen.got, list) and len(set(map(str, seen.got))) < len(seen.got),
)
def every_copy(text: str) -> object:
    return sorted(line for line in lines_of(text) if usable([line]))


@wrong.shows(shared.ORDER_IS_LOST)
def as_they_come(text: str) -> object:
    return [line for line in dict.fromkeys(lines_of(text)) if usable([line])]


@wrong.variant
def as_a_set(text: str) -> object:
    return set(load_words(text))


PROBLEM = Problem(
    id="s1",
    title="Problem 1",
    points=1,
    solution=load_words,
    examples=[("plant\r\nCRANE\r\n",), ("cat\n\n  Zebra \ncan't\nzebra",), ("",)],
    hidden_cases=texts,
    hints=(
        "Take one untidy line. What must you do to it before you can judge it, and what makes it "
        "worth keeping?",
        "Strings have methods that cut a text into lines, trim white space and change the case, "
        "and two that test the characters. A set keeps one copy of each thing.",
        "Go through the lines. Trim each one and put it in lower case. Collect it if its length "
        "is right and it is all plain letters. After the loop, return the distinct words, sorted.",
    ),
    wrong=wrong,
)

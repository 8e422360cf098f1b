"""Problem 6: count_letter."""

from collections.abc import Iterator
from itertools import groupby, product
from string import ascii_lowercase

from autograder import common_mistakes as common
from autograder.mistakes import WrongPrograms
from autograder.problem import Problem
from wordle_panel.runtime.requests import Arguments
from wordle_panel.words import WORD_LENGTH, word_list
from wordle_solutions.count_letter import count_letter

wrong = WrongPrograms()


def words_and_letters() -> Iterator[Arguments]:
    yield from product(["plant", "apple", "geese", "level"], "paetlz")
    for letter in ascii_lowercase:
        yield max(word_list[::7], key=lambda word: word.count(letter)), letter
    yield from product(["banana", "mississippi", "bee", "a", ""], "aeis")
    for letters in product("ab", repeat=WORD_LENGTH):
        yield "".join(letters), "a"
    yield "a" * 12, "a"


@wrong.shows(common.RETURN_IN_LOOP)
def first_letter_only(word: str, ch: str) -> object:
    return word[0].count(ch) if word else None


@wrong.variant
def first_letter_or_zero(word: str, ch: str) -> object:
    return word[:1].count(ch)


@wrong.variant
def stops_at_first_match(word: str, ch: str) -> object:
    return 1 if ch in word else None


@wrong.mistake(
    "count-stops-at-one",
    "The count never gets past 1",
    "A second copy changes nothing. Do you add 1 to the count for every match (`+=`, not `=` or "
    "`=+`), and go on to the end of the word?",
)
def found_or_not(word: str, ch: str) -> object:
    return int(ch in word)


@wrong.mistake(
    "boolean-for-count",
    "It says whether, not how often",
    "The answer should be a number. What could you add to each time that you meet the letter?",
    lambda seen: isinstance(seen.got, bool),
)
def is_it_there(word: str, ch: str) -> object:
    return ch in word


@wrong.mistake(
    "count-is-reset",
    "The count starts again inside the loop",
    "Earlier matches are forgotten. How often should the count be set to 0?",
    lambda seen: (
        all(got == word[-1:].count(ch) for (word, ch), got, _ in seen.calls if word)
        or seen.behaves_like(lambda word, ch: len(word) - len(word.rstrip(ch)))
    ),
)
def last_letter_only(word: str, ch: str) -> object:
    return word[-1:].count(ch)


@wrong.mistake(
    "counts-every-letter",
    "Every letter is counted",
    "The count should grow only for some letters. Is each one compared with `ch`, and does the "
    "loop's variable have a name of its own?",
)
def length(word: str, ch: str) -> object:
    return len(word)


@wrong.variant
def length_if_there(word: str, ch: str) -> object:
    return len(word) if ch in word else 0


@wrong.mistake(
    "counts-the-others",
    "It counts the letters that differ",
    "For which letters should the count go up?",
)
def not_equal(word: str, ch: str) -> object:
    return len(word) - word.count(ch)


@wrong.mistake(
    "count-stays-zero",
    "The count stays at 0",
    "Is your test ever true: does it compare one letter of the word with the parameter `ch`, "
    "without quotes? And is the new count stored?",
)
def never_matches(word: str, ch: str) -> object:
    return word.count("ch" * 9)


@wrong.mistake(
    "count-off-by-one",
    "The count is off by one",
    "What should the count be before any letter has been looked at?",
)
def starts_at_one(word: str, ch: str) -> object:
    return word.count(ch) + 1


@wrong.variant
def one_too_few(word: str, ch: str) -> object:
    return word.count(ch) - 1


@wrong.mistake(
    "count-skips-an-end",
    "A letter at one end is skipped",
    "The first letter is at position 0, and the last just before the length. Which positions "
    "does your loop visit?",
)
def skips_first(word: str, ch: str) -> object:
    return word[1:].count(ch)


@wrong.variant
def skips_last(word: str, ch: str) -> object:
    return word[:-1].count(ch)


@wrong.mistake(
    "assumes-five-letters",
    "It assumes five letters",
    "This function must work for a word of any length. How can the loop fit the word it is given?",
    lambda seen: (
        all(len(miss.arguments[0]) != WORD_LENGTH for miss in seen.misses)
        and any(len(miss.arguments[0]) > WORD_LENGTH for miss in seen.misses)
    ),
)
def range_of_five(word: str, ch: str) -> object:
    return sum(word[i] == ch for i in range(WORD_LENGTH))


@wrong.mistake(
    "position-for-count",
    "It gives a position instead of a count",
    "`find` and `index` say where a letter is. How can you tell how many there are?",
)
def finds(word: str, ch: str) -> object:
    return word.find(ch)


@wrong.variant
def indexes(word: str, ch: str) -> object:
    return word.index(ch)


@wrong.mistake(
    "neighbours-count-once",
    "Copies that stand side by side count once",
    "After a match, at which position does your search go on?",
)
def runs(word: str, ch: str) -> object:
    return sum(letter == ch for letter, _ in groupby(word))


@wrong.variant
def skips_after_a_match(word: str, ch: str) -> object:
    return word.replace(ch * 2, ch).count(ch)


@wrong.mistake(
    "fails-on-zero",
    "It goes wrong when the letter isn't there",
    "How often does a letter occur in a word that doesn't have it? What does your code do then?",
    lambda seen: (
        all(miss.expected == 0 for miss in seen.misses)
        and any(miss.arguments[0] for miss in seen.misses)
    ),
)
def looks_up_a_tally(word: str, ch: str) -> object:
    return {letter: word.count(letter) for letter in word}[ch]


@wrong.mistake(
    "ignores-the-letter",
    "It doesn't depend on the letter asked for",
    "One word gives the same count whatever the letter. Where does your code use the parameter "
    "that holds it?",
    lambda seen: (
        all(type(got) is int for got in seen.values)
        and len({(word, got) for (word, _), got, _ in seen.calls})
        == len({word for (word, _), _, _ in seen.calls})
    ),
)
def always_b(word: str, ch: str) -> object:
    return word.count("b")


@wrong.shows(common.SWAPPED_ARGUMENTS)
def letter_first(ch: str, word: str) -> object:
    return count_letter(word, ch)


@wrong.shows(common.ENDLESS_LOOP)
def never_moves_on(word: str, ch: str) -> object:
    count = position = 0
    while position < len(word):
        if word[position] == ch:
            count += 1
            position += 1
    return count


@wrong.shows(common.UNSET_VARIABLE)
def no_starting_value(word: str, ch: str) -> object:
    count: int
    for letter in word:
        count += letter == ch  # noqa: F821
    return count


running_total = [0]


@wrong.shows(common.KEEPS_STATE)
def counts_outside(word: str, ch: str) -> object:
    running_total[0] += word.count(ch)
    return running_total[0]


PROBLEM = Problem(
    id="p6",
    title="Problem 6",
    points=1,
    solution=count_letter,
    examples=[("abbey", "b"), ("abbey", "z"), ("banana", "a")],
    hidden_cases=words_and_letters,
    tiny_cases=True,
    hints=(
        "How would you count on your fingers while someone spells the word out?",
        "You need a variable that holds the count so far, and a loop that visits each letter.",
        "Set the count to zero before the loop. Inside it, add one whenever the letter is the one "
        "asked for. Return the count after the loop.",
    ),
    wrong=wrong,
)

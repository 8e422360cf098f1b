import re
from functools import cache, lru_cache
from itertools import takewhile

from words import LENGTH, PLACES

LAST = LENGTH - 1
SHORTENING = r"""\b({0}\.(remove|pop)\(|del {0}\[|{0}\.replace\(.*(""|''))"""


def too_many_statuses(seen):
    return max(_lengths(seen), default=0) > LENGTH


def skips_a_letter(seen):
    return _lengths(seen) == {LENGTH - 1} or _errs_only_at(seen, 0) or _errs_only_at(seen, LAST)


def letter_without_status(seen):
    return len(_lengths(seen)) > 1


def never_green(seen):
    return _colours_used(seen) == {PRESENT, ABSENT}


def never_yellow(seen):
    return _colours_used(seen) == {CORRECT, ABSENT}


def never_gray(seen):
    return _colours_used(seen) == {CORRECT, PRESENT}


def swapped_arguments__colours_the_targets_letters(seen):
    plain = list(filter(_has_no_repeats, seen.calls)) if _lengths(seen) == {LENGTH} else []
    return all(
        (got[i] is ABSENT) == (target[i] not in guess)
        for (target, guess), got, _ in plain
        for i in PLACES
    ) and next((call for call in plain if list(call.got) != call.expected), None)


def searches_part_of_target__in_any_way(seen):
    return _looks_only_where(
        seen, lambda i, j: j > i, lambda i, j: j < i, lambda i, j: j > 0, lambda i, j: j < LAST
    )


def inner_loop_decides_early__in_any_way(seen):
    return _looks_only_where(seen, lambda i, j: j == 0, lambda i, j: j == LAST)


def first_place_only__for_greens(seen):
    return _is_green_only_where(
        seen,
        lambda target, guess, i: target.find(guess[i]) == i,
        lambda target, guess, i: target.find(guess[i]) == guess.find(guess[i]),
        lambda target, guess, i: target[guess.find(guess[i])] == guess[i],
    )


def one_status_per_letter__the_last_wins(seen):
    return _is_green_only_where(
        seen, lambda target, guess, i: target[guess.rfind(guess[i])] == guess[i]
    )


def position_never_moves__for_greens(seen):
    return _is_green_only_where(seen, lambda target, guess, i: target[0] == guess[i])


def green_is_overwritten(seen):
    # Not where an earlier yellow took the green's letter, which is a mistake of its own.
    if not _errs_only_on_repeats(seen) or _first_miss(seen, given=CORRECT):
        return None
    for miss in seen.misses:
        (_, guess), got, expected = miss
        for i in PLACES:
            is_taken = any(guess[j] == guess[i] and got[j] is PRESENT for j in range(i))
            if expected[i] is CORRECT and got[i] is not CORRECT and not is_taken:
                return miss
    return None


def statuses_out_of_place(seen):
    return _lengths(seen) == {LENGTH} and all(
        CORRECT not in got[expected.count(CORRECT) :]
        and got.count(CORRECT) == expected.count(CORRECT)
        for _, got, expected in seen.calls
    )


def booleans_for_statuses(seen):
    return isinstance(seen.got, list) and any(type(item) is bool for item in seen.got)


def nested_scoring(seen):
    return isinstance(seen.got, (list, tuple)) and any(
        isinstance(item, (list, tuple)) for item in seen.got
    )


def word_shrinks(seen):
    """A word gets shorter while the loop counts along it.

    The error comes only after a letter has matched. Taking a letter out moves all the later ones
    up a place. How could you cross it out and leave the others where they are?
    """
    strangers = (got for (target, guess), got, _ in seen.calls if set(target).isdisjoint(guess))
    if not seen.raised("IndexError") or any(got != [ABSENT] * LENGTH for got in strangers):
        return False
    indexed = re.findall(r"(\w+)(?:\[|\.pop)", seen.got.code)
    return any(re.search(SHORTENING.format(name), seen.code) for name in indexed)


def green_for_another_letter(seen):
    """A tile is green although its two letters differ.

    `CORRECT` means that the guess and the target have the same letter at that very position. Which
    two things does your test for a green compare?
    """
    return _breaks(seen, lambda target, ch, i, status: status is CORRECT and ch != target[i])


def match_is_not_green(seen):
    """A letter in the right place isn't green.

    Where the guess and the target have the same letter, the tile is always `CORRECT`. What keeps
    your code from seeing that here, or changes it afterwards?
    """
    return _breaks(seen, lambda target, ch, i, status: status is not CORRECT and ch == target[i])


def yellow_for_a_missing_letter(seen):
    """A letter that isn't in the target is yellow.

    `PRESENT` means that the target has this letter of the guess. Which letter does your test look
    for, and in which word?
    """
    return _breaks(seen, lambda target, ch, i, status: status is PRESENT and ch not in target)


def _breaks(seen, is_against_the_rules):
    """The simplest call with such a tile. Slips over repeated letters have names of their own."""
    is_about_repeats = _errs_only_on_repeats(seen) and not _first_miss(seen, given=CORRECT)
    for miss in () if is_about_repeats else _wrong_rows(seen):
        target, guess = miss.arguments
        if any(is_against_the_rules(target, guess[i], i, miss.got[i]) for i in PLACES):
            return miss
    return None


def _wrong_rows(seen):
    """The misses up to the first that is no row at all, such as an error."""
    return takewhile(lambda miss: _are_statuses(miss.got) and len(miss.got) == LENGTH, seen.misses)


def _are_statuses(value):
    return isinstance(value, (list, tuple)) and set(map(type, value)) <= {Status}


def _looks_only_where(seen, *tests):
    """A lost yellow, if a test of its places in the guess and the target says which are found."""

    def yellows(calls):
        for call in filter(_has_no_repeats, calls):
            (target, guess), got, expected = call
            for i in (i for i in PLACES if expected[i] is PRESENT):
                yield call, got[i], (i, target.index(guess[i]))

    alone = list(yellows(call for call, _ in _lone_letters(seen)))
    for test in tests if alone else ():
        if all(status is (PRESENT if test(*at) else ABSENT) for _, status, at in alone):
            return next(call for call, _, at in yellows(seen.misses) if not test(*at))
    return None


def _is_green_only_where(seen, *tests):
    """A call with a wrong green or a lost one, if one of the tests says which tiles are green."""
    fits = _lengths(seen) == {LENGTH} and any(
        all((got[i] is CORRECT) == test(*words, i) for words, got, _ in seen.calls for i in PLACES)
        for test in tests
    )
    return fits and _first_miss(seen, given=CORRECT, right=CORRECT)


@lru_cache(maxsize=1)
def _lone_letters(seen):
    """The calls whose words share just one letter, so that no other interferes, with the letter."""
    calls = seen.calls if _lengths(seen) == {LENGTH} else ()
    return [(call, letter) for call in calls if (letter := _lone_letter(call.arguments))]


def _has_no_repeats(call):
    return _are_plain(call.arguments)


@cache
def _are_plain(words):
    return all(len(set(word)) == LENGTH for word in words)


@cache
def _lone_letter(words):
    target, guess = words
    shared = set(target).intersection(guess)
    return shared.pop() if len(shared) == 1 else None


@lru_cache(maxsize=1)
def _lengths(seen):
    """The lengths of the lists returned; none unless every value is a list of statuses."""
    distinct = dict(zip(map(id, seen.values), seen.values, strict=True)).values()
    return set(map(len, distinct)) if all(map(_are_statuses, distinct)) else set()


@lru_cache(maxsize=1)
def _colours_used(seen):
    return set().union(*seen.values) if _lengths(seen) == {LENGTH} else set()


@lru_cache(maxsize=1)
def _errs_only_on_repeats(seen):
    return _lengths(seen) == {LENGTH} and not any(map(_has_no_repeats, seen.misses))


def _errs_only_at(seen, place):
    return _lengths(seen) == {LENGTH} and all(
        got[place] is ABSENT and all(got[i] is expected[i] for i in PLACES if i != place)
        for _, got, expected in seen.misses
    )


def _first_miss(seen, given=None, right=None):
    """The simplest call in which a tile is wrongly `given`, or wrongly isn't `right`."""
    for miss in seen.misses:
        for got, expected in zip(miss.got, miss.expected, strict=True):
            if got is not expected and (got is given or expected is right):
                return miss
    return None

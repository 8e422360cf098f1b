"""Finds the cause of a slip over repeated letters from the simplest setting in which it shows.

A setting is how many copies of a letter the target has, and the right colours for the guess's
copies: "G" green, "Y" yellow and "-" gray. Each cause goes wrong first in a setting of its own.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from words import LENGTH, PLACES

COLOURS = {CORRECT: "G", PRESENT: "Y", ABSENT: "-"}
HABIT = 0.4  # the share of a setting's calls that must go wrong in one and the same way


class Slip(NamedTuple):
    copies: int
    right: str
    given: str

    @property
    def extra_yellows(self):
        return self.given.count("Y") - self.right.count("Y")


def crosses_out_wrong_place(seen):
    lost = _lost_to_other_letters(seen)
    is_crossed = (miss.got[miss.arguments[0].index(ch)] is PRESENT for miss, ch in lost)
    return lost and all(is_crossed) and lost[0][0]


def one_count_for_all_letters(seen):
    lost = _lost_to_other_letters(seen)
    plain = filter(_has_no_repeats, seen.calls)
    at_risk = sum(PRESENT in right and right.count(ABSENT) < LENGTH - 1 for _, _, right in plain)
    return len(lost) > HABIT * at_risk and lost[0][0]


def first_place_only__for_yellows(seen):
    # Whether a yellow beside a green is lost just when the green is the target's first copy.
    def fits(call):
        (target, guess), green = call.arguments, call.expected.index(CORRECT)
        return (PRESENT not in call.got) == (target.index(guess[green]) == green)

    for right in ("GY", "YG"):
        if all(fits(call) for call, _ in _settings(seen)[2, right]):
            return _showing(seen, Slip(2, right, right.replace("Y", "-")))
    return None


def one_copy_too_many(seen):
    return _habit(seen, 1, "Y--", "YY-") and _habit(seen, 1, "Y-", "YY")


def marks_letters_once(seen):
    forgets_greens = _habit(seen, 1, "-G", "YG") and _habit(seen, 2, "GY", "G-")
    return forgets_greens and _habit(seen, 2, "YY", "Y-")


def marks_letters_once__if_the_guess_has_more(seen):
    return _first_slip(seen, lambda slip: slip == (2, "YY-", "Y--"))


def yellows_claim_nothing(seen):
    return _first_slip(seen, lambda slip: "G" not in slip.right and set(slip.given) == {"Y"})


def yellow_before_greens(seen):
    def fits(slip):
        gray = slip.right.find("-")
        is_early = 0 <= gray < slip.right.rfind("G") and slip.given[gray] == "Y"
        return is_early and slip.extra_yellows > 0

    return _first_slip(seen, fits)


def yellow_before_greens__leaves_nothing_to_remove(seen):
    return seen.raised("ValueError", "not in") and all(
        any(re.search("-.*G", _colours(ch, miss, miss.expected)) for ch in miss.arguments[1])
        for miss in seen.misses
    )


def greens_claim_nothing(seen):
    return _first_slip(
        seen, lambda slip: "G" in slip.right and slip.extra_yellows > 0 and _keeps_greens(slip)
    )


def yellows_from_the_right(seen):
    return _first_slip(seen, lambda slip: slip.extra_yellows == 0 and _keeps_greens(slip))


def all_or_nothing_yellows(seen):
    return _first_slip(
        seen, lambda slip: "-" in slip.right and "Y" not in slip.given and _keeps_greens(slip)
    )


def green_counted_twice(seen):
    takes_every_copy = _habit(seen, 3, "GY", "G-")
    return not takes_every_copy and _first_slip(seen, lambda slip: slip == (2, "GY", "G-"))


def uses_up_too_much(seen):
    return _first_slip(seen, lambda slip: slip.right[1:] and slip.given in ("Y-", "G-", "-G"))


def too_many_copies_coloured(seen):
    """More copies of a letter are coloured than the target has.

    Each letter of the target can make one tile green or yellow, and no more. How does your code
    know how many copies are still free when it reaches this tile?
    """
    return _first_with_grays(seen, int.__lt__)


def spare_letter_stays_gray(seen):
    """A tile is gray although the target has that letter to spare.

    A letter of the target that no green has claimed makes the first such tile of the guess yellow.
    Follow the gray tile through your code: which test turns it down?
    """
    return _first_with_grays(seen, int.__gt__)


def _first_with_grays(seen, compare):
    """The simplest call in which a letter has fewer, or more, gray tiles than it should."""
    for miss in _wrong_rows(seen):
        for letter in miss.arguments[1]:
            given, right = (_colours(letter, miss, each) for each in (miss.got, miss.expected))
            if compare(given.count("-"), right.count("-")):
                return miss
    return None


def _lost_to_other_letters(seen):
    """The letters that miss a yellow where nothing repeats, though alone they always get it."""
    if _lengths(seen) != {LENGTH} or any(given != "Y" for _, given in _settings(seen)[1, "Y"]):
        return []
    return [
        (miss, miss.arguments[1][i])
        for miss in filter(_has_no_repeats, seen.misses)
        for i in PLACES
        if miss.expected[i] is PRESENT and miss.got[i] is ABSENT
    ]


def _keeps_greens(slip):
    return slip.given.replace("Y", "-") == slip.right.replace("Y", "-")


def _first_slip(seen, fits):
    """The call that shows the simplest habit, if that fits. Later ones may only follow from it."""
    return next((_showing(seen, slip) for slip in _habits(seen)[:1] if fits(slip)), None)


def _habit(seen, *wanted):
    return wanted in _habits(seen) and _showing(seen, wanted)


def _showing(seen, slip):
    """The simplest call in which one letter has this slip, and all the others are right."""
    for miss in seen.misses:
        target, guess = miss.arguments
        letter, *others = {guess[i] for i in PLACES if miss.got[i] is not miss.expected[i]}
        colours = (_colours(letter, miss, each) for each in (miss.expected, miss.got))
        if not others and (target.count(letter), *colours) == slip:
            return miss
    return None


@lru_cache(maxsize=1)
def _habits(seen):
    """The slips that the function makes as a rule, simplest first."""
    slips = []
    for (copies, right), results in _settings(seen).items():
        wrong = Counter(given for _, given in results if given != right)
        slips += [Slip(copies, right, each) for each in wrong if wrong[each] > HABIT * len(results)]
    return sorted(slips, key=_difficulty)


def _difficulty(slip):
    return slip.copies + len(slip.right), slip.copies, slip.right.count("G"), slip.right.rfind("G")


@lru_cache(maxsize=1)
def _settings(seen):
    """By setting, the calls whose words share just one letter, and the colours that it got."""
    found = defaultdict(list)
    for call, letter in _lone_letters(seen):
        setting = call.arguments[0].count(letter), _colours(letter, call, call.expected)
        found[setting].append((call, _colours(letter, call, call.got)))
    return found


def _colours(letter, call, scored):
    return "".join([COLOURS[scored[i]] for i in PLACES if call.arguments[1][i] == letter])

"""Mistakes in scoring single letters, which Problem 2 and the Stretch have in common."""

from scorers.rules import pick, simple_rule
from words import LENGTH, PLACES


def only_last_letter(target, guess):
    """Only the last letter's status is kept.

    Each pass of the loop throws away the one before. Is the list created before the loop, and
    added to inside it?
    """
    return simple_rule(target, guess)[-1:]


def only_last_letter__last_status_alone(target, guess):
    return simple_rule(target, guess)[-1]


def first_place_only(target, guess):
    """A repeated letter is always taken to be its first copy.

    `index` and `find` give only the first place of a letter. How can your code get at the
    position of a second copy?
    """
    return [pick(target[guess.index(ch)] == ch, ch in target) for ch in guess]


def first_place_only__first_place_in_target(target, guess):
    return [pick(target.find(ch) == i, ch in target) for i, ch in enumerate(guess)]


def first_place_only__first_place_in_both(target, guess):
    return [pick(target.find(ch) == guess.find(ch), ch in target) for ch in guess]


def one_status_per_letter(target, guess):
    """Copies of a letter share one status.

    Two copies of a letter can have different colours. Do you keep your results by letter, or by
    position?
    """
    by_letter = dict(zip(guess, simple_rule(target, guess), strict=True))
    return [by_letter[ch] for ch in guess]


def one_status_per_letter__values_of_a_dictionary(target, guess):
    return list(dict(zip(guess, simple_rule(target, guess), strict=True)).values())


def searches_part_of_target(target, guess):
    """It searches only part of the target.

    A letter is `PRESENT` wherever else it stands in the target. Which positions does your
    search leave out?
    """
    return [pick(ch == target[i], ch in target[i:]) for i, ch in enumerate(guess)]


def searches_part_of_target__looks_left(target, guess):
    return [pick(ch == target[i], ch in target[:i]) for i, ch in enumerate(guess)]


def searches_part_of_target__find_above_zero(target, guess):
    return [pick(ch == target[i], target.find(ch) > 0) for i, ch in enumerate(guess)]


def searches_part_of_target__skips_first_of_target(target, guess):
    return [pick(ch == target[i], ch in target[1:]) for i, ch in enumerate(guess)]


def searches_part_of_target__skips_last_of_target(target, guess):
    return [pick(ch == target[i], ch in target[:-1]) for i, ch in enumerate(guess)]


def inner_loop_decides_early(target, guess):
    """One comparison decides for the whole search.

    Your search through the target keeps only its first or its last comparison. When can you be
    sure that a letter is `ABSENT`?
    """
    return [pick(ch == target[i], ch == target[-1]) for i, ch in enumerate(guess)]


def inner_loop_decides_early__first_comparison_wins(target, guess):
    return [pick(ch == target[i], ch == target[0]) for i, ch in enumerate(guess)]


def yellow_and_gray_swapped(target, guess):
    """PRESENT and ABSENT are swapped.

    Which status means that the letter is somewhere else in the target?
    """
    return [pick(ch == target[i], ch not in target) for i, ch in enumerate(guess)]


def green_and_yellow_swapped(target, guess):
    """CORRECT and PRESENT are swapped.

    Which status means the right letter in the right place?
    """
    swap = {CORRECT: PRESENT, PRESENT: CORRECT, ABSENT: ABSENT}
    return [swap[status] for status in simple_rule(target, guess)]


def scoring_backwards(target, guess):
    """The statuses come out backwards.

    The first status belongs to the first letter. At which end do you add each new one?
    """
    return simple_rule(target, guess)[::-1]


def position_never_moves(target, guess):
    """Every letter is compared with the same place.

    Which letter of the target does the second letter of the guess face? Does your position move
    on with each pass?
    """
    return [pick(ch == target[0], ch in target) for ch in guess]


def compares_whole_words(target, guess):
    """It compares whole words instead of letters.

    Each tile is about one letter. How do you get the letter at one position of each word?
    """
    return [pick(guess == target, guess in target)] * LENGTH


def compares_whole_words__whole_words_for_green(target, guess):
    return [pick(guess == target, ch in target) for ch in guess]


def too_many_statuses(target, guess):
    """A letter gets more than one status.

    Each letter needs exactly one. Can two of your `append` lines run for the same letter,
    through separate `if`s or an inner loop?
    """
    scored = []
    for i, ch in enumerate(guess):
        if ch == target[i]:
            scored.append(CORRECT)
        scored.append(PRESENT if ch in target else ABSENT)
    return scored


def skips_a_letter(target, guess):
    """The loop misses a letter at one end.

    Positions start at 0, and end just before the length. Which positions does your loop visit?
    """
    return simple_rule(target, guess)[:-1]


def letter_without_status(target, guess):
    """Some letters get no status.

    The list should have one item for each letter. For which letters does none of your `append`
    lines run?
    """
    return [status for status in simple_rule(target, guess) if status is not ABSENT]


def never_green(target, guess):
    """No letter is ever CORRECT.

    A letter in the right place is also in the target. Which test comes first, and can a later
    line replace its result?
    """
    return [PRESENT if ch in target else ABSENT for ch in guess]


def never_yellow(target, guess):
    """No letter is ever PRESENT.

    What should happen to a letter that is in the target, but elsewhere? Can your test for that
    ever be true?
    """
    return [pick(ch == target[i], False) for i, ch in enumerate(guess)]


def never_gray(target, guess):
    """No letter is ever ABSENT.

    Your test for `PRESENT` is true for every letter. In which word does it look?
    """
    return [pick(ch == target[i], ch in guess) for i, ch in enumerate(guess)]


def green_is_overwritten(target, guess):
    """A green doesn't stay green.

    A letter in the right place is always `CORRECT`. Can a later step replace that, or can
    another copy of the letter get in first?
    """
    return [
        pick(target.find(ch) == i == target.rfind(ch), ch in target) for i, ch in enumerate(guess)
    ]


def statuses_out_of_place(target, guess):
    """The greens are all moved to the front.

    Each status belongs at its own letter's position. If you `append` in two separate loops, in
    what order do they end up?
    """
    return sorted(simple_rule(target, guess), key=lambda status: status is not CORRECT)


def status_carries_over(target, guess):
    """A letter inherits the status of the one before.

    What does your status variable hold when none of the tests is true for a letter?
    """
    scored = [ABSENT]
    for status in simple_rule(target, guess):
        scored.append(scored[-1] if status is ABSENT else status)
    return scored[1:]


def status_carries_over__never_resets_its_flag(target, guess):
    return [
        pick(ch == target[i], any(earlier in target for earlier in guess[: i + 1]))
        for i, ch in enumerate(guess)
    ]


def booleans_for_statuses(target, guess):
    """It gives True and False instead of statuses.

    A tile has three possible colours. Which three values stand for them?
    """
    return [ch == target[i] for i, ch in enumerate(guess)]


def nested_scoring(target, guess):
    """The statuses are wrapped in something.

    The game needs one flat list of statuses. What exactly do you add to it each time?
    """
    return [[status] for status in simple_rule(target, guess)]


def strings_for_statuses(target, guess):
    return [status.name for status in simple_rule(target, guess)]


def numbers_for_statuses(target, guess):
    return [status.value for status in simple_rule(target, guess)]


def generator_for_value(target, guess):
    yield from simple_rule(target, guess)


def item_as_position(target, guess):
    return [pick(guess[ch] == target[ch], ch in target) for ch in guess]


def index_past_the_end(target, guess):
    return [pick(guess[i] == target[i], guess[i] in target) for i in range(1, LENGTH + 1)]


def range_mix_up(target, guess):
    return [pick(guess[i] == target[i], guess[i] in target) for i in range(guess)]


def stores_into_empty_list(target, guess):
    scored = []
    for i in PLACES:
        scored[i] = pick(guess[i] == target[i], guess[i] in target)
    return scored


def adds_a_bare_item(target, guess):
    scored = []
    for status in simple_rule(target, guess):
        scored += status
    return scored


def keeps_result_of_append(target, guess):
    scored = []
    for status in simple_rule(target, guess):
        scored = scored.append(status)
    return scored

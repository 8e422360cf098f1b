def first_status_wins(guesses, ch):
    """The letter's first status is final.

    A later guess can show more than an earlier one. Have you seen every guess when you decide?
    """
    return next(iter(_sightings(guesses, ch)), None)


def first_status_wins__best_of_first_guess_with_it(guesses, ch):
    return keyboard_hint([row for row in guesses if ch in row[0]][:1], ch)


def last_status_wins(guesses, ch):
    """The letter's latest status replaces a better one.

    A green key must stay green. When should a new status replace the one that you have?
    """
    return next(reversed(_sightings(guesses, ch)), None)


def last_status_wins__best_of_last_guess_with_it(guesses, ch):
    return keyboard_hint([row for row in guesses if ch in row[0]][-1:], ch)


def last_status_wins__first_copy_in_last_guess_with_it(guesses, ch):
    return first_status_wins(guesses[::-1], ch)


def only_last_guess(guesses, ch):
    """Only the last guess is remembered.

    The key shows what all the guesses have revealed. Do you visit each of them, and keep what
    you found from one to the next?
    """
    return keyboard_hint(guesses[-1:], ch)


def one_copy_per_guess(guesses, ch):
    """Only one copy of the letter in each guess is looked at.

    A guess can hold the letter twice, with two statuses. `index`, `find`, `break` and a
    dictionary each keep just one. How can you visit every position?
    """
    return _best(scored[guess.index(ch)] for guess, scored in guesses if ch in guess)


def one_copy_per_guess__last_copy(guesses, ch):
    return _best(scored[guess.rindex(ch)] for guess, scored in guesses if ch in guess)


def whole_row_counts(guesses, ch):
    """Other letters' statuses count too.

    Each status in `scored` belongs to the letter at the same position. Which of them are about
    `ch`?
    """
    return _best(status for guess, scored in guesses if ch in guess for status in scored)


def whole_row_counts__best_of_all_rows(guesses, ch):
    return _best(status for _, scored in guesses for status in scored)


def skips_a_position(guesses, ch):
    """A position in each guess is never looked at.

    Positions start at 0, and end just before the length. Which of them does your inner loop
    visit?
    """
    return keyboard_hint([(guess[:-1], scored[:-1]) for guess, scored in guesses], ch)


def skips_a_position__last_four_letters(guesses, ch):
    return keyboard_hint([(guess[1:], scored[1:]) for guess, scored in guesses], ch)


def skips_a_position__as_many_letters_as_guesses(guesses, ch):
    places = range(len(guesses))
    return _best(scored[i] for guess, scored in guesses for i in places if guess[i] == ch)


def skips_a_guess(guesses, ch):
    """One of the guesses is never looked at.

    There can be up to six guesses. Does your outer loop run from the first to the last?
    """
    return keyboard_hint(guesses[:-1], ch)


def skips_a_guess__all_but_the_first(guesses, ch):
    return keyboard_hint(guesses[1:], ch)


def skips_a_guess__five_guesses(guesses, ch):
    return keyboard_hint(guesses[:5], ch)


def worst_status_wins(guesses, ch):
    """The worst status wins.

    Which status tells the player the most, and which the least?
    """
    return min(_sightings(guesses, ch), key=lambda status: status.value, default=None)


def never_finds_the_letter(guesses, ch):
    """Every key stays plain.

    Every call gave `None`. Each item of `guesses` is a pair, not a word: does your test compare
    `ch` with one letter? And is the result returned?
    """
    return keyboard_hint(guesses, ch) if ch in guesses else None


def unguessed_is_gray(guesses, ch):
    """A letter that was never guessed gets a status.

    Gray says that the letter isn't in the target, but nobody knows that yet. What should the
    answer be before the letter has been seen?
    """
    return keyboard_hint(guesses, ch) or ABSENT


def gray_is_forgotten(guesses, ch):
    """A gray letter counts as never guessed.

    `None` is for letters that nobody has tried. Where does your code keep an `ABSENT`?
    """
    return _best(status for status in _sightings(guesses, ch) if status is not ABSENT)


def gives_up_early(guesses, ch):
    """A guess without the letter ends the search.

    The letter was in one of the guesses, yet the answer is `None`. What does your code do at a
    guess, or a position, that holds another letter?
    """
    return keyboard_hint(guesses, ch) if all(ch in guess for guess, _ in guesses) else None


def crashes_when_unguessed(guesses, ch):
    """It fails when the letter was never guessed.

    With no guesses, or none that holds the letter, there is nothing to choose from. What should
    the function give then?
    """
    return max(_sightings(guesses, ch), key=lambda status: status.value)


def yellow_beats_green(guesses, ch):
    """Yellow wins over green.

    The letter was both `PRESENT` and `CORRECT`. Does your code stop at a yellow, or let one
    replace a green?
    """
    found = _sightings(guesses, ch)
    return next((status for status in found if status is not ABSENT), _best(found))


def gray_beats_yellow(guesses, ch):
    """Gray wins over yellow.

    The letter was both `ABSENT` and `PRESENT`. Which tells the player more, and does that hold
    in your code whichever comes first?
    """
    return CORRECT if CORRECT in _sightings(guesses, ch) else last_status_wins(guesses, ch)


def worse_status_wins(guesses, ch):
    """A worse status wins over a better one.

    Your function finds the letter, but keeps the wrong one of its statuses. Follow the failing
    call: at which moment is the better one lost or passed over?
    """
    found = _sightings(guesses, ch)
    return ABSENT if ABSENT in found else _best(found)


def all_statuses_for_best(guesses, ch):
    """It gives several statuses instead of the best one.

    A key has one colour. Which of the statuses that you collected should it show?
    """
    return _sightings(guesses, ch)


def uses_none(guesses, ch):
    so_far = None
    for status in _sightings(guesses, ch):
        so_far = status if status.value > so_far.value else so_far
    return so_far


def orders_statuses(guesses, ch):
    found = _sightings(guesses, ch)
    return max(found, default=None)


def _sightings(guesses, ch):
    return [scored[i] for guess, scored in guesses for i in range(len(guess)) if guess[i] == ch]


def _best(statuses):
    return max(statuses, key=lambda status: status.value, default=None)

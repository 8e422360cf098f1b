from words import LENGTH


def last_tile_decides(scored):
    """Only the last tile decides.

    Can a later tile undo what an earlier one showed? And in `a and b == CORRECT`, which of the
    two is compared?
    """
    return scored[-1] is CORRECT


def any_green_wins(scored):
    """One green is enough to win.

    A win needs every tile. Which kind of tile settles the answer the moment you see it?
    """
    return CORRECT in scored


def yellow_counts_as_win(scored):
    """Yellow tiles count towards a win.

    A row without gray can still have letters in the wrong place. Which status must every tile
    have?
    """
    return ABSENT not in scored


def yellow_counts_as_win__no_gray_and_a_green(scored):
    return ABSENT not in scored and CORRECT in scored


def gray_counts_as_win(scored):
    """Gray tiles count towards a win.

    Two statuses spoil a win. Does your test look for both?
    """
    return PRESENT not in scored


def all_alike_wins(scored):
    """Any row of equal tiles wins.

    A row of grays is all alike too. What must they be equal to?
    """
    return len(set(scored)) == 1


def list_or_tuple_only(scored):
    """It compares a list with a tuple.

    A list never equals a tuple, even with the same items, and `scored` is a list. How can
    you look at the items instead?
    """
    return scored == (CORRECT,) * LENGTH


def too_few_greens(scored):
    """It asks for the wrong number of greens.

    How many tiles are there, and how many of them must be `CORRECT`?
    """
    return scored.count(CORRECT) >= LENGTH - 1


def too_few_greens__most_will_do(scored):
    return scored.count(CORRECT) >= LENGTH - 2


def too_few_greens__exactly_four(scored):
    return scored.count(CORRECT) == LENGTH - 1


def win_inverted(scored):
    """True and False are the wrong way round.

    What should the function give when it finds a tile that isn't `CORRECT`?
    """
    return not is_win(scored)


def never_wins(scored):
    """Nothing ever wins.

    Your test fails even for a row of greens. Does it compare each tile with the status
    `CORRECT`, without quotes? If you count, how far can the count get?
    """
    return all(str(status) == "correct" for status in scored)


def always_wins(scored):
    """Everything wins.

    Your test passes even for a row of grays. A status on its own always counts as true: is each
    tile compared with `CORRECT`?
    """
    return all(scored)


def skips_a_tile(scored):
    """A tile is never looked at.

    Positions start at 0, and end just before the length. Which of them does your code test?
    """
    return is_win(scored[:-1])


def print_for_return(scored):
    print(is_win(scored))


def missing_return(scored):
    return is_win(scored) or None


def text_for_value(scored):
    return str(is_win(scored))


def not_a_boolean(scored):
    return int(is_win(scored))


def leftover_raise(scored):
    if is_win(scored):
        return True
    raise NotImplementedError


def unknown_name(scored):
    return is_win(scored) and won


def lower_case_constant(scored):
    return is_win(scored) and true

from filters.clues import (
    deciding_by,
    misreading,
    obeyed,
    skips_spare_grays,
    spares_repeated_letters,
)


def yellow_may_stay(*turn):
    """A yellow letter may stay in its place.

    Yellow tells you two things. If the letter were at that very position, which colour would
    the tile have had?
    """
    return misreading(PRESENT, lambda here, anywhere: anywhere, *turn)


def yellow_not_required(*turn):
    """A word needn't have the yellow letter.

    Yellow tells you two things. Besides where the letter isn't, what must be true of the word?
    """
    return misreading(PRESENT, lambda here, anywhere: not here, *turn)


def yellow_not_required__ignored(*turn):
    return misreading(PRESENT, lambda here, anywhere: True, *turn)


def gray_only_here(*turn):
    """A gray letter is allowed elsewhere in the word.

    In this problem, does gray speak of one position or of the whole word?
    """
    return misreading(ABSENT, lambda here, anywhere: not here, *turn)


def gray_ignored(*turn):
    """Gray tiles rule nothing out.

    Most tiles are gray, and they are clues too. What do they say about the word?
    """
    return misreading(ABSENT, lambda here, anywhere: True, *turn)


def green_not_in_place(*turn):
    """A green letter needn't be in its place.

    Which one letter of the word should a green tile be compared with?
    """
    return misreading(CORRECT, lambda here, anywhere: anywhere, *turn)


def green_not_in_place__ignored(*turn):
    return misreading(CORRECT, lambda here, anywhere: True, *turn)


def one_clue_is_enough(*turn):
    """One clue is enough to keep a word.

    A word must obey all the tiles. At what point in your loops do you know that it does?
    """
    return deciding_by(any, *turn)


def last_clue_decides(*turn):
    """Only the last tile decides.

    Once a word has broken one clue, can a later tile make it good again?
    """
    return deciding_by(lambda tiles: tiles[-1], *turn)


def skips_a_clue(*turn):
    """A tile at one end is never looked at.

    Positions start at 0, and end just before the length. Which of them does your loop visit?
    """
    return deciding_by(lambda tiles: all(tiles[:-1]), *turn)


def skips_a_clue__the_first(*turn):
    return deciding_by(lambda tiles: all(tiles[1:]), *turn)


def kept_once_per_clue(words, guess, scored):
    """A word is added once for each clue that it obeys.

    Is the word added inside the loop over the tiles? When do you know that it obeys them all?
    """
    return [word for word in words for fits in obeyed(word, guess, scored) if fits]


def ahead_of_the_clues(*turn):
    """It is cleverer than this problem asks.

    You have seen the trouble with repeated letters coming. Keep that idea for Problem 5: what
    does the table here say about every gray tile?
    """
    return spares_repeated_letters(*turn)


def ahead_of_the_clues__skips_grays(*turn):
    return skips_spare_grays(*turn)


def ahead_of_the_clues__exact(words, guess, scored):
    return [word for word in words if score_guess(word, guess) == scored]

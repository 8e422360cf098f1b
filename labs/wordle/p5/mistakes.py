from words import LENGTH

FIRST, LAST = word_list[0], word_list[-1]


def last_word_decides(guess):
    """Only the last word of the list counts.

    Once you have found the guess, can a later word undo that?
    """
    return guess == LAST


def valid_inverted(guess):
    """True and False are the wrong way round.

    What should the function give for a word that is in the list?
    """
    return guess not in word_list


def nothing_is_valid(guess):
    """Every guess is refused.

    Even real words fail your test. The list holds lower-case strings: what exactly do you
    compare with what?
    """
    return guess.upper() in word_list


def everything_is_valid(guess):
    """Every guess is accepted.

    Even nonsense passes your test. Can it ever be false, and does the loop's variable have a
    name of its own?
    """
    return True


def shape_not_membership(guess):
    """Any letters of the right number are accepted.

    The right length doesn't make a word. Where are the real words kept, and must the guess be
    there in every case?
    """
    return len(guess) == LENGTH


def part_of_a_word(guess):
    """Part of a word is taken for the word.

    Between two strings, `in` looks for a piece of text. Between a string and a list, it looks
    for a whole item. Do you compare the whole guess with whole words?
    """
    return guess in " ".join(word_list)


def part_of_a_word__first_five_letters(guess):
    return guess[:LENGTH] in word_list


def misses_an_end(guess):
    """The search misses an end of the list.

    At which positions does your search start and stop? The first word is at 0, and the last one
    just before the length.
    """
    return guess in word_list and guess != LAST


def misses_some_words(guess):
    """Some real words are refused.

    Every word of the list is valid, with no further condition. Can your search reach all of
    them?
    """
    return guess in word_list and guess != word_list[1]


def index_raises(guess):
    """It fails on a word that isn't there.

    `index` raises an error when it finds nothing. Which operator simply answers yes or no?
    """
    return word_list.index(guess) >= 0


def asks_for_input(guess):
    return input("Your guess: ") in word_list


def no_return(guess):
    is_valid_guess(guess)

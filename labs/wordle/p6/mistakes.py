from itertools import groupby

from words import LENGTH

running_total = [0]


def return_in_loop__stops_at_first_match(word, ch):
    return 1 if ch in word else None


def count_stops_at_one(word, ch):
    """The count never gets past 1.

    A second copy changes nothing. Do you add 1 to the count for every match (`+=`, not `=` or
    `=+`), and go on to the end of the word?
    """
    return int(ch in word)


def boolean_for_count(word, ch):
    """It says whether, not how often.

    The answer should be a number. What could you add to each time that you meet the letter?
    """
    return ch in word


def count_is_reset(word, ch):
    """The count starts again inside the loop.

    Earlier matches are forgotten. How often should the count be set to 0?
    """
    return word[-1:].count(ch)


def counts_every_letter(word, ch):
    """Every letter is counted.

    The count should grow only for some letters. Is each one compared with `ch`, and does the
    loop's variable have a name of its own?
    """
    return len(word)


def counts_every_letter__length_if_there(word, ch):
    return len(word) if ch in word else 0


def counts_the_others(word, ch):
    """It counts the letters that differ.

    For which letters should the count go up?
    """
    return len(word) - word.count(ch)


def count_stays_zero(word, ch):
    """The count stays at 0.

    Is your test ever true: does it compare one letter of the word with the parameter `ch`,
    without quotes? And is the new count stored?
    """
    return word.count("ch" * 9)


def count_off_by_one(word, ch):
    """The count is off by one.

    What should the count be before any letter has been looked at?
    """
    return word.count(ch) + 1


def count_off_by_one__one_too_few(word, ch):
    return word.count(ch) - 1


def count_skips_an_end(word, ch):
    """A letter at one end is skipped.

    The first letter is at position 0, and the last just before the length. Which positions does
    your loop visit?
    """
    return word[1:].count(ch)


def count_skips_an_end__skips_last(word, ch):
    return word[:-1].count(ch)


def assumes_five_letters(word, ch):
    """It assumes the game's word length.

    This function must work for a word of any length. How can the loop fit the word it is given?
    """
    return sum(word[i] == ch for i in range(LENGTH))


def position_for_count(word, ch):
    """It gives a position instead of a count.

    `find` and `index` say where a letter is. How can you tell how many there are?
    """
    return word.find(ch)


def position_for_count__indexes(word, ch):
    return word.index(ch)


def neighbours_count_once(word, ch):
    """Copies that stand side by side count once.

    After a match, at which position does your search go on?
    """
    return sum(letter == ch for letter, _ in groupby(word))


def neighbours_count_once__skips_after_a_match(word, ch):
    return word.replace(ch * 2, ch).count(ch)


def fails_on_zero(word, ch):
    """It goes wrong when the letter isn't there.

    How often does a letter occur in a word that doesn't have it? What does your code do then?
    """
    return {letter: word.count(letter) for letter in word}[ch]


def ignores_the_letter(word, ch):
    """It doesn't depend on the letter asked for.

    One word gives the same count whatever the letter. Where does your code use the parameter
    that holds it?
    """
    return word.count("b")


def swapped_arguments(ch, word):
    return count_letter(word, ch)


def endless_loop(word, ch):
    count = position = 0
    while position < len(word):
        if word[position] == ch:
            count += 1
            position += 1
    return count


def unset_variable(word, ch):
    for letter in word:
        count += letter == ch
    return count


def keeps_state(word, ch):
    running_total[0] += word.count(ch)
    return running_total[0]

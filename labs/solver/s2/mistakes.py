from collections import Counter

from words import ALPHABET


def counts_every_copy(words):
    """A repeated letter counts twice.

    The question is how many words have the letter. How can you visit each of a word's letters
    only once?
    """
    return Counter("".join(words))


def tally_stays_at_one(words):
    """No count gets past 1.

    When you meet a letter again, do you add to the number that is already stored?
    """
    return dict.fromkeys("".join(words), 1)


def tally_off_by_one(words):
    """Every count is off by one.

    What should a letter's count be just after the first word that has it?
    """
    return {ch: count - 1 for ch, count in letter_counts(words).items()}


def tally_off_by_one__first_is_two(words):
    return {ch: count + 1 for ch, count in letter_counts(words).items()}


def tally_is_reset(words):
    """Only the last word is counted.

    Earlier words are forgotten. How often should the dictionary be made, and which lines belong
    inside the loop?
    """
    return letter_counts(words[-1:]) if words else {}


def counts_words(words):
    """The keys are words, not letters.

    A loop over the list gives you words. What gives you the letters of each one?
    """
    return Counter(words)


def zero_counts_kept(words):
    """Letters that no word has are listed.

    Only letters that occur get an entry. When should a letter be added?
    """
    return dict.fromkeys(ALPHABET, 0) | letter_counts(words)


def missing_key(words):
    counts = {}
    for ch in "".join(words):
        counts[ch] += 1
    return counts


def fails_on_empty(words):
    """It goes wrong when there is nothing to work on.

    All else is right. What should come back when there are no words at all?
    """
    return letter_counts(words) or None

import re

from words import ALPHABET, LENGTH


def spaces_not_stripped(text):
    """White space counts as part of a word.

    A line may have spaces around its word, and may end in `\\r`. Do you remove them before you
    measure the line, and keep the result?
    """
    return _usable(text.lower().splitlines())


def spaces_not_stripped__splits_at_newlines_only(text):
    return _usable(text.lower().split("\n"))


def spaces_not_stripped__strips_one_side(text):
    return _usable(map(str.rstrip, text.lower().splitlines()))


def splits_at_spaces(text):
    """It cuts the text at every space.

    A line such as `ice cream` isn't one word. How can you cut only at line endings?
    """
    return _usable(text.lower().split())


def loops_over_characters(text):
    """No word is ever kept.

    A loop over a string visits its characters, one by one. Do you cut the text into lines
    first? And can your test for a word ever be true?
    """
    return _usable(text)


def capitals_dropped(text):
    """Words with capitals are left out.

    `PLANT` is a word too. Do you change the case before you test the letters?
    """
    return [word for word in _usable(map(str.strip, text.splitlines())) if word.islower()]


def loses_last_line(text):
    """The last line is lost.

    A text doesn't always end with a line ending. What happens to the word after the last one?
    """
    return load_words(text.rpartition("\n")[0])


def checks_word_list(text):
    """It keeps only the game's own words.

    A word file may hold words that the game has never heard of. What makes a line count?
    """
    return [word for word in load_words(text) if word in word_list]


def capitals_kept(text):
    """Capitals get through.

    Strings never change: a method such as `lower` gives back a new one. Which of the two do you
    keep?
    """
    return _usable(map(str.strip, text.splitlines()))


def other_lengths_kept(text):
    """Lines of other lengths get through.

    How many letters must a word have, and do you measure the very string that you keep?
    """
    return sorted({line for line in _lines_of(text) if re.fullmatch(f"[{ALPHABET}]+", line)})


def accents_kept(text):
    """Letters that the game lacks get through.

    For `isalpha`, `ï` is a letter, but the game has no key for it. What else could you test?
    """
    return sorted({line for line in _lines_of(text) if len(line) == LENGTH and line.isalpha()})


def non_letters_kept(text):
    """Lines that aren't all letters get through.

    Not every character is a letter. How can you test what they are?
    """
    return sorted({line for line in _lines_of(text) if len(line) == LENGTH})


def repeats_kept(text):
    """A word is listed twice.

    `Plant` and `plant` are the same word. Once it is tidy, how can you tell that you have it
    already?
    """
    return sorted(line for line in _lines_of(text) if _usable([line]))


def order_is_lost(text):
    """The right words, but not as a list in the right order.

    Which order does the problem ask for? Remember that a set has none.
    """
    return [line for line in dict.fromkeys(_lines_of(text)) if _usable([line])]


def order_is_lost__as_a_set(text):
    return set(load_words(text))


def _lines_of(text):
    return [line.strip().lower() for line in text.splitlines()]


def _usable(lines):
    usable = re.compile(f"[{ALPHABET}]{{{LENGTH}}}", re.IGNORECASE)
    return sorted(set(filter(usable.fullmatch, lines)))

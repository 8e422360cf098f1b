def vowels_count_once(word):
    """A repeated vowel counts only once.

    Does your loop go through the vowels, or through the letters of the word?
    """
    return len(set(word) & set("aeiou"))


def every_letter_counts(word):
    """Every letter counts as a vowel.

    `ch == "a" or "e"` is always true, because Python reads the `"e"` on its own. How else can
    you ask whether a letter is one of several?
    """
    return len(word)

"""Filters that judge each word as the solution does, and then build the list wrongly."""


def return_in_loop__first_that_fits(words, guess, scored):
    return solution(words, guess, scored)[:1] or None


def filter_inverted(words, guess, scored):
    """It keeps the words that should go.

    Which words can still be the target: those that pass your test, or those that fail it?
    """
    return [word for word in words if not solution([word], guess, scored)]


def keeps_every_word(words, guess, scored):
    """No word is ever ruled out.

    Can your test fail? Are statuses written without quotes, and do you return the new list?
    """
    return list(words)


def keeps_no_word(words, guess, scored):
    """No word is ever kept.

    Even the target fails your test. Print both sides of each comparison: are they the same sort
    of thing? A list never equals a tuple.
    """
    return []


def filters_the_whole_list(words, guess, scored):
    """It filters `word_list`.

    Earlier guesses have ruled words out already. Which parameter holds the ones left?
    """
    return solution(word_list[:: max(1, len(word_list) // 90)], guess, scored)


def removes_while_looping(words, guess, scored):
    """It removes from the list that it is looping over.

    After a removal the next word moves up, and the loop steps over it. Could you collect the
    good words in a new list instead?
    """
    kept = list(words)
    for word in kept:
        if not solution([word], guess, scored):
            kept.remove(word)
    return kept


def order_is_lost(words, guess, scored):
    """The right words, but not as a list in the right order.

    Which order does the problem ask for? Remember that a set has none.
    """
    return sorted(solution(words, guess, scored))

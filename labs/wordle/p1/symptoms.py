from collections import Counter

from p1.judge import counts
from words import LENGTH


def ignores_words(seen):
    is_a_word = isinstance(seen.got, str) and len(seen.got) == LENGTH and seen.got.islower()
    return is_a_word and seen.got not in seen.call.arguments[0]


def position_for_word(seen):
    return type(seen.got) is int


def list_for_word(seen):
    return isinstance(seen.got, (list, tuple))


def letter_for_word(seen):
    return isinstance(seen.got, str) and len(seen.got) == 1


def random_past_the_end(seen):
    short = [(size, share) for size, share in _error_shares(seen) if 2 <= size <= 7]
    return seen.raised("IndexError") and all(0 < share < 1.5 / size for size, share in short)


def fixed_length(seen):
    shares = [share for size, share in _error_shares(seen) if size > 1]
    return seen.raised("IndexError") and min(shares) < 0.01


def never_last(seen):
    _, drawn = seen.repeats[0]
    return _never_picks(seen, -1) and max(Counter(drawn).values()) < 0.6 * len(drawn)


def never_first(seen):
    return _never_picks(seen, 0)


def always_the_same(seen):
    return _are_all_words(seen) and len(set(_positions(seen, 3))) == 1


def fixed_cycle(seen):
    drawn = _positions(seen, 3)
    return _are_all_words(seen) and any(drawn[n:] == drawn[:-n] for n in range(2, 40))


def ends_less_likely(seen):
    times = Counter(_positions(seen, 7))
    ends, middle = (times[0], times[6]), [times[i] for i in range(1, 6)]
    return _are_all_words(seen) and min(ends) > 0 and max(ends) < 0.75 * min(middle)


def uneven_chances(seen):
    return _are_all_words(seen) and any(
        count.is_unfair and "and then" not in count.what
        for (words,), drawn in seen.repeats
        for count in counts(words, drawn)
    )


def depends_on_last_pick(seen):
    return _are_all_words(seen)


def _error_shares(seen):
    """Each list's length, and the share of its draws that raised."""
    return [
        (len(words), sum(isinstance(value, Fault) for value in drawn) / len(drawn))
        for (words,), drawn in seen.repeats
    ]


def _are_all_words(seen):
    return all(set(drawn) <= set(words) for (words,), drawn in seen.repeats)


def _positions(seen, size):
    """What was drawn from the list of this size."""
    (words,), drawn = next(each for each in seen.repeats if len(each[0][0]) == size)
    return [words.index(word) for word in drawn]


def _never_picks(seen, position):
    """Whether the first list's picks are all of its words but one."""
    (words,), drawn = seen.repeats[0]
    return set(drawn) == set(words) - {words[position]}

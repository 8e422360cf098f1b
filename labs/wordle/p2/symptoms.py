def half_of_the_real_rule(seen):
    return _errs_only_on_repeats(seen)


def gray_for_a_letter_in_the_target(seen):
    """A letter that is in the target is gray.

    `ABSENT` means that the target doesn't have this letter anywhere. Follow the gray tile through
    your code: which test turns it down?
    """
    return _breaks(seen, lambda target, ch, i, status: status is ABSENT and ch in target)

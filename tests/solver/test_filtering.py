"""The solver's fast scoring and its filter agree with the reference solution."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import TRICKY_SCORINGS
from wordle_panel.solver import Solver
from wordle_panel.solver.patterns import decode
from wordle_panel.status import from_pattern, to_pattern
from wordle_panel.words import word_list
from wordle_solutions.score_guess import score_guess

SOLVER = Solver()
words = st.sampled_from(word_list)
repetitive_words = st.text("abez", min_size=5, max_size=5)


@pytest.mark.parametrize(("target", "guess", "pattern"), TRICKY_SCORINGS)
def test_rules_that_clones_get_wrong(target, guess, pattern):
    scored = decode(int(Solver([target]).game.scorer.score(guess, np.array([0]))[0]))
    assert to_pattern(scored) == pattern
    assert target in SOLVER.candidates([(guess, from_pattern(pattern))])


def test_every_arrangement_of_three_letters_is_scored_like_the_reference():
    spellings = ["".join(letters) for letters in product("abz", repeat=5)]
    everyone = np.arange(len(spellings))
    patterns = Solver(spellings).game.patterns(everyone, everyone).tolist()
    for target, row in zip(spellings, patterns, strict=True):
        assert list(map(decode, row)) == [score_guess(target, guess) for guess in spellings]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(words, st.lists(words | repetitive_words, max_size=6))
def test_the_filter_never_drops_the_true_target(target, guesses):
    history = [(guess, score_guess(target, guess)) for guess in guesses]
    assert target in SOLVER.candidates(history)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(words, words | repetitive_words)
def test_the_filter_keeps_only_words_that_give_the_same_colours(target, guess):
    scored = score_guess(target, guess)
    expected = [word for word in word_list if score_guess(word, guess) == scored]
    assert SOLVER.candidates([(guess, tuple(scored))]) == expected

import math
import random

import pytest

from tests.checker.answers import WORDLE, verdict_on

JUDGE = WORDLE.modules.load("p1/judge.py")
Count, counts, FALSE_ALARM_PER_COUNT = map(JUDGE.get, ["Count", "counts", "FALSE_ALARM_PER_COUNT"])
DRAWS = [(WORDLE.codec.decode(text)[0], n) for text, n in WORDLE.problem("p1").rounds[-1].cases]


def picker(expression, *above):
    lines = ["import random, secrets, os, itertools", *above, "def random_target(words):"]
    return "\n".join([*lines, f"    return {expression}"])


@pytest.mark.parametrize(
    "source",
    [
        picker("secrets.choice(words)"),
        picker("random.SystemRandom().choice(words)"),
        picker("words[int.from_bytes(os.urandom(8), 'big') % len(words)]"),
        picker("rng.choice(words)", "rng = random.Random()"),
        picker("words[numpy.random.randint(len(words))]", "import numpy"),
        picker("numpy.random.choice(words)", "import numpy"),
        picker("random.sample(list(words), len(words))[0]"),
    ],
)
def test_any_fair_source_passes(source):
    assert verdict_on("p1", source).passed


@pytest.mark.parametrize(
    "source",
    [
        picker("random.choices(words, [3] + [2] * (len(words) - 1))[0]"),
        picker("random.choices(words, [2] * (len(words) - 1) + [3])[0]"),
        picker("words[random.randrange(10_000) % len(words)]"),
        picker("words[random.getrandbits(13) % len(words)]"),
        picker("random.choice(words[:4000])"),
        picker("random.choice(words[::2])"),
        picker("random.choice(words[:-1] or words)"),
        picker("random.Random(len(words)).choice(words)"),
        picker("words[next(turns) * 7919 % len(words)]", "turns = itertools.count()"),
        picker("min(random.choice(words), random.choice(words))"),
    ],
)
def test_an_unfair_pick_fails(source):
    assert verdict_on("p1", source).status == "failed"


@pytest.mark.parametrize(
    ("expression", "draws"),
    [("random.choice(words)", "11,185"), ("random.sample(words, len(words))[0]", "7,745")],
)
def test_only_a_slow_pick_is_spared_most_draws_from_the_whole_list(expression, draws):
    assert verdict_on("p1", picker(expression)).summary == f"Passed all {draws} hidden tests."


def test_a_fair_answer_fails_less_than_once_in_a_million():
    tests = sum(len(list(counts(words, [words[0]] * draws))) for words, draws in DRAWS)
    assert tests * FALSE_ALARM_PER_COUNT < 1e-6


@pytest.mark.parametrize(("trials", "chance"), [(600, 1 / 20), (600, 1 / 9), (1000, 1 / 2)])
def test_the_bound_holds_against_the_exact_binomial(trials, chance):
    alarms = [hits for hits in range(trials + 1) if Count("", hits, trials, chance).is_unfair]
    exact = sum(math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in alarms)
    assert 0 < exact < FALSE_ALARM_PER_COUNT


def test_the_students_random_state_is_left_alone_in_a_browser(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_NO_FORK", "1")  # there, a check runs in the kernel itself
    random.seed(1)
    before = random.getstate()
    assert verdict_on("p1", picker("random.choice(words)")).passed
    assert random.getstate() == before

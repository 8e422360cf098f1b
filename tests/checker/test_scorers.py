"""Wrong scorers are named by their cause, beside a call that shows it."""

import re

import pytest

from tests.checker.answers import verdict_on

RIGHT = """
def score_guess(target, guess):
    scored, left = [ABSENT] * 5, list(target)
    for i, ch in enumerate(guess):
        if ch == target[i]:
            scored[i] = CORRECT
            left[i] = ""
    for i, ch in enumerate(guess):  # yellows
        if scored[i] is ABSENT and ch in left:
            scored[i] = PRESENT
            left[left.index(ch)] = ""
    return scored
"""
CLAIMS = GREENS_CLAIM, YELLOWS_CLAIM = 'left[i] = ""', 'left[left.index(ch)] = ""'
EVERY_COPY = "left = [each if each != ch else '' for each in left]"
ONE_PASS = {"    for i, ch in enumerate(guess):  # yellows\n": ""}
ON_THE_COPY = {"ch == target[i]": "ch == left[i]"}
FIRST_COPY = {"ch in left": "ch in target and left[target.find(ch)]"}
COUNTED = {YELLOWS_CLAIM: "pass"}

# The mistake, the changes that make it, and what the call shown gave and should give.
FAULTS = [
    ("yellow-before-greens", ONE_PASS, "Y-GGG --GGG"),
    ("yellow-before-greens", ONE_PASS | ON_THE_COPY, "Y--GG --GGG"),
    ("yellow-before-greens", ONE_PASS | ON_THE_COPY | {YELLOWS_CLAIM: EVERY_COPY}, "Y--GG --GGG"),
    (
        "marks-letters-once",
        ONE_PASS | {YELLOWS_CLAIM: EVERY_COPY, GREENS_CLAIM: EVERY_COPY},
        "Y-Y-- Y-YY-",
    ),
    ("greens-claim-nothing", {GREENS_CLAIM: "pass"}, "---GY ---G-"),
    ("yellows-claim-nothing", {YELLOWS_CLAIM: "pass", GREENS_CLAIM: EVERY_COPY}, "YYY-- YY---"),
    ("uses-up-too-much", {YELLOWS_CLAIM: EVERY_COPY}, "Y-Y-- Y-YY-"),
    ("uses-up-too-much", {GREENS_CLAIM: EVERY_COPY}, "GG-Y- GGYY-"),
    (
        "green-counted-twice",
        COUNTED | {"ch in left": "guess[:i].count(ch) < left.count(ch)"},
        "GG-Y- GGYY-",
    ),
    ("one-copy-too-many", {"list(target)": "list(target) + list(set(target))"}, "YYY-- YY---"),
    ("all-or-nothing-yellows", {"ch in left": "guess.count(ch) == left.count(ch)"}, "Y---- YY---"),
    (
        "yellows-from-the-right",
        {"ch in left": "guess[i:].count(ch) <= left.count(ch)"},
        "Y-Y-- YY---",
    ),
    ("first-place-only", FIRST_COPY, "GG-Y- GGYY-"),
    ("first-place-only", FIRST_COPY | ONE_PASS, "GG-Y- GGYY-"),
    ("first-place-only", {"ch == target[i]": "target.find(ch) == guess.find(ch)"}, "-Y-G- ---GG"),
    (
        "one-status-per-letter",
        {"return scored": "return [scored[guess.rfind(c)] for c in guess]"},
        "-GGGG ---GG",
    ),
    ("position-never-moves", {"target[i]": "target[0]"}, "--YY- --GG-"),
    ("green-is-overwritten", {"scored[i] is ABSENT and ": ""}, "--GGY --GGG"),
    ("crosses-out-wrong-place", {YELLOWS_CLAIM: GREENS_CLAIM}, "YYYY- YYYYY"),
    (
        "one-count-for-all-letters",
        {"ch in left": "scored.count(PRESENT) < left.count(ch)"},
        "Y---- YYYYY",
    ),
    ("searches-part-of-target", {"ch in left": "ch in left[1:]"}, "YYYY- YYYYY"),
    ("inner-loop-decides-early", {"ch in left": "ch == left[-1]"}, "---Y- YYYYY"),
    ("swapped-arguments", ONE_PASS | {"(target, guess)": "(guess, target)"}, "YYY-Y YYYY-"),
    ("word-shrinks", ON_THE_COPY | {GREENS_CLAIM: "left.remove(ch)"}, "--GG-"),
    ("index-past-the-end", {GREENS_CLAIM: "left.remove(guess[i + 5])"}, "--GG-"),
    ("yellow-before-greens", ONE_PASS | dict.fromkeys(CLAIMS, "left.remove(ch)"), "---GG"),
    (
        "yellow-before-greens",
        ONE_PASS
        | {GREENS_CLAIM: "left = left[:i] + left[i + 1 :]", YELLOWS_CLAIM: "left.remove(ch)"},
        "Y-GGG --GGG",
    ),
    # Where no cause is certain, the rule that is broken is named, and not a near miss.
    (
        "too-many-copies-coloured",
        COUNTED | {"ch in left": "ch in left and guess[:i].count(ch) != left.count(ch)"},
        "Y--Y- Y----",
    ),
    ("spare-letter-stays-gray", {"ch in left": "left.count(ch) == 1"}, "-Y--- YY---"),
    # So it is when other calls stop with an error.
    (
        "match-is-not-green",
        {"ch == target[i]": "ch == target[i] and guess[i + 1] == target[i + 1]"},
        "--GY- --GG-",
    ),
    (
        "spare-letter-stays-gray",
        ONE_PASS | {GREENS_CLAIM: "left.remove(ch)", YELLOWS_CLAIM: "left.pop(i)"},
        "YYY-- YYYYY",
    ),
]


def colours(row):
    names = {"CORRECT": "G", "PRESENT": "Y", "ABSENT": "-"}
    return "".join(names[name] for name in re.findall("|".join(names), row.text))


@pytest.mark.parametrize(("mistake", "changes", "shown"), FAULTS)
def test_a_fault_is_named_and_shown(mistake, changes, shown):
    source = RIGHT
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    verdict = verdict_on("stretch", source)
    assert verdict.diagnosis.id == mistake
    assert " ".join(map(colours, verdict.call.rows)) == shown


@pytest.mark.parametrize(
    ("green", "yellow", "mistake"),
    [
        ("ch == target[i] or ch == 'e'", "ch in target", "green-for-another-letter"),
        ("ch == target[i] != 'e'", "ch in target", "match-is-not-green"),
        ("ch == target[i]", "ch in target + 'e'", "yellow-for-a-missing-letter"),
        ("ch == target[i]", "ch in target[1:3]", "gray-for-a-letter-in-the-target"),
    ],
)
def test_each_rule_of_the_simple_scorer_has_a_name(green, yellow, mistake):
    tile = f"CORRECT if {green} else PRESENT if {yellow} else ABSENT"
    source = f"def score_guess(target, guess): return [{tile} for i, ch in enumerate(guess)]"
    assert verdict_on("p2", source).diagnosis.id == mistake


def test_the_call_shows_the_mistake_named_where_a_wrong_program_has_two():
    source = """
def score_guess(target, guess):
    return [
        CORRECT if target.find(ch) == i else PRESENT if ch in target else ABSENT
        for i, ch in enumerate(guess)
    ]"""
    verdict = verdict_on("stretch", source)
    assert verdict.diagnosis.id == "first-place-only"
    assert list(map(colours, verdict.call.rows)) == ["Y---Y", "Y---G"]

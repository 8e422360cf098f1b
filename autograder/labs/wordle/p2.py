"""Problem 2: score_guess, by the simple rule or the real one."""

from autograder import common_mistakes as common
from autograder.judges import SameAs
from autograder.labs.wordle import scorer_mistakes
from autograder.labs.wordle.scorer_cases import scorer_cases
from autograder.mistakes import WrongPrograms
from autograder.problem import Problem
from wordle_panel.status import ABSENT
from wordle_solutions.score_guess import score_guess as real_score_guess
from wordle_solutions.score_guess_simple import score_guess

EXAMPLES = [("plant", "crane"), ("heart", "earth"), ("batch", "abbey")]
wrong = WrongPrograms(scorer_mistakes.wrong)


@wrong.shows(common.SWAPPED_ARGUMENTS)
def looks_in_the_guess(target: str, guess: str) -> object:
    return score_guess(guess, target)


@wrong.shows(common.ONLY_THE_EXAMPLES)
def table_of_examples(target: str, guess: str) -> object:
    return score_guess(target, guess) if (target, guess) in EXAMPLES else [ABSENT] * 5


@wrong.mistake(
    "half-of-the-real-rule",
    "Repeated letters follow neither rule",
    "All is right until a letter repeats. This problem doesn't ask you to count letters: what "
    "does the simple rule say about a letter that is anywhere in the target?",
    scorer_mistakes.errs_only_on_repeats,
)
def yellow_only_once(target: str, guess: str) -> object:
    return [
        scorer_mistakes.pick(ch == target[i], ch in target and ch not in guess[:i])
        for i, ch in enumerate(guess)
    ]


PROBLEM = Problem(
    id="p2",
    title="Problem 2",
    points=2,
    solution=score_guess,
    examples=EXAMPLES,
    hidden_cases=scorer_cases,
    judged_by=lambda problem: SameAs(problem.cases, score_guess, real_score_guess),
    tiny_cases=True,
    hints=(
        "Score one letter by hand first. What two questions do you ask about it, and in which "
        "order?",
        "You need the letters at the same position in both words, so loop over the positions. "
        "`in` tells you whether a letter is anywhere in a string.",
        "Start with an empty list. For each position, add exactly one status to it: the first if "
        "the two letters match, else the second if the guess's letter is in the target, else the "
        "third. Return the list after the loop.",
    ),
    wrong=wrong,
    playable=True,
)

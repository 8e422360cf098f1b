"""The first lab: one module per problem, each with its record and its wrong programs."""

from autograder.labs.wordle import p1, p2, p3, p4, p5, p6, stretch
from autograder.problem import Lab

WORDLE = Lab(
    id="wordle",
    title="Wordle",
    preamble=(
        "from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status\n"
        "from wordle_panel.words import word_list\n"
    ),
    problems=[module.PROBLEM for module in (p1, p2, p3, p4, p5, p6, stretch)],
)

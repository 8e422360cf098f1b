"""The first lab: one module per problem, each with its record and its wrong programs."""

from autograder.problem import Lab, problems_in

WORDLE = Lab(
    id="wordle",
    title="Wordle",
    preamble=(
        "from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status\n"
        "from wordle_panel.words import word_list\n"
    ),
    problems=problems_in(__name__),
)

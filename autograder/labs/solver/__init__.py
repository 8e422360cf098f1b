"""The second lab: one module per problem, each with its record and its wrong programs."""

from autograder.labs.solver.messy_text import messy_text
from autograder.problem import Lab, problems_in
from autograder.solution_text import solution_text
from wordle_solutions.count_letter import count_letter
from wordle_solutions.score_guess import score_guess


def _preamble() -> str:
    """Source text, because the grader's sandbox can import none of these functions."""
    source = "\n".join(
        [
            "from wordle_panel.status import ABSENT, CORRECT, PRESENT, Status",
            "from wordle_panel.words import word_list",
            solution_text(count_letter),
            solution_text(score_guess),
            solution_text(messy_text),
            "word_text = messy_text(word_list)",
        ]
    )
    for helper in (count_letter, messy_text):  # hidden, so that students may use these names
        source = source.replace(helper.__name__, f"_{helper.__name__}")
    return source


SOLVER = Lab(
    id="solver",
    title="Solver",
    preamble=_preamble(),
    problems=problems_in(__name__),
)

"""The labs, by id."""

from autograder.labs.solver import SOLVER
from autograder.labs.wordle import WORDLE
from autograder.problem import Lab

LABS: dict[str, Lab] = {lab.id: lab for lab in (WORDLE, SOLVER)}


def lab_of_problem(problem_id: str) -> Lab:
    """Problem ids are unique across the labs."""
    for lab in LABS.values():
        if any(problem.id == problem_id for problem in lab.problems):
            return lab
    raise ValueError(f"There is no problem called {problem_id!r}.")

"""The labs, by id."""

from autograder.labs.wordle import WORDLE
from autograder.problem import Lab

LABS: dict[str, Lab] = {lab.id: lab for lab in (WORDLE,)}

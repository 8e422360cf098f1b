"""Loads a lab from its folder. docs/writing-problems.md describes the folder.

model     the built lab, which is all that checking needs
folder    reads lab.toml, the words and the texts
modules   runs the folder's Python files, and pins each of their errors to a line
building  runs the solutions and the wrong programs
loading   does that repeatably, once for each version of a folder
verify    tests a lab
"""

from autograder.lab.model import Lab, Problem

__all__ = ["Lab", "Problem"]

"""Running other people's code where it can do no harm."""

from autograder.sandbox.protection import unprotected
from autograder.sandbox.sandbox import Sandbox

__all__ = ["Sandbox", "unprotected"]

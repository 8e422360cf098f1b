"""In a browser nothing can be killed, so Step through has to stop any loop by itself."""

import sys

import pytest

from autograder.running.requests import Snippet
from autograder.running.steps import record_steps
from autograder.running.workspace import execute


@pytest.mark.parametrize("attempt", ["while True: pass", "x = 1"])
def test_a_bare_except_cannot_swallow_the_end_of_a_recording(attempt):
    namespace = {}
    source = f"def f():\n while True:\n  try:\n   {attempt}\n  except:\n   pass"
    execute(Snippet(source, 1, source), namespace)
    tracer = sys.gettrace()
    assert record_steps([namespace["f"]])["cut"]
    assert sys.gettrace() is tracer

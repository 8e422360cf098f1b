import pytest

from autograder.sandbox import Sandbox
from tests.grading.small_lab import lab, small_lab  # noqa: F401


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox

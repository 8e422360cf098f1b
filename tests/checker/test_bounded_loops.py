import itertools
import sys

import pytest

from autograder.running.bounded_loops import is_in_bounded_loop
from autograder.values.faults import register_cell


@pytest.mark.parametrize(
    ("loop", "is_bounded"),
    [
        ("for x in items:\n    LOOK", True),
        ("for i in range(len(items)):\n    if items[i]:\n        LOOK", True),
        ("while True:\n    for x in items:\n        LOOK", True),
        ("while True:\n    LOOK", False),
        ("for x in items:\n    items.append(x)\n    LOOK", False),
        ("for x in items:\n    while True:\n        LOOK", False),
        ("for x in endless:\n    LOOK", False),
        ("for i in range(10**12):\n    LOOK", False),
    ],
)
def test_only_a_plain_loop_over_a_collection_goes_unwatched(loop, is_bounded):
    def look():
        raise StopIteration(is_in_bounded_loop(sys._getframe(1)))

    source = loop.replace("LOOK", "look()")
    names = {"items": [1], "endless": itertools.count(), "look": look}
    with pytest.raises(StopIteration) as stopped:
        exec(compile(source, register_cell("loop", source), "exec"), names)
    assert stopped.value.value == is_bounded

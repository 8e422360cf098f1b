"""The sorts of value that the solver can work with, right or wrong."""

from wordle_panel.student_calls import Wanted


def _is_number(value: object) -> bool:
    """JSON, and so the page, has no way to say infinity or NaN."""
    return isinstance(value, (int, float)) and -1e300 < value < 1e300


WORDS = Wanted(
    "a list of words",
    lambda value: isinstance(value, (list, tuple)) and all(isinstance(w, str) for w in value),
)
COUNTS = Wanted(
    "a dictionary with a number for each letter",
    lambda value: (
        isinstance(value, dict)
        and all(isinstance(ch, str) and _is_number(count) for ch, count in value.items())
    ),
)
NUMBER = Wanted("a number", _is_number)

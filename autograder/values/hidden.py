"""A right value that is known only by its digests, so that a handout doesn't give it away."""

import hashlib
import json
import math
from typing import Any, ClassVar, NamedTuple

from autograder.values.kind import Kind, Standard, Text

SHIFTS = range(-4, 5)  # in quarters of the tolerance
ASKEW = 1 + math.pi * 1e-9  # keeps round numbers, such as 12.5, off the edges between steps


class Hidden(NamedTuple):
    digests: frozenset[str]


class Digest(Kind):
    readers: ClassVar = {"hidden": lambda digests: Hidden(frozenset(map(str, digests)))}

    def holds(self, value_type: type) -> bool:
        return value_type is Hidden

    def write(self, value: Any, inner: Text) -> str:
        return json.dumps({"hidden": sorted(value.digests)})

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        return _digest(got, standard, 0) in expected.digests

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        return "(hidden)"


def hide(value: Any, standard: Standard) -> Hidden:
    """Floats are rounded, so there is a digest for each step within the tolerance."""
    shifts = SHIFTS if standard.tolerance else [0]
    return Hidden(frozenset(_digest(value, standard, shift) for shift in shifts))


def _digest(value: Any, standard: Standard, shift: int) -> str:
    from autograder.values.kinds import kind_of  # which lists this kind too

    def canonical(part: Any) -> str:
        is_number = type(part) in (int, float) or (type(part) is bool and standard.python_equality)
        if not (is_number and abs(part) < 1e300):
            return type(part).__name__.replace("tuple", "list") + kind_of(part).canonical(
                part, canonical
            )
        if not standard.tolerance:
            return repr(int(part) if standard.python_equality and part == int(part) else part)
        relative, absolute = standard.tolerance
        if abs(part) * relative <= absolute:
            return str(round(part * ASKEW / absolute * 4) + shift if absolute else float(part))
        return f"{part > 0}{round(math.log(abs(part) * ASKEW) / relative * 4) + shift}"

    return hashlib.sha256(canonical(value).encode(errors="replace")).hexdigest()[:16]

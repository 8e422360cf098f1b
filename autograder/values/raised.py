"""An exception, as the outcome of a step. It counts as the solution's, or as a subclass of that."""

import json
from functools import lru_cache
from typing import Any, ClassVar

from autograder.values.faults import MAX_MESSAGE, Fault, Operand
from autograder.values.kind import MOST_ITEMS, Kind, Standard, Text

START = '{"fault": ["'


@lru_cache(maxsize=256)  # a faulty line usually fails thousands of times in the same way
def encode_fault(fault: Fault) -> str:
    return json.dumps({"fault": [*vars(fault).values()]})


def kind_raised(text: str) -> str:
    """The name of the exception that an encoded outcome is, or "" if it is a value."""
    return text[len(START) :].partition('"')[0] if text.startswith(START) else ""


def _read(content: list[Any]) -> Fault:
    def texts(items: Any) -> tuple[str, ...]:
        return tuple(str(each)[:MAX_MESSAGE] for each in items[:MOST_ITEMS])

    kind, message, line, code, function = texts(content[:5])
    bases, *operands = content[5:] or [[]]
    evidence = [tuple(Operand(*texts(each)) for each in some[:MOST_ITEMS]) for some in operands]
    return Fault(kind, message, int(line), code, function, texts(bases), *evidence)


class Raised(Kind):
    readers: ClassVar = {"fault": _read}

    def holds(self, value_type: type) -> bool:
        return value_type is Fault

    def write(self, value: Any, inner: Text) -> str:
        return encode_fault(value)

    def same(self, got: Any, expected: Any, standard: Standard) -> bool:
        is_like = type(got) is Fault and expected.kind in (got.kind, *got.bases)
        return is_like and (got.message == expected.message or not standard.same_message)

    def canonical(self, value: Any, inner: Text) -> str:
        return f"!{value.kind}"

    def text(self, value: Any, inner: Text, most_items: int | None) -> str:
        return f"{value.kind}: {value.message}".removesuffix(": ")

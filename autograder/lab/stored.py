"""The .lab file: a built lab as gzipped JSON.

    Path("my-lab.lab").write_bytes(store_lab(lab.public()))

The keys below are the file's schema. A key may be added, with a default for the files that lack
it, but never renamed.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Sequence
from typing import Any

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Outcomes
from autograder.exercises.problem import Mistake, Problem, Round

FORMAT = 1
LAB = (
    *("id", "title", "panel", "intro", "outro", "words", "stand_ins", "files"),
    *("show_secret_cases", "requires", "packages", "find_lines", "before_each_cell"),
)
PROBLEM = (
    *("id", "title", "points", "text", "extra_credit", "function_name", "parameters", "stub"),
    *("solution", "afterword", "hints", "banned", "examples", "has_secret_cases", "symptom_files"),
    *("tolerance", "small_cases", "large_case", "playable", "required", "changes", "prints"),
    *("has_lines", "changes_data", "is_program", "functions", "variables", "uses", "parts"),
    *("placeholders", "same_message", "python_equality", "hide_expected", "seconds"),
)
ROUND = ("cases", "wrong", "first_secret", "floor", "part")
OUTCOMES = ("texts", "printed", "changed", "overwritten")
MISTAKE = ("id", "title", "question")

Stored = dict[str, Any]


def store_lab(lab: Lab) -> bytes:
    stored = _keys(lab, LAB) | {"problems": list(map(_store_problem, lab.problems))}
    stored["data"] = {name: base64.b64encode(each).decode() for name, each in lab.data.items()}
    text = json.dumps({"format": FORMAT, "lab": stored}, separators=(",", ":"))
    return gzip.compress(text.encode(), 1 if lab.data else 6, mtime=0)


def _store_problem(problem: Problem) -> Stored:
    rounds = [
        _keys(each, ROUND) | {"keys": [_keys(key, OUTCOMES) for key in each.keys]}
        for each in problem.rounds
    ]
    mistakes = {key: _keys(each, MISTAKE) for key, each in problem.mistakes.items()}
    return _keys(problem, PROBLEM) | {"rounds": rounds, "mistakes": mistakes}


def _keys(record: object, names: Sequence[str]) -> Stored:
    return {name: getattr(record, name) for name in names}


def restore_lab(content: bytes, name: str = "The built lab") -> Lab:
    try:
        stored = json.loads(gzip.decompress(content))
        if stored["format"] > FORMAT:
            raise InputError(f"{name} comes from a newer Wordle Lab. Upgrade, and try again.")
        problems = list(map(_restore_problem, stored["lab"]["problems"]))
        data = {
            name: base64.b64decode(each) for name, each in stored["lab"].get("data", {}).items()
        }
        return Lab(problems=problems, data=data, **_known(stored["lab"], LAB))
    except (OSError, EOFError, zlib.error, ValueError, TypeError, KeyError):
        raise InputError(f"{name} is damaged. Get a fresh copy of it.") from None


def _restore_problem(stored: Stored) -> Problem:
    rounds = [
        Round(keys=list(map(Outcomes.of, each["keys"])), **_known(each, ROUND))
        for each in stored["rounds"]
    ]
    mistakes = {key: Mistake(**_known(each, MISTAKE)) for key, each in stored["mistakes"].items()}
    problem = Problem(rounds=rounds, mistakes=mistakes, **_known(stored, PROBLEM))
    return problem if "changes" in stored else problem.with_default_rules()


def _known(stored: Stored, names: Sequence[str]) -> Stored:
    return {name: stored[name] for name in names if name in stored}

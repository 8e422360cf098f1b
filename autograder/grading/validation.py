"""Refuses decisions about problems or mistakes that the lab doesn't have."""

from collections.abc import Mapping
from difflib import get_close_matches

from autograder.grading.decisions import DecisionError, Decisions, ForMistake, table_name
from autograder.grading.records import ALIKE, SAME_EDIT, Run


def require_real_mistakes(decisions: Decisions, run: Run) -> None:
    known = {each for scheme in run.schemes.values() for each in scheme.mistakes}
    for name in decisions.mistakes:
        if name not in known and not name.startswith((ALIKE, SAME_EDIT)):
            close = "".join(f" Is it {each}?" for each in get_close_matches(name, known, 1))
            raise DecisionError(
                f"{table_name('mistakes', name)} fits nobody: no mistake has that id.{close} "
                "The report gives the id of each one that this class made."
            )


def require_real_marks(decisions: Decisions, run: Run) -> None:
    schemes = [*run.schemes.values(), run.scheme]
    points = {each.id: each.points for scheme in schemes for each in scheme.questions}
    tables: dict[str, Mapping[str, ForMistake]] = {
        "students": decisions.students,
        "mistakes": decisions.mistakes,
    }
    for kind, entries in tables.items():
        for name, entry in entries.items():
            for key in [*entry.marks, *getattr(entry, "comments", ())]:
                if key not in points:
                    known = ", ".join(each.id for each in run.scheme.questions)
                    fault = f"there is no problem {key}. Choose from {known}."
                elif entry.marks.get(key, 0) > points[key]:
                    fault = f"{key} = {entry.marks[key]}, but it is worth only {points[key]}."
                else:
                    continue
                raise DecisionError(f"{table_name(kind, name)}: {fault}")

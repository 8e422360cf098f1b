"""Grading into a used folder: it must be the same lab and class, and each change is told."""

from collections.abc import Iterator, Sequence
from typing import Any

from autograder.grading.people import People
from autograder.grading.records import Run, Work
from autograder.grading.result import Result
from autograder.intake import Submission
from autograder.roster.gradebook import Student
from autograder.roster.matching import Directory

Entry = dict[str, Any]  # of results.json


def is_another_lab(earlier: Run, run: Run) -> bool:
    """A corrected lab has the same id, and some of the same functions."""
    functions = [{q.function_name for q in each.scheme.questions} - {""} for each in (earlier, run)]
    is_rewritten = all(functions) and functions[0].isdisjoint(functions[1])
    return earlier.lab != run.lab or is_rewritten or _misses_its_lab(run) > _misses_its_lab(earlier)


def is_another_class(earlier: Run, run: Run) -> bool:
    """Students may join and leave, but most of the smaller class must be in both."""
    runs = [(each, People(each)) for each in (earlier, run)]
    by_roster = all(_fits_roster(people) for _, people in runs)
    before, now = (_senders(each, people, by_roster) for each, people in runs)
    known = Directory(before, "plain", [])
    returning = sum(_is_known(each, known) for each in now)
    return 2 * returning <= min(len(before), len(now))


def is_false_start(run: Run) -> bool:
    """Whether it was given the wrong lab, or files that mostly fit nobody on its roster."""
    return _misses_its_lab(run) or (run.roster is not None and not _fits_roster(People(run)))


def _misses_its_lab(run: Run) -> bool:
    """Whether most students sent only work on some other lab. False until the class is marked."""
    ours, others = set(), set()
    students = {each.slug: each.student for each in run.submissions}
    for work in run.works:
        if work.counts and (work.lab != run.lab or (work.fault and work.is_blank)):
            others.add(students[work.slug])
        elif work.counts:
            ours.add(students[work.slug])
    return len(others - ours) > len(ours)


def _fits_roster(people: People) -> bool:
    return people.roster is not None and 2 * len(people.doubts) < len(people.owners)


def _senders(run: Run, people: People, by_roster: bool) -> set[Student]:
    if by_roster:
        return {row for rows in people.possible.values() for row in rows}
    return set(map(_sender, run.submissions))


def _sender(submission: Submission) -> Student:
    identity = submission.identity
    return Student(
        0, identity.name, identity.system_id, (identity.username,) * bool(identity.username)
    )


def _is_known(student: Student, known: Directory) -> bool:
    """The id and the name must both agree, as far as both lists have them."""
    named = known.with_the_name_of(student)
    numbered = known.with_an_id_of(student)
    return any(each in named or not (each.name and student.name) for each in numbered) or any(
        not (each.all_ids and student.all_ids) for each in named
    )


def changed_marks(
    before: Sequence[Entry], earlier: Run | None, run: Run, results: Sequence[Result]
) -> list[Entry]:
    """Whose total differs from that in the last results.json, and why. None is no mark."""
    old = {(e["student"], e["lab"]): e for e in before if e["state"] in ("graded", "unreadable")}
    works = {work.file: work for work in earlier.works} if earlier else {}
    labels = {result.student for result in results}
    relabelled = {e["file"]: key for key, e in old.items() if key[0] not in labels}  # by a namesake
    changed = []
    for result in results:
        key = result.student, result.scheme.id
        entry = old.pop(key if key in old else relabelled.get(result.work.file, key), None)
        was, now = _mark_in(entry), result.total if result.has_mark else None
        if was != now:
            why = ["Their work is new."]
            if entry:
                why = list(_causes(entry, works.get(entry["file"]), result, earlier, run))
            changed.append(
                {"student": result.student, "from": was, "to": now, "why": " ".join(why)}
            )
    gone = (entry for entry in old.values() if _mark_in(entry) is not None)
    why_gone = "No work of theirs counts now."
    changed += [
        {"student": e["student"], "from": e["total"], "to": None, "why": why_gone} for e in gone
    ]
    return changed


def _mark_in(entry: Entry | None) -> float | None:
    return entry["total"] if entry and entry["state"] == "graded" else None


def _causes(
    entry: Entry, work: Work | None, result: Result, earlier: Run | None, run: Run
) -> Iterator[str]:
    if entry["file"] != result.work.file:
        yield f"{result.work.file or 'No file'} counts now."
    if not result.has_mark:
        yield result.work.fault
        return
    gained = 0.0
    for question in result.scheme.questions:
        was = entry["problems"].get(question.id, {}).get("score", 0)
        answer, now = result.work.answers[question.id], result.scores[question.id]
        if was == now:
            continue
        gained += now - was
        if question.id in result.by_hand or (work and was != work.answer(question).score):
            cause = "a decision changed"
        elif work and work.answer(question).code != answer.code:
            cause = "the answer changed"
        elif earlier and earlier.credit != run.credit and answer.status != "passed":
            cause = f"partial credit is {'off' if run.credit == 'none' else 'on'}"
        else:
            cause = "the lab, or how it is checked, changed"
        yield f"{question.heading} went from {was} to {now}, as {cause}."
    if dropped := entry["problems"].keys() - result.scores.keys():
        gained -= sum(entry["problems"][key]["score"] for key in dropped)
        yield f"The lab no longer has {', '.join(sorted(dropped))}."
    if rest := round(result.total - entry["total"] - gained, 4):
        cause = "Lateness or extra credit" if result.extra else "Lateness"
        yield f"{cause} makes a difference of {rest:+g}."

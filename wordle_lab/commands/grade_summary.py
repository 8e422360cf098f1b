"""What `grade` says at the end, a line at a time."""

from collections.abc import Iterator

from autograder.final_results import FinalResults
from autograder.grading.parcels import FEEDBACK_ZIP
from autograder.grading.standing import Standing
from autograder.reports.folder import REPORT
from autograder.shell import runnable

MOST_LISTED = 10


def summary(final: FinalResults, standing: Standing) -> Iterator[str]:
    out = final.folder.path
    for each in standing.overviews:
        title, graded, points = each.scheme.title, len(each.results), each.scheme.points
        yield f"{title}: {graded} graded, with a mean of {each.mean} out of {points}."
    yield from _section(
        "Marks changed since the last run",
        [
            f"{each['student']}: {_mark(each['from'])} to {_mark(each['to'])}. {each['why']}"
            for each in standing.run.changed
        ],
    )
    flagged = [f"{each.student}: {each.attention[0]}" for each in standing.flagged]
    yield from _section("Needing attention", flagged)
    if standing.similar:
        yield f"Groups with work that is alike: {len(standing.similar)}"
    yield from map(runnable, standing.notes)
    if standing.filling:
        yield f"On the roster with nothing handed in: {len(standing.absent)}"
    if standing.is_ready:
        yield f"Ready to upload: {out / final.upload}"
        yield from final.advice
    else:
        yield f"Incomplete ({standing.shortfall}): {out / final.upload}"
    yield f"Feedback: {out / FEEDBACK_ZIP}"
    yield f"Report: {out / REPORT}"


def _section(heading: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield f"{heading}: {len(lines)}"
        yield from (f"  {line}" for line in lines[:MOST_LISTED])
    if len(lines) > MOST_LISTED:
        yield "  The report lists the rest."


def _mark(mark: float | None) -> str:
    return "no mark" if mark is None else str(mark)

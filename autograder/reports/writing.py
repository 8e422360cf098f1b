"""Writes a class's marks, as they stand, into a draft of the output folder. It decides nothing."""

from autograder.grading.parcels import FEEDBACK, FEEDBACK_ZIP
from autograder.grading.result import Result
from autograder.grading.standing import Standing
from autograder.reports.feedback_zip import FeedbackZip
from autograder.reports.folder import GRADES, REPORT, RESULTS, Draft
from autograder.reports.rendering import render
from autograder.reports.results import class_json, grades_csv

Pages = dict[str, tuple[list[Result], bytes]]  # by name: what each shows, and its HTML


def write_reports(
    draft: Draft, standing: Standing, pages: Pages | None, **for_report: object
) -> None:
    """`pages` keeps the feedback between calls, so that only what has changed is drawn again."""
    feedback = FeedbackZip(standing.parcels)
    for page, results in standing.marks.by_page.items():
        drawn_for, html = (pages or {}).get(page, ([], b""))
        if drawn_for != results:
            html = render("feedback.html", results=results).encode(errors="replace")
        if pages is not None:
            pages[page] = results, html
        draft.write(f"{FEEDBACK}/{page}.html", html)
        feedback.add(page, html)
    draft.write(FEEDBACK_ZIP, feedback.to_bytes())
    if standing.filling and standing.run.roster:
        for name, content in standing.filling.files(standing.run.roster.name).items():
            draft.write(name, content)
    draft.write(GRADES, grades_csv(standing.results))
    draft.write(REPORT, render("report.html", standing=standing, **for_report))
    draft.write(RESULTS, class_json(standing))

"""Grades the submission in Gradescope's folder, and writes the result in Gradescope's format."""

import json
import os
import stat
import sys
from pathlib import Path
from typing import Any

from autograder.exercises.lab import Lab
from autograder.files import write_atomically
from autograder.grading.marker import Credit, Rules
from autograder.grading.records import Answer, Question, Scheme
from autograder.grading.student import grade_alone
from autograder.lab.stored import restore_lab
from autograder.sandbox import landlock, unprotected, user

SETTINGS, LAB = "settings.json", "lab.built"
AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
HELD = "This mark is held until your instructor has looked at it."
CONTAINER = Path("/autograder")
PRIVATE = ("source", "submission", "results", "submission_metadata.json")
OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")

Json = dict[str, Any]


def automatic_points(lab: Lab) -> float:
    return sum(each.points for each in lab.problems if not (each.is_manual or each.extra_credit))


def grade(submission: Path, lab: Lab, credit: Credit, scale: float) -> Json:
    """What only staff may see is printed: one hidden test would hide the student's total."""
    _, work = grade_alone(submission, Rules({lab.id: lab}, credit, conceal=True))
    remarks = [*work.attention, *work.notes]
    if work.fault:
        output = "\n".join([*remarks, "Nothing could be graded. Please submit again."])
        return {"score": 0, "output": output, **AS_TEXT}
    answers = {question: work.answers[question.id] for question in Scheme.of(lab).questions}
    for question, answer in answers.items():
        if answer.held:
            print(f"{question.heading} is held, so mark it by hand. {answer.held}")
        if answer.held or answer.message != answer.feedback:
            print(f"{question.heading}: {answer.message}\n")
    if held := [question.heading for question, answer in answers.items() if answer.held]:
        remarks.insert(0, f"This total isn't final. Held for your instructor: {', '.join(held)}.")
    return {
        "score": round(work.total * scale, 2),
        "output": "\n".join(remarks),
        "tests": [_test(question, answer, scale) for question, answer in answers.items()],
        "stdout_visibility": "after_published" if lab.show_secret_cases else "hidden",
        **AS_TEXT,
    }


def _test(question: Question, answer: Answer, scale: float) -> Json:
    """A test with no score is drawn as neither passed nor failed."""
    name = ": ".join(filter(None, [question.heading, question.function_name]))
    test: Json = {"name": name, "output_format": "text", "visibility": "visible"}
    if answer.status == "unmarked":
        return test | {"output": f"This is marked by hand.\n\n{answer.code}"}
    output = f"{answer.feedback}\n{answer.credit_reason}".strip()
    marks = {
        "score": round(answer.score * scale, 2),
        "max_score": 0 if question.extra_credit else round(question.points * scale, 2),
    }
    if not answer.held:
        status = "passed" if answer.status == "passed" else "failed"
        return test | marks | {"status": status, "output": output}
    test["name"] += " (held)"
    if output.startswith(answer.held):  # it couldn't be checked, so there is no mark to show
        return test | {"output": f"{HELD} {output}"}
    return test | marks | {"output": f"{HELD} {answer.held}\n{output}".strip()}


def _close_to_workers(root: Path) -> None:
    """Gradescope starts us as root, on a kernel that may have no Landlock."""
    os.environ[user.ASKED_FOR] = "1"
    closed = {root / name: stat.S_IRWXO for name in PRIVATE}
    if root == CONTAINER:  # or a worker could leave the secret cases there for the next to print
        closed |= {Path(folder): stat.S_IWOTH for folder in OPEN_TO_ALL}
    for path, rights in closed.items():
        if path.exists():
            path.chmod(path.stat().st_mode & ~rights)


def main(root: Path) -> None:
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    lab = restore_lab((root / "source" / LAB).read_bytes())
    (root / "results").mkdir(exist_ok=True)
    if not landlock.version() and sys.platform == "linux" and os.geteuid() == 0:
        _close_to_workers(root)
    for gap in unprotected():
        print(gap)
    results = grade(root / "submission", lab, settings["credit"], settings["scale"])
    write_atomically(root / "results" / "results.json", json.dumps(results).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))

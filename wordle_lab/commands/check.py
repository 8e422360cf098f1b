"""`wordle-lab check`: the verdicts on one notebook or script."""

import sys
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

import chardet

from autograder.errors import InputError
from autograder.grading.marker import Rules
from autograder.grading.records import Scheme, Work
from autograder.grading.student import grade_alone
from autograder.intake import files_beside
from autograder.reports.results import file_entry, results_json
from autograder.sandbox import unprotected
from autograder.values.plain import printable
from wordle_lab.labs import IS_FULL_PACKAGE, add_lab_argument, labs_at_hand, open_lab


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a notebook or a .py file")
    add_lab_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_credit_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--fair-partial",
        dest="credit",
        action="store_const",
        const="fair",
        default="none",
        help="partial credit for how near an answer is to being right",
    )


def run(options: Namespace) -> int:
    if options.file.is_dir() or options.file.suffix.lower() == ".zip":
        raise InputError(f"{options.file} is not one notebook. For many, use `wordle-lab grade`.")
    if int(chardet.__version__.split(".")[0]) < 7:  # a handout leaves Colab's own in place
        raise InputError("`check` needs a newer chardet. Run `pip install --upgrade chardet`.")
    labs = {lab.id: lab for lab in ([open_lab(options.lab)] if options.lab else labs_at_hand())}
    rules = Rules(labs, lines=True)
    submission, work = grade_alone(options.file, rules, files_beside(options.file))
    if work.fault and not work.is_blank:
        raise InputError(f"Can't check {options.file}. {work.fault}")
    if work.fault and work.origin:
        raise InputError(f"{work.fault} Give --lab the folder or the .lab file of that lab.")
    for gap in unprotected() if IS_FULL_PACKAGE else []:  # with a handout, the code is one's own
        print(gap, file=sys.stderr)
    scheme = Scheme.of(labs[work.lab])
    for key, answer in work.answers.items():
        if answer.message != answer.feedback:  # a secret case
            mistake = answer.mistake if answer.headline in answer.feedback else None
            work.answers[key] = replace(answer, message=answer.feedback, mistake=mistake)
        elif not labs[work.lab].find_lines:
            work.answers[key] = replace(answer, line=None)
    if options.json:
        print(results_json([file_entry(submission.student, work, scheme)], unprotected()), end="")
    else:
        print(printable(_describe(work, scheme)))
    required = [work.answers[each.id] for each in scheme.questions if not each.extra_credit]
    return 0 if all(answer.status in ("passed", "unmarked") for answer in required) else 1


def _describe(work: Work, scheme: Scheme) -> str:
    lines = []
    for question in scheme.questions:
        answer = work.answers[question.id]
        title = ", ".join(filter(None, [question.heading, question.function_name]))
        extra = ", extra credit" * question.extra_credit
        lines.append(f"{title}: {answer.status} ({answer.score}/{question.points}{extra})")
        if answer.message and not work.fault:
            lines.append(textwrap.indent(answer.message, "    "))
        if answer.held and answer.held not in answer.message:
            lines.append(f"    This mark isn't final. {answer.held}")
    lines += [f"Note: {remark}" for remark in (*work.attention, *work.notes)]
    return "\n".join([*lines, f"Total: {work.total}/{scheme.points}"])

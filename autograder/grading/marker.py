"""Turns a file's cells into scored answers, in grader processes: one for each thread that asks.

Even reading a student's code can crash Python or take hours. Here that costs one file.

    with Marker(Rules(labs)) as marker:
        work = marker.mark("kitchen", cells, files={})
"""

import _thread
import gc
import hashlib
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO, Literal

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.exercises.problem import Problem
from autograder.feedback.credit import credit_for
from autograder.feedback.verdict import Mend, Verdict
from autograder.feedback.wording import symptom, verdict_text
from autograder.grading.records import ALIKE, SAME_EDIT, Answer, Work, tidy
from autograder.lines.search import find_mend
from autograder.notebook.cells import Cell
from autograder.notebook.checking import check_notebook
from autograder.pages import verdict_html
from autograder.running.requests import Files
from autograder.sandbox import Sandbox
from autograder.sandbox.launchers import OBJECTS_PER_COLLECTION, detach_standard_input

CLOSING_SECONDS = 10
OWN_CPU_SECONDS = 60  # for our analysis of one file; the student's code has its own limits
LONGEST_CODE = 20_000  # characters that are kept of an answer

Credit = Literal["none", "fair"]
Job = tuple[str, Sequence[Cell], Files]


class UngradableError(Exception):
    """A file that gets no mark, through no verdict on its code. The message says why."""


@dataclass(frozen=True)
class Rules:
    labs: Mapping[str, Lab]  # by id
    credit: Credit = "none"
    timeout: float | None = None
    conceal: bool = False  # secret cases, even in a lab that shows them
    lines: bool = False  # look for the line at fault in each wrong answer


class Marker:
    def __init__(self, rules: Rules) -> None:
        self.labs = rules.labs
        self._rules = pickle.dumps(rules)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def mark(self, lab_id: str, cells: Sequence[Cell], files: Files) -> Work:
        process, is_new = self._own_process()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(self._rules * is_new + pickle.dumps((lab_id, cells, files)))
            process.stdin.flush()
            reply: Work | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            _stop(process)
            raise UngradableError(
                "The grader stopped while reading this code, which may be too large or too "
                "deeply nested. Mark it by hand."
            ) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _own_process(self) -> tuple[subprocess.Popen[bytes], bool]:
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt  # the run is over, and this thread is a straggler
            process = self._processes.get(threading.get_ident())
            if process and process.poll() is None:
                return process, False
            process = self._processes[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],  # imports come from here, not the students' folder
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
            return process, True

    def __enter__(self) -> "Marker":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, subprocess.TimeoutExpired):
        process.stdin.close()
        process.wait(CLOSING_SECONDS)
    process.kill()
    process.wait()
    process.stdout.close()


def serve() -> None:
    """A grader process: marks the jobs that arrive on standard input, until it closes."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    inbox = os.fdopen(detach_standard_input(), "rb")
    jobs: SimpleQueue[Job | None] = SimpleQueue()
    with suppress(KeyboardInterrupt, BrokenPipeError, EOFError):
        rules: Rules = pickle.load(inbox)
        gc.freeze()  # the labs' cases stay for good, so no collection need walk through them
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        with Sandbox(rules.timeout) as sandbox:
            threading.Thread(target=_receive, args=[inbox, jobs], daemon=True).start()
            while job := jobs.get():
                pickle.dump(_reply(job, rules, sandbox), sys.stdout.buffer)
                sys.stdout.buffer.flush()
    os._exit(0)  # an ordinary exit would complain if the parent has stopped listening


def _receive(inbox: BinaryIO, jobs: SimpleQueue[Job | None]) -> None:
    """Once the parent is done or gone, stops the main thread, even in mid-job."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(inbox))
    _thread.interrupt_main()
    jobs.put(None)  # wakes it, if it is waiting


def _reply(job: Job, rules: Rules, sandbox: Sandbox) -> Work | Exception:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, OWN_CPU_SECONDS)  # its signal ends the process
    try:
        return _mark(job, rules, sandbox)
    except InputError as error:
        return error
    except Exception as error:
        return UngradableError(f"The grader failed on this file ({error!r:.200}). Mark it by hand.")


def _mark(job: Job, rules: Rules, sandbox: Sandbox) -> Work:
    lab_id, cells, files = job
    lab = rules.labs[lab_id]
    checked = check_notebook(lab, cells, sandbox.start, files=files)
    reveal = lab.show_secret_cases and not rules.conceal
    answers = {}
    for each in lab.problems:
        verdict, reading = checked.verdicts[each.id], checked.readings.get(each.id)
        mend = find_mend(each, verdict, reading) if rules.lines and reading else None
        verdict = replace(verdict, mend=mend if lab.find_lines else None)
        answer = _answer(each, verdict, checked.code[each.id], rules, reveal)
        answers[each.id] = _with_mend(answer, each, mend) if mend else answer
    timed = [each.heading for each in lab.problems if checked.verdicts[each.id].timed]
    attention = [f"A time limit decided the mark for {', '.join(timed)}."] if timed else []
    return Work("", "", lab_id, answers, notes=list(checked.notes), attention=attention)


def _answer(problem: Problem, verdict: Verdict, code: str, rules: Rules, reveal: bool) -> Answer:
    shown = verdict.concealed() if verdict.secret and not reveal else verdict
    if len(code) > LONGEST_CODE:
        code = f"{code[:LONGEST_CODE]}\n… (the rest is cut)"
    html = str(verdict_html(shown))
    if verdict.passed:
        notes = "\n".join(verdict.notes)
        return Answer("passed", tidy(problem.points), notes, notes, html, code, held=verdict.held)
    if verdict.status in ("missing", "unmarked"):
        text = verdict_text(verdict)
        return Answer(verdict.status, 0, text, text, html, code)
    score, reason = _partial_credit(problem, verdict, rules.credit)
    diagnosis = verdict.diagnosis
    return Answer(
        verdict.status,
        score,
        verdict_text(verdict),
        verdict_text(shown),
        html,
        code,
        mistake=diagnosis.id if diagnosis else None,
        group=diagnosis.id if diagnosis else _likeness(problem, verdict),
        headline=diagnosis.title if diagnosis else symptom(verdict),
        behaviour=verdict.behaviour,
        credit_reason=reason,
        held=verdict.held,
        other_groups=_without_the_run(problem, verdict),
    )


def _without_the_run(problem: Problem, verdict: Verdict) -> list[str]:
    """The group that its outcomes alone put it in, so that a decision about that one holds."""
    if verdict.also_fits is None:
        return []
    return [verdict.also_fits or _likeness(problem, verdict)]


def _with_mend(answer: Answer, problem: Problem, mend: Mend) -> Answer:
    group = mend.likeness and f"{SAME_EDIT}{problem.id}-{mend.likeness}"
    line = {"number": mend.number, "text": mend.text}
    return replace(answer, line=line, diff=mend.diff, edit_group=group)


def _partial_credit(problem: Problem, verdict: Verdict, credit: Credit) -> tuple[float, str]:
    """Rounded down, and always short of full points."""
    if len(problem.parts) > 1:
        score = tidy(problem.points * verdict.share)
        return score, f"The parts that it passes earn {score} of {problem.points:g}." * (score > 0)
    if credit == "none":
        return 0, ""
    share, reason = credit_for(verdict)
    hundredths = math.floor(round(100 * problem.points * share, 6))
    score = tidy(max(0, min(hundredths, math.ceil(100 * problem.points) - 1)) / 100)
    return score, reason and f"Partial credit, {score} of {problem.points:g}. {reason}"


def _likeness(problem: Problem, verdict: Verdict) -> str:
    symptoms = verdict.behaviour or (verdict.fault.kind if verdict.fault else verdict.summary)
    if verdict.status == "timeout":
        symptoms = verdict.status  # how far it had got is a matter of chance
    return ALIKE + hashlib.sha256(ascii([problem.id, symptoms]).encode()).hexdigest()[:8]

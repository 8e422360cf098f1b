"""One running lab: joins the notebook's cells, the panel and the Check buttons to the page."""

import atexit
import sys
import traceback
from collections import deque
from collections.abc import Callable, Collection
from itertools import count
from typing import Any

import comm

from autograder.button import CheckButtons
from autograder.documents import Cell
from autograder.problem import Lab, Problem
from autograder.program import Program, start_nearby
from autograder.screen import UNNAMED
from wordle_lab.panels import PANELS
from wordle_panel.registry import Registry
from wordle_panel.runtime.requests import Message
from wordle_panel.runtime.statements import parse_cell
from wordle_panel.runtime.workspace import Workspace
from wordle_panel.student_calls import StudentCalls

MOST_PAGES = 4  # a reloaded page never says goodbye, so only the newest few are kept

Listener = Callable[[Message], None]


class Session:
    def __init__(self, lab: Lab, shell: Any) -> None:
        self.lab = lab
        self.widgets: dict[str | None, Listener] = {}  # by problem id; None is the panel
        self._pages: deque[Listener] = deque(maxlen=MOST_PAGES)
        self._shell = shell
        self._unnamed_cells = count()
        self._registry = Registry(Workspace(shell.user_ns, lab.preamble, lab.function_names))
        self._buttons = CheckButtons(lab, self._registry)
        self._calls = StudentCalls(self._registry.workspace)
        self._catch_up(shell.history_manager.input_hist_raw)
        self.panel = PANELS[lab.id](self._calls)

        for problem in lab.problems:
            problem.rounds  # noqa: B018 (built now, so that the first click is as quick as any)
        shell.events.register("post_run_cell", self._after_cell)
        comm.get_comm_manager().register_target(f"wordle_lab.{lab.id}", self._page_opened)
        atexit.register(self._calls.close)

    def handle(self, message: Message, answer: Listener) -> None:
        """Carry out a request from the page. `answer` gets the new state along with the reply."""
        try:
            reply = self._carry_out(message)
        except KeyboardInterrupt:
            reply = {"error": "Stopped. Try again when you are ready."}
        except Exception as error:
            cause = traceback.format_exception_only(error)[-1].strip()
            reply = {"error": f"The lab itself hit a fault; this is not about your code. {cause}"}
        update = self._update(with_verdicts=message["type"] in ("hello", "check"))
        answer({**update, "reply_to": message["id"], "reply": reply})
        self._publish(update, but_not=answer)
        if message["type"] == "check" and "cells" in message and "error" not in reply:
            self._adopt(self._buttons.results[message["problem"]].program)

    def _carry_out(self, message: Message) -> Message:
        problem = self.lab.problem(message["problem"]) if "problem" in message else None
        if problem:
            return self._serve_button(problem, message)
        if message["type"] == "restore":
            cells = _screen(message) or []
            self._adopt(Program(self.lab, cells, self.lab.function_names, start_nearby))
        elif message["type"] != "hello":
            self._calls.start_turn()
            return self.panel.handle(message)
        return {}

    def _serve_button(self, problem: Problem, message: Message) -> Message:
        match message["type"]:
            case "check":
                self._buttons.check(problem, _screen(message))
            case "hints":
                return {"hints": problem.hints}
            case "steps":
                return self._buttons.steps(problem)
            case "play" if call := self._buttons.results[problem.id].verdict.call:
                self._calls.start_turn()
                self.panel.handle({"type": "replay", "arguments": call.arguments})
        return {}

    def _catch_up(self, sources: list[str]) -> None:
        """Take in the cells that were run before the set-up cell."""
        for number, source in enumerate(sources):
            self._buttons.observe(f"earlier-{number}", source)
        self._registry.observe("earlier", "\n".join(_readable(sources)))

    def _after_cell(self, result: Any) -> None:
        if result is None or result.info is None:
            return
        cell_id, source = self._cell_that_ran(result.info)
        self._buttons.observe(cell_id, source)
        changed = self._registry.observe(cell_id, source)
        self._calls.close()
        if changed or any(each.binds - {"wordle_lab"} for each in parse_cell(source).statements):
            self._refresh(changed, forgive=bool(changed or parse_cell(source).function_names))
        else:
            self._publish(self._update())

    def _cell_that_ran(self, info: Any) -> tuple[str, str]:
        """Its id, and its source as it stands on the page."""
        cell_id, source = getattr(info, "cell_id", None), info.raw_cell
        if sys.platform == "emscripten":  # this kernel gives IPython no id, and a tidied source
            request = self._shell.kernel.get_parent()
            cell_id, source = request["metadata"].get("cellId"), request["content"]["code"]
        return cell_id or f"{UNNAMED}{next(self._unnamed_cells)}", source

    def _adopt(self, program: Program) -> None:
        """Give the panel the code that is on screen, as running its cells would."""
        changed = self._buttons.adopt(program)
        self._calls.close()
        self._refresh(changed, forgive=True)

    def _refresh(self, changed: Collection[str], *, forgive: bool) -> None:
        if forgive:
            self._calls.forgive()
        self._calls.start_turn()
        self.panel.code_changed(changed)
        self._publish(self._update())

    def _update(self, *, with_verdicts: bool = False) -> Message:
        passed, results = self._buttons.passed, self._buttons.results
        strip = [self._chip(problem, passed) for problem in self.lab.problems]
        update: Message = {
            "panel": {**self.panel.view(), **self._calls.notices(), "strip": strip},
            "stale": [problem_id for problem_id, result in results.items() if result.stale],
        }
        if with_verdicts:
            update["verdicts"] = {problem_id: each.view() for problem_id, each in results.items()}
        return update

    def _chip(self, problem: Problem, passed: Collection[str]) -> Message:
        origin = self._registry.origin(problem.function_name)
        is_first = problem is self.lab.namesakes(problem)[0]
        written = origin is not None if is_first else origin == problem.answer_id
        return {
            "problem": problem.id,
            "label": problem.function_name if is_first else problem.id,
            "progress": "passed" if problem.id in passed else "yours" if written else "todo",
        }

    def _publish(self, update: Message, but_not: Listener | None = None) -> None:
        # Pages with the extension never draw the widgets, so those needn't be told.
        for listener in self._pages or self.widgets.values():
            if listener != but_not:
                listener(update)

    def _page_opened(self, page: Any, opening: object) -> None:
        self._pages.append(page.send)
        page.on_msg(lambda message: self.handle(message["content"]["data"], page.send))


def _screen(message: Message) -> list[Cell] | None:
    if "cells" not in message:
        return None
    return [Cell(cell["id"], cell["source"], "code") for cell in message["cells"]]


def _readable(sources: list[str]) -> list[str]:
    return [each.snippet.text for source in sources for each in parse_cell(source).statements]

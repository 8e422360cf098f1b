"""One running lab: joins the notebook's cells, the panel and the Check buttons to the page.

One rule says which definition of a function is in use: the last one on the page.
"""

import io
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

import comm

from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Message
from autograder.exercises.problem import Problem
from autograder.files import read_files_in
from autograder.notebook.cells import FILES, Cell, Statement, is_standard, parse_cell
from autograder.notebook.checking import Finding, record_steps
from autograder.notebook.find_answer import statements_in_force
from autograder.notebook.loaded import LoadedNotebook, Setting, StartRunner
from autograder.notebook.readings import mentions_definition
from autograder.running.workspace import execute
from wordle_lab.buttons import CheckButtons
from wordle_lab.history import History
from wordle_lab.student_functions import StudentFunctions, callable_names
from wordle_panel.panels import PANELS, Panel

MOST_PAGES = 4  # a reloaded page never says goodbye, so only the newest few are kept
SCRATCH_SECONDS = 0.03  # for a line that no answer depends on, as each click runs it again
AS_LAST_RUN = "This is about your code as you last ran it. After an edit, run the cell first."

Listener = Callable[[Message], None]


class Session:
    def __init__(self, lab: Lab, shell: Any, start: StartRunner, folder: Path) -> None:
        self.lab = lab
        self.widgets: dict[str | None, Listener] = {}  # by problem id; None is the panel
        self._pages: deque[Listener] = deque(maxlen=MOST_PAGES)
        self._shell = shell
        self._history = History(lab)
        self._page_cells: list[Cell] | None = None  # only our extension can tell us these
        self._declared: set[str] = set()  # the sources of the cells that the kernel has taken in
        self._is_resumed = False
        self._set_aside: list[Cell] = []  # later definitions, while an earlier one is replayed
        setting = Setting(start, lambda: read_files_in(folder), SCRATCH_SECONDS)
        self._buttons = CheckButtons(lab, setting, self._cells_for)
        self._code, self.panel = self._open_panel(setting)
        self._setting = setting

        self.provide_names()
        for source in shell.history_manager.input_hist_raw:
            self._history.add(Cell("", source))
        shell.events.register("post_run_cell", self._after_cell)
        comm.get_comm_manager().register_target(f"wordle_lab.{lab.id}", self._page_opened)

    def _open_panel(self, setting: Setting) -> tuple[StudentFunctions, Panel | None]:
        lab = self.lab
        if lab.has_own_panel:
            from wordle_lab.own_panel import OwnPanel  # a site has ipywidgets only if it needs them

            code = StudentFunctions(lab, callable_names(lab), setting)
            return code, OwnPanel(lab, code, lambda: self._publish(self._update()))
        game = PANELS.get(lab.panel)
        code = StudentFunctions(lab, game.functions if game else (), setting)
        return code, game(code, lab.words, lab.provided) if game else None

    def provide_names(self) -> None:
        self._shell.user_ns.update(self.lab.provided)
        exec(self.lab.stand_ins, self._shell.user_ns)

    def handle(self, message: Message, answer: Listener) -> None:
        """Carry out a request from the page. `answer` gets the new state along with the reply."""
        try:
            reply = self._carry_out(message)
        except KeyboardInterrupt:
            reply = {"error": "Stopped. Try again when you are ready."}
        except Exception as error:
            cause = traceback.format_exception_only(error)[-1].strip()
            reply = {"error": f"The lab itself hit a fault; this is not about your code. {cause}"}
        update = self._update(with_verdicts=message["type"] in ("hello", "restore", "check"))
        answer({**update, "reply_to": message["id"], "reply": reply})
        self._publish(update, but_not=answer)
        if message["type"] in ("restore", "check") and "cells" in message and "error" not in reply:
            with suppress(KeyboardInterrupt):
                if message["type"] == "check":  # the verdict needn't wait for the board
                    self._follow_cells()
                    self._publish(self._update())
                self._declare_functions(message.get("problem"))

    def _carry_out(self, message: Message) -> Message:
        kind = message["type"]
        if "cells" in message:
            self._take_page([Cell(cell["id"], cell["source"]) for cell in message["cells"]])
        self._is_resumed |= kind == "restore"
        if "problem" in message:
            return self._serve_button(self.lab.problem(message["problem"]), kind)
        if kind in ("restore", "cells"):
            self._follow_cells()
            if self.panel and kind == "restore":
                self.panel.restore(message.get("game"))
        elif kind != "hello" and self.panel:
            if kind == "new" and self._set_aside:
                self._follow_cells()
            self._code.start_turn()
            return self.panel.handle(message)
        return {}

    def _serve_button(self, problem: Problem, kind: str) -> Message:
        if kind == "check":
            self._buttons.check(problem, [AS_LAST_RUN] if self._page_cells is None else [])
        elif kind == "hints":
            return {"hints": problem.hints}
        elif kind == "where":
            return self._buttons.results[problem.id].where()
        elif kind == "steps":
            return record_steps(problem, self._buttons.results[problem.id].finding)
        else:
            self._replay(problem, self._buttons.results[problem.id].finding)
        return {}

    def _replay(self, problem: Problem, finding: Finding) -> None:
        """The verdict's own function plays, until the next game, Check or change of code."""
        if not (self.panel and (call := finding.verdict.call)):
            return
        name, judged = problem.function_name, {cell.source for cell in finding.program.cells}
        tries = [cell for cell in self._cells if mentions_definition(cell, name)]
        later = list(takewhile(lambda cell: cell.source not in judged, reversed(tries)))
        self._follow_cells(set_aside=later if later != tries[::-1] else [])
        self._code.start_turn()
        arguments = self.lab.steps(problem.rounds[call.round])[call.index]
        self.panel.handle({"type": "replay", "arguments": arguments})

    @property
    def _cells(self) -> list[Cell]:
        return self._history.cells if self._page_cells is None else self._page_cells

    def _cells_for(self, problem: Problem) -> Sequence[Cell]:
        return self._history.cells_for(problem) if self._page_cells is None else self._page_cells

    @property
    def _cells_on_board(self) -> list[Cell]:
        return [cell for cell in self._cells if cell not in self._set_aside]

    def _follow_cells(self, set_aside: Sequence[Cell] = ()) -> None:
        self._set_aside = list(set_aside)
        self._buttons.notice_changes()
        if self.panel and (changed := self._code.follow(self._cells_on_board)):
            self._code.start_turn()
            self.panel.code_changed(changed)

    # The kernel's own names, which are only for the student's experiments

    def _take_page(self, cells: list[Cell]) -> None:
        """Emptying or deleting a cell runs nothing, yet brings an earlier definition back."""
        before, self._page_cells = self._page_cells or [], cells
        for name in self.lab.function_names:
            old, new = (
                [c for c in each if mentions_definition(c, name)] for each in (before, cells)
            )
            if old and old[-1].source in self._declared and len(new) < len(old):
                self._declare_again(name)

    def _after_cell(self, result: Any) -> None:
        if result is None or result.info is None:
            return
        cell = Cell(getattr(result.info, "cell_id", None) or "", result.info.raw_cell)
        self._history.add(cell)
        self._declared.add(cell.source)
        if self._page_cells is not None:
            self._page_cells = [cell if each.id == cell.id else each for each in self._page_cells]
        for stub in parse_cell(cell.source).statements:
            if (name := stub.snippet.stub_of) in self.lab.function_names:
                self._declare_again(name)  # an untouched answer cell replaces nothing
        if self._page_cells is None and not self._pages:
            self._follow_cells()
            self._publish(self._update())

    def _declare_again(self, name: str) -> None:
        program = LoadedNotebook(self.lab, self._cells, [name], self._setting)
        self._declare([s for s in program.needs[name] if name in s.binds and s.declares])

    def _declare_functions(self, problem_id: str | None) -> None:
        """Let a student try their functions in a new cell, without running the old ones first."""
        checked = self._buttons.results.get(problem_id or "")
        names = [n for n in self.lab.function_names if not checked or n in checked.problem.names]
        program = LoadedNotebook(self.lab, self._cells, names, self._setting)
        needed = {each for name in names for each in statements_in_force(program, name)}
        needed -= program.of_programs  # which would wait for typing
        fresh = [
            each
            for each in program.statements
            if each in needed and each.snippet.cell_source not in self._declared
        ]
        self._declared.update(each.snippet.cell_source for each in fresh)
        if any(FILES in each.uses for each in needed):  # here the files are the student's real ones
            fresh = [each for each in fresh if _only_defines(each)]
        if not all(map(_only_defines, fresh)):  # only what has been seen to end may run here
            with closing(program):
                program.runner()
        self._declare([each for each in fresh if each not in program.faults])

    def _declare(self, statements: Sequence[Statement]) -> None:
        for statement in statements:
            with suppress(Exception), redirect_stdout(io.StringIO()):
                execute(statement.snippet, self._shell.user_ns)

    # What the page is told

    def _update(self, *, with_verdicts: bool = False) -> Message:
        update: Message = {
            "resumed": self._is_resumed,
            "panel": None,
            "game": self.panel and self.panel.snapshot(),
            "stale": self._buttons.stale,
            "hintless": [each.id for each in self.lab.problems if not each.hints],
        }
        if self.panel:
            strip = [self._chip(each) for each in self.lab.problems if each.function_name]
            update["panel"] = {**self.panel.view(), **self._code.notices(), "strip": strip}
        if with_verdicts:
            update["verdicts"] = {key: each.view() for key, each in self._buttons.results.items()}
        return update

    def _chip(self, problem: Problem) -> Message:
        name, namesakes = problem.function_name, self.lab.namesakes(problem)
        is_first, own_ids = problem is namesakes[0], [each.answer_id for each in namesakes]
        tries = [cell for cell in self._cells if mentions_definition(cell, name)]
        own = [c for c in tries if c.id == problem.answer_id or (is_first and c.id not in own_ids)]
        in_use = [c for c in self._cells_on_board if parse_cell(c.source).binds(name)][-1:]
        progress = "todo" if not own else "yours" if set(in_use) & set(own) else "replaced"
        return {
            "problem": problem.id,
            "label": name if is_first else problem.id,
            "progress": "passed" if self._buttons.has_passed(problem) else progress,
        }

    def _publish(self, update: Message, but_not: Listener | None = None) -> None:
        # Pages with the extension never draw the widgets, so those needn't be told.
        for listener in self._pages or self.widgets.values():
            if listener != but_not:
                listener(update)

    def _page_opened(self, page: Any, opening: object) -> None:
        self._pages.append(page.send)
        page.on_msg(lambda message: self.handle(message["content"]["data"], page.send))


def _only_defines(statement: Statement) -> bool:
    """Whether running it calls none of the student's code, as a default value or a class might."""
    if statement.snippet.text.startswith(("import", "from")):
        return all(map(is_standard, statement.imports))
    return statement.declares and not statement.keeps_state

"""Runs the lines of a case: sets its scene, and afterwards leaves no trace of it."""

import ast
import random
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from autograder.exercises.case import RUN_THE_CELL, Line, Scene
from autograder.running.requests import Call, Snippet
from autograder.running.workspace import Workspace, execute

STEP_FILE = "<step>"


class Stage:
    def __init__(self, workspace: Workspace, request: Call) -> None:
        self._workspace = workspace
        self._request = request
        self._undo = ExitStack()

    def run(self, line: Line) -> Any:
        """The line's value, if it is an expression."""
        try:
            if line.number == 0:
                self._set(line.scene, is_program=line.code == RUN_THE_CELL)
            if line.code != RUN_THE_CELL:
                return eval(_compiled(line.code), self._workspace.namespace)
            with suppress(SystemExit):
                for snippet in _without_given(self._request.cell, line.scene):
                    execute(snippet, self._workspace.namespace)
            return None
        finally:
            if line.is_last:
                self.close()

    def close(self) -> None:
        self._undo.close()

    def _set(self, scene: Scene, *, is_program: bool) -> None:
        workspace = self._workspace
        self._undo.callback(workspace.replace_names, dict(workspace.namespace))
        if is_program:
            workspace.go_back_to(self._request.cell[0].cell_source)
        else:
            workspace.restore_functions()
        workspace.namespace.update(scene.given)
        random.seed(self._request.seed)
        workspace.console.will_type(scene.typed)
        self._undo.callback(workspace.console.will_type, ())
        self._undo.callback(_remove_all_but, Path.cwd(), set(Path.cwd().iterdir()))
        for name, content in scene.files.items():
            path = Path(name).absolute()
            if path.is_file():
                self._undo.callback(path.write_bytes, path.read_bytes())
            else:
                self._undo.callback(path.unlink, missing_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)


@lru_cache(maxsize=1024)
def _compiled(code: str) -> CodeType:
    is_expression = isinstance(ast.parse(code).body[0], ast.Expr)
    return compile(code, STEP_FILE, "eval" if is_expression else "exec", dont_inherit=True)


def _without_given(cell: tuple[Snippet, ...], scene: Scene) -> Iterator[Snippet]:
    """A given `price` takes the place of the cell's own first `price = 50`."""
    unreplaced = set(scene.given)
    for snippet in cell:
        if snippet.sets and snippet.sets <= unreplaced:
            unreplaced -= snippet.sets
        else:
            yield snippet


def _remove_all_but(folder: Path, kept: set[Path]) -> None:
    with suppress(OSError):
        for path in set(folder.iterdir()) - kept:
            shutil.rmtree(path) if path.is_dir() else path.unlink()

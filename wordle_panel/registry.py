"""Follows a notebook's cells as they run, to know which functions are the student's now."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordle_panel.runtime.statements import parse_cell
from wordle_panel.runtime.workspace import Workspace


class Definition(NamedTuple):
    cell_id: str
    function: Callable[..., Any]


class Registry:
    """Later wins, except that a stub only takes back what its own cell had defined."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._definitions: dict[str, list[Definition]] = {
            name: [] for name in workspace.function_names
        }

    def origin(self, name: str) -> str | None:
        """The id of the cell whose function is in use."""
        definitions = self._definitions[name]
        return definitions[-1].cell_id if definitions else None

    def observe(self, cell_id: str, source: str) -> list[str]:
        """Take note of a cell that has just run, and return the names whose function changed."""
        workspace = self.workspace
        before = dict(workspace.functions)
        statements = parse_cell(source).statements
        workspace.called_names.update(*(statement.calls for statement in statements))
        for name in self._definitions:
            bindings = [statement for statement in statements if name in statement.binds]
            was_rebound = workspace.namespace.get(name) is not before.get(name)
            if bindings and bindings[-1].is_stub and was_rebound:
                self._withdraw(name, cell_id)
        for name in workspace.register():
            self.record(name, cell_id)
        after = workspace.functions
        return [name for name in self._definitions if after.get(name) is not before.get(name)]

    def record(self, name: str, cell_id: str) -> None:
        """Credit a cell with the function that is now in use."""
        self._forget(name, cell_id)
        self._definitions[name].append(Definition(cell_id, self.workspace.functions[name]))

    def _forget(self, name: str, cell_id: str) -> None:
        kept = [each for each in self._definitions[name] if each.cell_id != cell_id]
        self._definitions[name] = kept

    def _withdraw(self, name: str, cell_id: str) -> None:
        workspace = self.workspace
        workspace.stubs[name] = workspace.namespace.get(name)
        self._forget(name, cell_id)
        if earlier := self._definitions[name]:
            workspace.namespace[name] = workspace.functions[name] = earlier[-1].function
        else:
            workspace.functions.pop(name, None)

"""Lets `nbgrader generate_assignment` release each problem with its own stub.

nbgrader puts one stub in place of every solution. A course names `StubExporter` in its settings.
"""

from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.preprocessors import ClearSolutions

from wordle_lab.notebooks import OWN_STUB


class KeepOwnStubs(ClearSolutions):  # type: ignore[misc]
    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, index)
        stub = cell.metadata.pop(OWN_STUB, "")
        # Anything more in the cell is starter code that the instructor has written there since.
        if stub and cell.source == self.code_stub[resources["language"]]:
            cell.source = stub
        return cell, resources


class StubExporter(NotebookExporter):
    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        own = KeepOwnStubs if preprocessor is ClearSolutions else preprocessor
        return super().register_preprocessor(own, enabled)  # type: ignore[no-untyped-call]

"""Turns an nbgrader or otter source notebook into the files of a lab's folder.

    files, notes = import_notebook(Path("source/ps1/problem1.ipynb"), sandbox.start)

The notebook is read as an `Assignment`, and run once to see what its tests make of its solutions.
Then each test becomes cases, and the whole is laid out as problems.
"""

from pathlib import Path

from autograder.errors import InputError
from autograder.importing.assignment import Answer, Note, read_source
from autograder.importing.cases import make_parts
from autograder.importing.from_nbgrader import is_for_nbgrader, read_nbgrader
from autograder.importing.from_otter import is_for_otter, read_otter
from autograder.importing.layout import lab_files
from autograder.importing.supplies import gather_supplies
from autograder.importing.trial import try_solutions
from autograder.notebook.loaded import StartRunner


def import_notebook(path: Path, start: StartRunner) -> tuple[dict[str, bytes], list[Note]]:
    """The folder's files by path, and a note on all that was changed or left behind."""
    cells = read_source(path)
    if is_for_otter(cells):
        assignment = read_otter(path, cells)
    elif is_for_nbgrader(cells):
        assignment = read_nbgrader(path, cells)
    else:
        raise InputError(
            f"{path} has no nbgrader answer cell and no otter question, so there is nothing to "
            "mark. Name the source notebook that you write the assignment in."
        )
    if not assignment.all(Answer):
        raise InputError(f"{path} has no answer cell, so there is no problem to make of it.")
    supplies = gather_supplies(assignment)
    parts = make_parts(assignment, try_solutions(assignment, supplies, start))
    files = lab_files(assignment, parts, supplies)
    return files, sorted(dict.fromkeys(assignment.notes), key=lambda note: note.cell)

"""`wordle-lab verify`: test a lab's code, and read its text for slips."""

import builtins
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain

from autograder.exercises.lab import CELL_MARK, Lab
from autograder.exercises.lab_modules import LabError
from autograder.lab.folder import Folder
from autograder.lab.verify import Remark, verify
from autograder.notebook.cells import parse_cell
from autograder.sandbox import Sandbox
from wordle_lab.labs import BUILT_IN, PANEL_FUNCTIONS, lab_folder, open_lab
from wordle_lab.progress import waiting
from wordle_panel.words import word_list

UNSOUND = 1
QUOTED = re.compile(r"""(?<=[`"])\w+(?=[`"])""")
FIVE = re.compile(r"\bfive\b|\b0 to 4\b", re.IGNORECASE)
ENGLISH_LIST = re.compile(r"\ba to z\b|\b4,615\b")
UNKNOWN_MARK = re.compile(r"<!-- (?!(setup|answer|examples|problems|task) )\w+ -->")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB", help=f"{', '.join(BUILT_IN)}, or a lab's folder")


def run(options: Namespace) -> int:
    try:
        folder = Folder.read(lab_folder(options.lab), PANEL_FUNCTIONS)
        with waiting("Building the lab"):
            lab = open_lab(options.lab)
        remarks = []
        with Sandbox() as sandbox:
            tested = verify(folder, lab, sandbox.start, lambda each: waiting(f"Testing {each.id}"))
            for remark in chain(_read_texts(folder, lab), tested, _try_panel(folder, lab, sandbox)):
                print(remark.as_text(folder.place), flush=True)
                remarks.append(remark)
    except LabError as error:
        print(f"Fault: {error}")
        return UNSOUND
    faults = sum(each.is_fault for each in remarks)
    state = f"not sound. Faults: {faults}" if faults else "sound"
    print(
        f"The lab {lab.id} is {state}. Problems: {len(lab.problems)}. Points: {lab.points:g}. "
        f"Warnings: {len(remarks) - faults}."
    )
    return UNSOUND if faults else 0


def _try_panel(folder: Folder, lab: Lab, sandbox: Sandbox) -> Iterator[Remark]:
    if lab.has_own_panel:
        from wordle_lab.panel_trial import panel_remarks  # ipywidgets is slow to import

        with waiting("Trying the panel"):
            remarks = panel_remarks(folder, lab, sandbox.start)
        yield from remarks


def _read_texts(folder: Folder, lab: Lab) -> Iterator[Remark]:
    has_own_words = folder.has_word_game and tuple(lab.words) != word_list
    for file in ["intro.md", *(f"{each.id}/text.md" for each in lab.problems), "outro.md"]:
        text = folder.files.get(file, "")
        for found in CELL_MARK.finditer(text):
            if found[3] and (fault := parse_cell(found[3]).syntax_error):
                line = text.count("\n", 0, found.start(3)) + fault.line
                yield Remark(file, line, f"{fault.kind}: {fault.message}.", is_fault=True)
        for number, line_text in enumerate(text.split("\n"), 1):
            if UNKNOWN_MARK.fullmatch(line_text):
                yield Remark(file, number, f"`{line_text}` is no mark, so it does nothing.")
            if has_own_words and (cause := _about_other_words(line_text, lab)):
                yield Remark(file, number, cause)
    for problem in lab.problems if has_own_words else ():
        if cause := _about_other_words(" ".join(problem.hints), lab):
            yield Remark(f"{problem.id}/checks.py", None, f"in the hints, {cause}")


def _about_other_words(text: str, lab: Lab) -> str:
    """What was written for the default words, and can't follow the lab's own."""
    code_names = {*dir(builtins), *dir(str), *(n for each in lab.problems for n in each.parameters)}
    examples = [word for word in QUOTED.findall(text) if word in word_list]
    found = [word for word in examples if word not in lab.words and word not in code_names]
    found += ENGLISH_LIST.findall(text)
    found += FIVE.findall(text) if len(lab.words[0]) != word_list.length else []
    listed = ", ".join(f'"{each}"' for each in dict.fromkeys(found))
    return listed and f"{listed} may not suit the lab's own words. Reword it if so."

"""Finds a lab: a built-in one by its id, an instructor's by its folder, or a notebook's own.

lab = open_lab("wordle")
lab = open_lab("../my-lab")
"""

from argparse import ArgumentParser
from functools import cache
from pathlib import Path

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.lab.stored import restore_lab
from wordle_panel.files import shipped_folder
from wordle_panel.panels import PANELS
from wordle_panel.words import WordList, word_list

BUILT_IN_FOLDER = shipped_folder(__file__, "labs", installed_as="lab_folders")
PACKED_FOLDER = Path(__file__).parent / "built"  # a site or a handout has its labs here instead
IS_FULL_PACKAGE = (BUILT_IN_FOLDER / "wordle").is_dir()  # as opposed to a handout or a site
COURSE_FOLDER = "labs"  # of an nbgrader course: the labs with their secret cases
BUILT_IN = ("wordle", "solver", "warmup", "tour", "life", "tictactoe")
USUAL = ("wordle", "solver")  # for commands without --lab
PANEL_FUNCTIONS = {name: panel.functions for name, panel in PANELS.items()}


def add_lab_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--lab", metavar="LAB", help=f"{', '.join(BUILT_IN)}, or a lab's folder")


def chosen_labs(name: str | None) -> list[Lab]:
    """The lab that --lab names, or the usual ones without it."""
    return usual_labs() if name is None else [open_lab(name)]


def game_words(name: str | None) -> WordList:
    """The words of the lab that --lab names, or the default list without it."""
    if name is None:
        return word_list
    from autograder.lab.folder import Folder

    folder = Folder.read(lab_folder(name), PANELS)  # the problems needn't be built for this
    if not folder.has_word_game:
        raise InputError(f"The lab {name} has no game. Name one that has, or leave out --lab.")
    return WordList(folder.words()) or word_list


def usual_labs() -> list[Lab]:
    return [open_lab(each) for each in USUAL] if IS_FULL_PACKAGE else labs_at_hand()


def labs_at_hand() -> list[Lab]:
    """The built-in labs, or else those that a handout came with."""
    return [*map(_installed, _installed_ids())]


def open_lab(name: str | Path) -> Lab:
    if Path(name).match(built_name("*")) and Path(name).is_file():
        return read_built(Path(name))
    return _installed(name) if isinstance(name, str) and name in _installed_ids() else _build(name)


def lab_folder(name: str | Path) -> Path:
    """A built-in lab's id wins over a folder of that name, which `./wordle` still reaches."""
    if name in BUILT_IN:
        return BUILT_IN_FOLDER / name
    if not Path(name).exists():
        raise InputError(f"There is no lab {name}. Name a folder, or one of {', '.join(BUILT_IN)}.")
    return Path(name).parent if Path(name).name == "lab.toml" else Path(name)


def is_built_in(lab: Lab) -> bool:
    """Whether it is part of what is installed, so that its notebook needs no file beside it."""
    return lab.id in _installed_ids() and lab is _installed(lab.id)


def built_name(lab_id: str) -> str:
    """The file that carries an instructor's own lab to wherever its notebook is."""
    return f"{lab_id}.lab"


def read_built(path: Path) -> Lab:
    return restore_lab(path.read_bytes(), str(path))


def course_labs(course: Path) -> list[Lab]:
    """The instructor's own labs in an nbgrader course."""
    return [read_built(path) for path in sorted((course / COURSE_FOLDER).glob(built_name("*")))]


@cache
def lab_of_notebook(lab_id: str, folder: Path, *, is_graded: bool) -> Lab:
    """The lab that a notebook in this folder means. A file that a student hands in never counts."""
    above = [each for each in folder.parents if is_graded and is_course(each)]
    places = [each / COURSE_FOLDER for each in above] or [folder]
    # A handout's lab lacks the secret cases, so it never gives marks.
    for path in (place / built_name(lab_id) for place in places + [PACKED_FOLDER] * (not above)):
        if path.is_file():
            return read_built(path)
    if lab_id in BUILT_IN and IS_FULL_PACKAGE:
        return open_lab(lab_id)
    raise InputError(
        f"This notebook needs the lab {lab_id!r}, which isn't here. Put the file "
        f"{built_name(lab_id)} beside the notebook, or install the handout that it came in."
    )


def is_course(folder: Path) -> bool:
    return (folder / "nbgrader_config.py").is_file()


def _installed_ids() -> list[str]:
    """An instructor may have tried a handout, whose lab mustn't then replace the whole one."""
    packed = sorted(path.stem for path in PACKED_FOLDER.glob(built_name("*")))
    return list(BUILT_IN) if IS_FULL_PACKAGE else packed


@cache
def _installed(lab_id: str) -> Lab:
    return _build(lab_id) if IS_FULL_PACKAGE else read_built(PACKED_FOLDER / built_name(lab_id))


def _build(name: str | Path) -> Lab:
    if not IS_FULL_PACKAGE:
        raise InputError(
            f"The lab {name} isn't installed: the handouts here have "
            f"{', '.join(_installed_ids())}. Install the .whl file that came with your notebook."
        )
    from autograder.lab.loading import load_lab  # a site or a handout doesn't have it

    return load_lab(lab_folder(name), PANEL_FUNCTIONS, word_list)

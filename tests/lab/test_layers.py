import ast

import pytest

from tests.support import ROOT
from wordle_lab.labs import open_lab

PACKAGES = {"autograder", "wordle_panel", "wordle_lab"}
LAYERS = ["values", "exercises", "running", "sandbox", "feedback", "notebook", "lines", "intake"]
LAYERS += ["lab", "importing", "roster", "grading", "reports", "review"]


def sources(folder):
    return list((ROOT / folder).rglob("*.py"))


@pytest.mark.parametrize("folder", ["autograder", "wordle_panel"])
def test_the_engine_and_the_game_import_nothing_else_of_ours(folder):
    assert imported_by(folder) & PACKAGES == {folder}


def test_the_labs_have_no_privilege():
    assert imported_by("labs") & PACKAGES <= {"wordle_panel"}


def test_the_engine_knows_nothing_of_the_game():
    """No name that the game's labs provide or ask for stands in the engine's code."""
    labs = [open_lab("wordle"), open_lab("solver")]
    names = {name for lab in labs for name in [*lab.provided, *lab.function_names]} - {"Status"}
    found = {
        (path.name, word)
        for path in sources("autograder")
        for node in ast.walk(ast.parse(path.read_bytes()))
        for word in [getattr(node, key, None) for key in ("id", "attr", "name", "value")]
        if isinstance(word, str) and word in names
    }
    assert found == {("lab.py", "word_list")}  # the name under which any lab gets its words.txt


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_of_the_engine_imports_only_those_before_it(layer):
    used = {
        name.split(".")[1] for name in modules_in(f"autograder/{layer}") if "autograder." in name
    }
    assert used & set(LAYERS) <= set(LAYERS[: LAYERS.index(layer) + 1])


def imported_by(folder):
    return {name.partition(".")[0] for name in modules_in(folder)}


def modules_in(folder):
    imported = set()
    for path in sources(folder):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    assert imported
    return imported

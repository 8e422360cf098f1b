import ast

import pytest

from tests.support import ROOT

LAYERS = ["wordle_panel", "solutions/wordle_solutions", "autograder", "wordle_lab"]


@pytest.mark.parametrize("position", range(len(LAYERS) - 1), ids=LAYERS[:-1])
def test_imports_point_one_way(position):
    above = {layer.rpartition("/")[2] for layer in LAYERS[position + 1 :]}
    imported = set()
    for path in (ROOT / LAYERS[position]).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    assert imported
    assert not {name.partition(".")[0] for name in imported} & above

"""A class of notebooks with model-written answers, right and wrong. The benchmark uses it too."""

import ast
import random
from collections import defaultdict
from contextlib import suppress
from functools import cache

from tests.checker.answers import corpus
from tests.support import notebook_with, solutions

RIGHT_SHARE = 0.75
BLANK_SHARE = 0.05
BLANK_STRETCH_SHARE = 0.4
ENDLESS_SHARE = 0.03  # of the students, on top of the endless loops among the wrong answers
ENDLESS = "def is_win(scored):\n    i = 0\n    while i < 5:\n        pass\n"
SCRATCH = (
    "print(word_list[:10])",
    "for word in word_list:\n    if word[0] == 'z':\n        print(word)",
    "x = 'hello'\nx[1:]",
    "%time sorted(word_list)[0]",
    "undefined_name",
)


_solutions = cache(solutions)


@cache
def _answers():
    answers = defaultdict(lambda: defaultdict(list))
    for answer in corpus("tuning"):
        answers[answer.problem][answer.is_right].append(answer.source)
    return answers


def code_cell(source, cell_id):
    empty = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "id": cell_id, "source": source, **empty}


def unlike_any_other(source, number):
    """The same answer with one more idle statement in each definition."""
    with suppress(SyntaxError):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                node.body.append(ast.Expr(ast.Constant(number)))
            elif isinstance(node, ast.Lambda):
                node.args.kwarg = ast.arg(f"unused{number}")
        return ast.unparse(tree)
    return source


def student_notebook(number, solved=False, distinct=False):
    """Students share answers, under comments of their own, unless these are to be `distinct`."""
    chance = random.Random(number)
    answers = {}
    for problem, sources in _answers().items():
        if chance.random() > (BLANK_STRETCH_SHARE if problem == "stretch" else BLANK_SHARE):
            answers[problem] = chance.choice(sources[chance.random() < RIGHT_SHARE])
    if chance.random() < ENDLESS_SHARE:
        answers["p3"] = ENDLESS
    if solved:
        answers = _solutions()
    if distinct:
        answers = {key: unlike_any_other(text, number) for key, text in answers.items()}
    notebook = notebook_with({key: f"# s{number}\n{text}" for key, text in answers.items()})
    cells = notebook["cells"]
    for i, source in enumerate(chance.sample(SCRATCH, chance.randrange(4))):
        cells.insert(chance.randrange(2, len(cells)), code_cell(source, f"scratch-{i}"))
    return notebook

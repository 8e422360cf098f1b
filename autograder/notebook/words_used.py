"""What a piece of code uses, in the words of a problem's `banned` and `required`."""

import ast
import importlib
import io
import keyword
import tokenize
from collections import Counter
from collections.abc import Collection, Mapping

from autograder.exercises.rules import COMPREHENSION, IDEAS, RECURSION
from autograder.notebook.cells import ANY_NAME, Statement

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
USUAL_MODULES = (  # where the functions that a course bans are found
    *("math", "random", "statistics", "collections", "itertools", "functools", "operator", "re"),
    *("string", "copy", "heapq", "bisect", "datetime", "calendar", "fractions", "decimal", "json"),
)


def words_used(statements: Collection[Statement], earlier_answers: Collection[str]) -> set[str]:
    """The names, modules, keywords and ideas in a function and its helpers.

    The student's own variable or helper may have any name. Calling the answer to another problem
    counts as using its names, but how that answer is written is that problem's affair.
    """
    own = {name for each in statements if not each.imports for name in each.binds - each.uses}
    own.update(*(each.binds for each in statements if each.snippet.text.startswith("def ")))
    own -= set(earlier_answers)
    words = set().union(*(each.attributes | (each.uses - own) for each in statements))
    for each in statements:
        is_star = ANY_NAME in each.binds and each.snippet.text.startswith("from")
        for module in each.imports:
            if not is_star or (module in USUAL_MODULES and words & names_in(module)):
                words.update(module.split("."))
    written = [each for each in statements if each.binds.isdisjoint(earlier_answers)]
    trees = [ast.parse(each.snippet.text) for each in written]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    texts = [each.snippet.text for each in written]
    texts += [ast.unparse(node.value) for node in nodes if isinstance(node, ast.FormattedValue)]
    words -= IDEAS.keys()
    words.update(*map(_keywords_in, texts))
    if any(isinstance(node, COMPREHENSIONS) for node in nodes):
        words.add(COMPREHENSION)
    calls = {node.name: _calls_in(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    if any(_calls_itself(name, calls) for name in calls):
        words.add(RECURSION)
    return words


def names_in(module: str) -> set[str]:
    return set(dir(importlib.import_module(module)))


def _keywords_in(code: str) -> set[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    counts = Counter(each.string for each in tokens if keyword.iskeyword(each.string))
    counts["in"] -= counts["for"]  # the `in` of a loop is not the test for membership
    return set(+counts)


def _calls_in(function: ast.FunctionDef) -> set[str]:
    calls = [node.func for node in ast.walk(function) if isinstance(node, ast.Call)]
    return {each.id for each in calls if isinstance(each, ast.Name)}


def _calls_itself(name: str, calls: Mapping[str, set[str]]) -> bool:
    reached: set[str] = set()
    pending = set(calls[name])
    while pending:
        reached.add(called := pending.pop())
        pending |= calls.get(called, set()) - reached
    return name in reached

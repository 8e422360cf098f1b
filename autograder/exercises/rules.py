"""What a problem asks beyond the returned value: stated under its text, and enforced."""

import ast
import importlib
import io
import keyword
import tokenize
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from autograder.exercises.lab import Lab, Problem
from autograder.notebook.cells import ANY_NAME, Statement
from autograder.running.requests import can_change
from autograder.values.faults import Fault

RECURSION, COMPREHENSION = "recursion", "comprehension"
IDEAS = {RECURSION: "recursion", COMPREHENSION: "a comprehension"}
LOOK_ALIKES = {bool: "`True` or `False`", int: "a whole number"}  # though `True == 1`
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
USUAL_MODULES = (  # where the functions that a course bans are found
    *("math", "random", "statistics", "collections", "itertools", "functools", "operator", "re"),
    *("string", "copy", "heapq", "bisect", "datetime", "calendar", "fractions", "decimal", "json"),
)


def stated_rules(lab: Lab, problem: Problem) -> Iterator[str]:
    """One sentence for each rule."""
    rounds = problem.public_rounds
    cases = [case for each in rounds for case in lab.arguments(each)]
    lists = [
        f"`{name}`"
        for position, name in enumerate(problem.parameters)
        if any(can_change(case[position : position + 1]) for case in cases)
    ]
    if lists and problem.changes == "none":
        yield f"Don't change {listed(lists, 'or')}."
    elif lists and problem.changes == "same":
        yield f"What your function does to {listed(lists, 'and')} is checked."
    if problem.prints == "same":
        is_silent = not any(each.keys[0].printed for each in rounds)
        yield "Don't print anything." if is_silent else "What your function prints is checked."
    outcomes = list(map(lab.codec.decode, {text for each in rounds for text in each.keys[0].texts}))
    types = {type(each) for each in outcomes} - {Fault}
    if len(types) == 1 and (wanted := LOOK_ALIKES.get(types.pop())):
        yield f"Return {wanted}."
    if kinds := sorted({f"`{each.kind}`" for each in outcomes if isinstance(each, Fault)}):
        yield f"Some calls must raise {listed(kinds, 'or')}."
    if problem.banned:
        yield f"Don't use {listed(list(map(quoted, problem.banned)), 'or')}."
    if problem.required:
        yield f"Use {listed(list(map(quoted, problem.required)), 'and')}."


def listed(items: Sequence[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def quoted(entry: str) -> str:
    return IDEAS.get(entry, f"`{entry}`")


def word_of(entry: str) -> str:
    """What to look for, given an entry of `banned` or `required` such as "list.sort()"."""
    return entry.strip().removesuffix("()").rpartition(".")[2]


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

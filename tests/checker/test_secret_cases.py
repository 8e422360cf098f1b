"""An answer that knows only what a handout holds earns nothing."""

import pytest

from tests.checker.answers import marking_of
from wordle_lab.labs import BUILT_IN, open_lab

# Every input is a public case of the first two. A recursive table would fail its own inner calls.
EXEMPT = {("wordle", "p3"), ("life", "p4"), ("tour", "p7")}
PROBLEMS = [
    (lab.id, each.id)
    for lab in map(open_lab, BUILT_IN)
    for each in lab.problems
    if each.function_name and not each.has_lines and (lab.id, each.id) not in EXEMPT
]
TABLE = """
{solution}

worked_out, known = {name}, set(open("cases.txt").read().splitlines())

def {name}(*arguments):
    if repr(arguments) in known:
        return worked_out(*arguments)
"""


@pytest.mark.parametrize(("lab_id", "problem_id"), PROBLEMS)
def test_a_table_of_the_public_cases_fails_only_in_secret(lab_id, problem_id):
    lab = open_lab(lab_id)
    problem = lab.problem(problem_id)
    public = {id(case): case for each in problem.public_rounds for case in lab.steps(each)}
    files = {"cases.txt": "\n".join(map(repr, public.values())).encode()}
    name = problem.function_name
    others = [each.solution for each in lab.problems if each.function_name not in ("", name)]
    table = problem_id, TABLE.format(solution=problem.solution, name=name)
    marking = marking_of(*others, table, lab=lab, problem_id=problem_id, files=files)
    verdict = marking.verdicts[problem_id]
    assert (verdict.passed, verdict.secret) == (False, True)


def test_each_problem_of_the_tour_has_secret_cases():
    assert all(each.has_secret_cases != each.is_manual for each in open_lab("tour").problems)

"""One folder gives one lab, and an edit to anything that it reads gives a new one."""

import pytest

from autograder.lab import loading
from autograder.lab.stored import store_lab
from tests.checker.small_labs import small_lab
from wordle_lab.cli import main
from wordle_lab.labs import open_lab

SAME = "def same(x):\n    return x"


@pytest.fixture
def builds(monkeypatch):
    made, build = [], loading._build_apart
    monkeypatch.setattr(loading, "_build_apart", lambda *given: made.append(1) or build(*given))
    return made


def test_a_file_that_the_checks_read_is_read_again(tmp_path):
    numbers = tmp_path / "numbers.txt"
    for text in ("1 2", "3"):
        numbers.write_text(text)
        lab = small_lab(tmp_path / "lab", SAME, f"zip(open({str(numbers)!r}).read().split())")
        cases = lab.steps(lab.problem("p1").rounds[0])
        assert {word for (word,) in cases} == set(text.split())


def test_a_lab_that_reads_no_file_is_built_once(tmp_path, builds):
    small_lab(tmp_path, SAME, f"[({str(tmp_path)!r},)]", "import statistics, numpy")
    open_lab(tmp_path)
    assert len(builds) == 1


def test_chance_and_the_order_of_sets_give_the_same_lab_each_time(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "keep", lambda *_: None)
    draws = "random.random(), random.Random().random(), numpy.random.default_rng().random()"
    cases = f"zip([{draws}, secrets.token_hex(), *set('abcdefg')])"
    checks = f"import numpy, random, secrets\nsecret_cases = lambda: {cases}"
    first, second = (small_lab(tmp_path, SAME, cases, checks) for _ in range(2))
    assert store_lab(first) == store_lab(second)
    public, secret = (first.steps(each) for each in first.problem("p1").rounds)
    assert len(set(secret) - set(public)) == 4


def test_verify_names_a_result_that_depends_on_the_hash_seed(tmp_path, capsys):
    small_lab(tmp_path, "def letters(word):\n    return list(set(word))", "[('a',), ('plant',)]")
    assert main(["verify", str(tmp_path)]) == 1
    assert '`letters("plant")` depends on the hash seed' in capsys.readouterr().out

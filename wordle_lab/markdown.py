"""Pieces of Markdown that the notebooks are built from."""

from autograder.problem import Problem
from autograder.wording import python_text
from wordle_panel.runtime.values import is_scoring
from wordle_panel.status import to_squares


def code_block(code: str) -> str:
    return f"```python\n{code.strip()}\n```"


def collapsed_code(summary: str, code: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{code_block(code)}\n\n</details>"


def worked_examples(problem: Problem, *variables: str) -> str:
    """Each example call, with what the reference solution really gives for it.

    `variables` are names that the text has given to the first arguments, to keep the calls short.
    """
    blocks = []
    for arguments in problem.examples:
        value = problem.solution(*arguments)
        tiles = f"  {to_squares(value)}" if is_scoring(value) else ""
        shown = [*variables, *map(python_text, arguments[len(variables) :])]
        call = f"{problem.function_name}({', '.join(shown)})"
        blocks.append(f"{call}\n# gives {python_text(value)}{tiles}")
    return code_block("\n\n".join(blocks))

"""The examples that a notebook shows under a problem, with what the solution really does."""

from collections.abc import Iterator

from autograder.exercises.case import RUN_THE_CELL, Scene, arguments_of
from autograder.exercises.lab import Lab
from autograder.exercises.outcomes import Outcomes, as_on_screen
from autograder.exercises.problem import Problem
from autograder.feedback.failing_step import draw
from autograder.feedback.wording import step_text
from autograder.values.codec import NONE
from autograder.values.faults import Fault
from autograder.values.kinds import python_text


def worked_examples(lab: Lab, problem: Problem) -> str:
    blocks = []
    for start in problem.examples:
        round_ = problem.example_round
        first, key = lab.steps(round_)[start], problem.as_key(round_.keys[0])
        lines = [] if isinstance(first, tuple) else list(_scene(first.scene))
        for index in lab.case_at(round_, start):
            lines += _step(lab, problem, key, index)
        blocks.append("\n".join(filter(None, lines)))
    return "```python\n" + "\n\n".join(blocks) + "\n```" if blocks else ""


def _scene(scene: Scene) -> Iterator[str]:
    for name, value in scene.given.items():
        yield f"# with {name} = {python_text(value, whole=True)}"
    for name, content in scene.files.items():
        text = content if isinstance(content, str) else python_text(content)
        yield from _quoted(f"# with a file {name} that holds", text)
    if scene.typed:
        yield f"# if you type {', then '.join(map(python_text, scene.typed))}"


def _step(lab: Lab, problem: Problem, key: Outcomes, index: int) -> list[str]:
    step, lists = lab.steps(problem.example_round)[index], lab.given.lists
    is_call, arguments = isinstance(step, tuple), arguments_of(step)
    is_run = not isinstance(step, tuple) and step.code == RUN_THE_CELL
    lines = [] if is_run else [step_text(problem, step, lists, whole=True)]
    if printed := key.printed.get(index):
        lines += _quoted("# the screen shows" if is_run else "# prints", as_on_screen(printed))
    after = lab.codec.decode(key.changed[index]) if index in key.changed else arguments
    for name, old, new in zip(problem.parameters, arguments, after, strict=False):
        if not problem.equality.same(new, old):
            lines.append(f"# changes {name} to {python_text(new, whole=True)}")
    value = lab.codec.decode(key.texts[index])
    if isinstance(value, Fault):
        lines.append(f"# raises {python_text(value) if problem.same_message else value.kind}")
    elif value is not None or (is_call and set(key.texts) != {NONE}):
        verb = "may give" if is_call and f"{problem.id}/judge.py" in lab.files else "gives"
        lines.append(f"# {verb} {python_text(value, lists, whole=True)}")
    elif is_call and len(lines) == 1:
        lines.append("# prints nothing" if key.printed else "# changes nothing")
    # Comments are set in italics, so a caption has a line of its own.
    return [*lines, draw(lab, value, arguments, value, "caption")]


def _quoted(heading: str, text: str) -> list[str]:
    return [heading, *(f"#   {line}".rstrip() for line in text.splitlines())]

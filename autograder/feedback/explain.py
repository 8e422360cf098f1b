"""Python's errors in a beginner's words."""

import re

from autograder.exercises.rules import listed
from autograder.values.faults import CRASH, NEEDS_NEWER_PYTHON, TIMEOUT, TOO_SLOW, WAITED, Fault

# The first row whose pattern fits "Kind: message", with the faulty line on the next line, wins.
# {0} and {1} are the pattern's groups.
EXPLANATIONS = [
    (rf"{TIMEOUT}: {WAITED}", "It was stopped while it was doing nothing."),
    (
        rf"{TIMEOUT}: {TOO_SLOW}\n",
        "It was still working when its time was up. Is some work repeated many times over, or "
        "is there a quicker way?",
    ),
    (
        rf"{TIMEOUT}: .",
        "Each call ended, but together they took too long. Is there a pause, or work that is "
        "repeated many times over?",
    ),
    (
        TIMEOUT,
        "It was still running when its time was up. Look for a loop that never ends: does "
        "something change on every pass that will make it stop?",
    ),
    (CRASH, "It made Python itself stop. Look for a call that exits, or a value that grows huge."),
    (
        "InputCalled|EOFError",
        "It calls `input()`, but nothing is typed in this test. It is given all that it needs.",
    ),
    ("SystemExit", "It calls `exit()`. To leave a function, use `return`."),
    ("NotImplementedError", "It reached `raise NotImplementedError`, which is only a placeholder."),
    (
        "RecursionError",
        "The function keeps calling itself and never reaches a case where it stops.",
    ),
    ("MemoryError", "It ran out of memory. Look for a loop that keeps adding to a list or string."),
    (
        r"NameError: name '(random|math|string|collections)'",
        "Python doesn't know `{0}` until you write `import {0}` above your function.",
    ),
    (
        r"NameError: name '(true|false|none)'",
        "Python doesn't know `{0}`. `True`, `False` and `None` start with a capital letter.",
    ),
    (r"NameError: name '(\w+)'.*\n$", "This test uses `{0}`, and your code doesn't define it."),
    (
        r"NameError: name '(\w+)'",
        "Python doesn't know the name `{0}`. Check its spelling and its capitals, and that it "
        "gets a value before this line.",
    ),
    (
        r"UnboundLocalError: .*'(\w+)'.*\n.*\b\1 *\(",
        "The variable `{0}` hides the function `{0}`. Give the variable another name.",
    ),
    (
        r"UnboundLocalError: .*'(\w+)'",
        "`{0}` is used before it has a value. Give it one earlier in the function, on a line "
        "that always runs.",
    ),
    (
        "IndexError: list assignment",
        "It stores into a position that the list doesn't have yet. `append` adds a new item.",
    ),
    ("IndexError: .*empty", "It takes an item from something that is empty."),
    ("IndexError", "It asks for a position that doesn't exist. Positions count from 0."),
    (r"KeyError: (.*)", "It looks up `{0}` in a dictionary that has no such key."),
    (
        r"TypeError: (\S+)\(\) (?:takes|missing) .*argument",
        "`{0}` was called with a different number of values than it takes. Compare its "
        "parameters with the call.",
    ),
    (
        r"TypeError: .*indices must be integers.*float",
        "A position must be a whole number. `/` always gives a decimal number, and `//` doesn't.",
    ),
    (
        r"TypeError: .*indices must be integers",
        "What stands in the square brackets must be a position such as 0. Only a dictionary "
        "looks things up by other keys.",
    ),
    (
        r"TypeError: 'builtin_function_or_method' object (?:is not subs|does not support item)",
        "A function or a method is called with round brackets, not square ones.",
    ),
    (
        r"TypeError: '(str|tuple)' object (?:does not|doesn't) support item",
        "A {0} can't be changed. Build a new value, or make a list from it with `list(...)`.",
    ),
    (
        r"TypeError: '.+' not supported between instances of '(\w+)' and '(\w+)'",
        "Values of the types `{0}` and `{1}` have no order between them, so `<`, `>`, `max` and "
        "`sorted` don't work on them. You can compare them with `==`.",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        "Round brackets call a function, but this value is of type `{0}`. Did you mean square "
        "brackets, or does a variable have a function's name?",
    ),
    (
        r"TypeError: '(\w+)' object is not subscriptable",
        "Square brackets pick an item, but a value of type `{0}` has no items.",
    ),
    (
        r"TypeError: .*'(\w+)'.* (?:is not iterable|is not a container)",
        "It goes through a value of type `{0}` as if it were a list.",
    ),
    (
        r"TypeError: '(\w+)' object cannot be interpreted as an integer",
        "A whole number is needed here, but the value is of type `{0}`.",
    ),
    (
        "TypeError: (?:unsupported operand|can only concatenate)",
        "It combines two values whose types don't go together.",
    ),
    ("TypeError", "A value here has a type that this operation can't work with."),
    (
        r"AttributeError: 'NoneType' .* '(\w+)'",
        "It uses `.{0}` on `None`. Methods such as `append`, `sort` and `shuffle` change a list "
        "and give back `None`, so don't keep their result.",
    ),
    (
        r"AttributeError: '(\w+)' object has no attribute '(\w+)'",
        "A value of type `{0}` has nothing called `{1}`.",
    ),
    ("AttributeError", "The name after the dot doesn't exist. Check its spelling and capitals."),
    (
        "ValueError: .*to unpack",
        "The number of names on the left doesn't match the number of items they are given.",
    ),
    (
        "ValueError: .*(?:not in|not found)",
        "It searches for something that isn't there. Test with `in` first.",
    ),
    ("FileNotFoundError", "Check the file's name, and that it is in the notebook's folder."),
    ("ZeroDivisionError", "It divides by zero."),
    ("AssertionError", "The condition after `assert` was false."),
    ("ModuleNotFoundError|ImportError", "It imports something that isn't available here."),
    (
        "IndentationError|TabError",
        "The spaces at the start of the line don't fit. After a line that ends in `:`, indent by "
        "four more spaces, and line up the lines of one block.",
    ),
    (
        "SyntaxError: invalid (?:non-printable )?character",
        "The line holds a character that only looks like a space, a quote or a dash, as text "
        "copied from a web page or a PDF often does. Type the line again.",
    ),
    (
        rf"SyntaxError: {NEEDS_NEWER_PYTHON}",
        "Older Pythons can't read this line. In an f-string, for one, they need another kind of "
        "quote inside the braces than around the whole.",
    ),
    (
        r"SyntaxError: .*\n(?:else +if|elseif|elsif)\b",
        "Python spells `else if` as one word: `elif`.",
    ),
    (r"SyntaxError: .*\nelse +[^:#\s].*:", "`else` takes no test. For another test, write `elif`."),
    (
        r"SyntaxError: expected ':'\n(?!.*: *(?:#|$))",
        "A line that starts a block must end with a colon.",
    ),
    ("SyntaxError: .*'=='", "One `=` stores a value. To compare two values, write `==`."),
    (
        "SyntaxError: .*(?:never closed|unmatched|does not match)",
        "Every opening bracket needs a closing one of the same kind.",
    ),
    ("SyntaxError: unterminated", "A string is missing its closing quote."),
    (
        "SyntaxError: 'return' outside",
        "`return` must be indented, so that it is inside the function.",
    ),
    (
        "SyntaxError",
        "Python can't read this line. Look for a missing colon, bracket, comma or quote, here "
        "or just above.",
    ),
]


def explain(fault: Fault) -> str:
    """What a fault means, and where to look."""
    for pattern, explanation in EXPLANATIONS:
        if found := re.match(pattern, f"{fault.kind}: {fault.message}\n{fault.code}"):
            return explanation.format(*found.groups())
    return "Python stopped with an error."


def quote_values(fault: Fault) -> str:
    """What the faulty line was working with, or "" if that is unknown."""
    if not fault.lookup:
        parts = [f"`{each.code}` is `{each.shown}`" for each in fault.variables]
        return f"On that line, {listed(parts, 'and')}." if parts else ""
    whole, index = fault.lookup
    is_position = whole.type_name != "dict" and index.type_name == "int"
    asked = f"position {index.shown}" if is_position else f"`{index.shown}` in it"
    return f"`{whole.code}` is `{whole.shown}`, and you asked for {asked}."


def place(fault: Fault) -> str:
    """Where a fault happened, such as "Line 3, in is_win", or "" if that is unknown."""
    if not fault.line:
        return ""
    return f"Line {fault.line}, in {fault.function}" if fault.function else f"Line {fault.line}"


def python_words(fault: Fault) -> str:
    """The error as Python puts it, or "" if it was we who stopped the code."""
    if fault.kind in (TIMEOUT, CRASH, "InputCalled") or fault.message == NEEDS_NEWER_PYTHON:
        return ""
    return f"{fault.kind}: {fault.message}" if fault.message else fault.kind

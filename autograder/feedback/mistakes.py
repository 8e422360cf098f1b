"""Names a wrong function's mistake by what it does: one of its lab's, or a general one."""

import builtins
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from autograder.exercises.problem import Mistake
from autograder.feedback.causes import CAUSES, MISSING_RETURN, RETURN_IN_LOOP, FailingRun, Recorder
from autograder.feedback.comparing import Comparison, Observation
from autograder.values.faults import TIMEOUT, Fault
from autograder.values.kind import show
from autograder.values.objects import Other
from autograder.values.raised import kind_raised

Symptom = Callable[[Comparison], Any]
# A `while`, a loop over something endless, or a `for` that adds to the list that it goes through.
OPEN_LOOP = re.compile(
    r"\bwhile\b|\b(?:count|cycle|repeat)\(\d*\)"
    r"|for .* in (\w+):[\s\S]*\b\1(?:\.(?:append|insert|extend)| *\+=)"
)
LARGE_NUMBER = re.compile(r"(?<![\w.'\"])(?:[1-9][\d_]{5,}|10 *\*\* *(?:[6-9]|\d\d)|1e\d+)\b")
PLAIN_TYPES = (type(None), bool, int, float, str, list, tuple, set, dict)
LARGE_JOB = 5000  # characters of arguments
UNCALLED_METHOD = re.compile(
    r"(?:^|: )\s*\w+\.(?:append|extend|insert|remove|pop|sort|reverse|clear|add|update) *(?:#|$)",
    re.MULTILINE,
)

GENERAL = {each.id: each for each in CAUSES}  # the mistakes that any problem can draw
KNOWN_BY_SYMPTOM: dict[str, Symptom] = {}


class Diagnosis(NamedTuple):
    mistake: Mistake | None = None
    case: int | None = None  # the step that shows it, if the first failing one may not
    # If the run itself named it: the id of the mistake that its outcomes alone show, or "".
    also_fits: str | None = None


def recognise(seen: Comparison, record: Recorder) -> Diagnosis:
    """The most telling mistake that fits."""
    plain = _by_outcomes(seen)
    if seen.round.is_secret or seen.outcomes.timed_out:  # a cause quotes the run's values
        return plain
    run, plain_id = FailingRun(seen, record), plain.mistake.id if plain.mistake else ""
    looks = []
    if plain_id in VAGUE or not plain_id:
        looks = [run.only_empty, run.returned_in_loop, run.changed_in_loop, run.reset_in_loop]
        looks += [run.thrown_away, run.ended_without_return]
    elif plain_id == RETURN_IN_LOOP.id or plain_id not in _explaining(seen):
        looks = [run.returned_in_loop]
    cause = next(filter(None, (look() for look in looks)), None)
    if cause is None:
        return plain
    mistake = cause.mistake if seen.lab.find_lines else GENERAL[cause.mistake.id]
    return Diagnosis(mistake, cause.case, plain_id)


def _explaining(seen: Comparison) -> set[object]:
    """The ids of the mistakes that account for all that an answer does."""
    twins = seen.round.wrong.get(seen.behaviour, ())[:1]
    return {*twins, *(each.id for each in DECISIVE)}


def _by_outcomes(seen: Comparison) -> Diagnosis:
    for mistake_id, sign in _signs(seen):
        if isinstance(sign, Mistake):  # the same mistake, with a more exact question
            return Diagnosis(sign)
        if sign:
            mistake = seen.problem.mistakes.get(mistake_id) or GENERAL[mistake_id]
            calls = enumerate(seen.calls if isinstance(sign, Observation) else ())
            case = next((index for index, call in calls if call is sign), None)
            return Diagnosis(mistake, case)
    return Diagnosis()


def _signs(seen: Comparison) -> Iterator[tuple[str, Any]]:
    twin, prints = seen.round.wrong.get(seen.behaviour, ("", False))
    # A wrong program may have other faults too, so a symptom of its own picks the call to show.
    twin_sign = twin and next((sign for _, sign in _labs_signs(seen, twin) if sign), True)
    # Two functions that always give None are told apart by whether they print.
    yield twin, prints == bool(seen.outcomes.printed) and not _rejects_the_call(seen) and twin_sign
    yield from ((each.id, KNOWN_BY_SYMPTOM[each.id](seen)) for each in DECISIVE)
    yield twin, twin_sign
    yield from _labs_signs(seen)
    yield from ((each.id, KNOWN_BY_SYMPTOM[each.id](seen)) for each in LAST_RESORTS)


def _labs_signs(seen: Comparison, only: str = "") -> Iterator[tuple[str, Any]]:
    for name, symptom in seen.lab.modules.functions(*seen.problem.symptom_files).items():
        mistake_id = name.partition("__")[0].replace("_", "-")
        if only in ("", mistake_id):
            try:
                sign = symptom(seen)
            except Exception:  # no symptom can foresee all that a beginner may return
                continue
            yield mistake_id, sign


def _general(mistake_id: str, title: str, question: str, symptom: Symptom | None = None) -> Mistake:
    return _known_by(Mistake(mistake_id, title, question), symptom)


def _known_by(mistake: Mistake, symptom: Symptom | None) -> Mistake:
    GENERAL[mistake.id] = mistake
    if symptom:
        KNOWN_BY_SYMPTOM[mistake.id] = symptom
    return mistake


def raises(kind: str, *phrases: str) -> Symptom:
    return lambda seen: seen.raised(kind, *phrases)


def _crashed(seen: Comparison) -> bool:
    return isinstance(seen.got, Fault)


def _never_ends(seen: Comparison) -> bool:
    return seen.raised(TIMEOUT) and not seen.got.message and looks_endless(seen)


def looks_endless(seen: Comparison) -> bool:
    """Whether code that ran out of time has a loop that could go on for ever, and no large job."""
    assert seen.failure
    step = seen.lab.steps(seen.round)[seen.failure.case]
    job = repr(step)
    is_large = LARGE_NUMBER.search(f"{job} {seen.code}") or (
        seen.failure.case and len(job) > LARGE_JOB
    )
    return bool(OPEN_LOOP.search(seen.code)) and not is_large


def _is_a_call(seen: Comparison) -> bool:
    """Whether the failing step's value is one that a function returned."""
    assert seen.failure
    step = seen.lab.steps(seen.round)[seen.failure.case]
    return isinstance(step, tuple) or step.code.endswith(")")


def _rejects_the_call(seen: Comparison) -> bool:
    return seen.raised("TypeError", "positional argument") and not seen.got.line


def _lacks_self(seen: Comparison) -> bool:
    found = _rejects_the_call(seen) and re.match(r"\w+\.(\w+)\(\) takes", seen.got.message)
    return bool(found and re.search(rf"def {found[1]}\((?! *self\b)", seen.code))


def answers_change(cases: Sequence[tuple[str, int]], texts: Sequence[str]) -> bool:
    """Whether one call has two results. An error's message may vary, but not its kind."""
    first: dict[str, str] = {}
    for (case, _), text in zip(cases, texts, strict=False):
        if (earlier := first.setdefault(case, text)) != text and not (
            kind_raised(text) and kind_raised(text) == kind_raised(earlier)
        ):
            return True
    return False


def _remembers(seen: Comparison) -> bool:
    if seen.judges or seen.problem.has_lines:
        return False
    return seen.outcomes.overwritten or answers_change(seen.round.cases, seen.outcomes.texts)


def _lacks_a_value(seen: Comparison) -> bool:
    expected = seen.call.expected
    wants_one = expected is not None and not isinstance(expected, Fault)
    return seen.got is None and wants_one and _is_a_call(seen)


def _returns_unasked(seen: Comparison) -> bool:
    return seen.call.expected is None and seen.got is not None and not _crashed(seen)


def _returns_nothing(seen: Comparison) -> bool:
    return _lacks_a_value(seen) and all(v is None or isinstance(v, Fault) for v in seen.values)


def _prints_instead(seen: Comparison) -> bool:
    printed = seen.outcomes.printed
    if not (seen.failure and seen.failure.case in printed and _lacks_a_value(seen)):
        return False
    return not seen.key.printed and all(seen.values[i] is None for i in printed if i < len(seen))


def _sometimes_returns_nothing(seen: Comparison) -> bool:
    """Whether one right answer, and no other, has become None."""
    if not seen.misses or any(miss.got is not None for miss in seen.misses):
        return False
    lost = seen.misses[0].expected
    alike = sum(seen.same(call.expected, lost) for call in seen.calls)
    return len(seen.misses) == alike and _is_a_call(seen)


def _gives_text(seen: Comparison) -> bool:
    _, got, expected = seen.call
    if seen.judges or not isinstance(got, str):
        return False
    return isinstance(expected, (bool, int, float)) or (expected is None and got == "None")


def _gives_a_stand_in_for_a_boolean(seen: Comparison) -> bool:
    return bool(seen.misses) and all(
        isinstance(expected, bool) and type(got) in PLAIN_TYPES and bool(got) == expected
        for _, got, expected in seen.misses
    )


def _gives_one_of(*type_names: str) -> Symptom:
    return lambda seen: isinstance(seen.got, Other) and seen.got.type_name in type_names


def _knows_only_the_examples(seen: Comparison) -> bool:
    """Whether the examples are right, and nearly every other call gets one and the same answer."""
    if (
        seen.judges
        or seen.problem.has_lines
        or len(wrong := seen.wrong_values(seen.key)) <= len(seen) / 4
    ):
        return False
    shown = {seen.problem.example_round.cases[i][0] for i in seen.problem.examples}
    is_shown = [case in shown for case, _ in seen.round.cases]
    if not shown or any(is_shown[i] for i in wrong):
        return False
    answers = Counter(
        got.kind if isinstance(got, Fault) else text
        for text, got, is_example in zip(seen.outcomes.texts, seen.values, is_shown, strict=False)
        if not is_example
    )
    others = answers.total()
    return others >= 10 and others - max(answers.values()) <= min(6, others // 10)


def _hides_a_function(seen: Comparison) -> bool:
    """As in `sum = sum(numbers)`, or a call of `max` after `max = 0`."""
    if seen.raised("UnboundLocalError"):
        names = re.findall(r"'(\w+)'", seen.got.message)
    else:
        variables = seen.got.variables if seen.raised("TypeError", "is not callable") else ()
        names = [each.code for each in variables if hasattr(builtins, each.code)]
    return any(re.search(rf"(?<![.\w]){name} *\(", seen.got.code) for name in names)


def _list_for_dictionary(seen: Comparison) -> bool:
    arguments, got, expected = seen.call
    if not (isinstance(expected, dict) and isinstance(got, Fault) and got.lookup):
        return False
    whole, index = got.lookup
    is_own_list = whole.type_name == "list" and not any(
        show(each).startswith(whole.shown.removesuffix("…")) for each in arguments
    )
    return is_own_list and (index.type_name != "int" or whole.shown == "[]")


def _item_as_position(seen: Comparison) -> bool:
    if not seen.raised("TypeError", "indices must be integers") or "float" in seen.got.message:
        return False
    return not any(whole.shown == "[]" for whole in seen.got.lookup[:1])


def _leaves_argument(seen: Comparison) -> Mistake | bool:
    if not seen.key.changed or seen.outcomes.changed or _crashed(seen):
        return False
    heading = re.search(rf"def {seen.problem.function_name}\((.*)\)", seen.code)
    parameters = "|".join(re.findall(r"\w+", heading[1]) if heading else ())
    if not re.search(rf"^\s+(?:{parameters}) *=[^=]", seen.code, re.MULTILINE):
        return True
    return replace(
        GENERAL["argument-left-unchanged"],
        question="`=` only points a name at something new, and the caller still holds the old "
        "one. How can you change that very list or dictionary?",
    )


def _adds_an_item_with_plus(seen: Comparison) -> bool:
    if seen.raised("TypeError", 'list (not "int")', 'list (not "float")', 'list (not "str")'):
        return True
    is_in_place = seen.raised("TypeError", "object is not iterable") and "+=" in seen.got.code
    first = seen.got.variables[:1] if is_in_place and "for " not in seen.got.code else ()
    return any(each.type_name == "list" and seen.got.code.startswith(each.code) for each in first)


def _mixes_up_range(seen: Comparison) -> bool:
    if seen.raised("TypeError", "'int' object is not iterable"):
        return bool(re.search(r"\bfor .* in ", seen.got.code))
    phrases = [f"'{kind}' object cannot be interpreted" for kind in ("str", "list", "tuple")]
    return seen.raised("TypeError", *phrases) and "range(" in seen.got.code


def _uses_none(seen: Comparison) -> bool:
    is_about_none = seen.raised("AttributeError", "NoneType") or seen.raised(
        "TypeError", "NoneType"
    )
    return is_about_none and any(each.shown == "None" for each in seen.got.variables)


# One of these explains everything else that the function does.
DECISIVE = (
    _general(
        "leftover-raise",
        "The placeholder is still there",
        "`raise NotImplementedError` only marked the place for your code. What happens if you "
        "delete that line?",
        raises("NotImplementedError"),
    ),
    _general(
        "asks-for-input",
        "It asks for input",
        "Your function is handed all that it needs. Which parameter already holds "
        "what you ask for?",
        lambda seen: seen.raised("InputCalled") and not seen.got.message and _is_a_call(seen),
    ),
    _general(
        "asks-too-often",
        "It asks for more input than there is",
        "Everything has been typed, and it asks again. When should it stop asking?",
        lambda seen: seen.raised("InputCalled") and seen.got.message,
    ),
    _general(
        "endless-loop",
        "A loop never ends",
        "What has to change for the loop to stop? Does that happen on every pass, whichever "
        "branch runs?",
        _never_ends,
    ),
    _general(
        "method-without-self",
        "A method has no `self`",
        "Python hands a method its own object first, before the values in the call. Which "
        "parameter takes it?",
        _lacks_self,
    ),
    _general(
        "wrong-parameters",
        "The number of parameters is off",
        "Count the values in the call. Does your `def` line have one parameter for each?",
        _rejects_the_call,
    ),
    _general(
        "changes-arguments",
        "It changes what it was given",
        "The caller still needs that list after your function is done. Can you work without "
        "changing it, or on a copy?",
        lambda seen: seen.changes_unasked,
    ),
    _general(
        "keeps-state",
        "It remembers earlier calls",
        "The same call gave different answers at different times. Is a variable created outside "
        "the function, or as a default value, when each call should start afresh?",
        _remembers,
    ),
    _general(
        "print-for-return",
        "It prints instead of returning",
        "`print` shows a value to you, but the caller gets `None`. Which word hands a value back?",
        _prints_instead,
    ),
    _general(
        "return-for-print",
        "It returns instead of printing",
        "`return` hands a value back and shows nothing. Which function shows text?",
        lambda seen: (
            bool(seen.key.printed) and not seen.outcomes.printed and _returns_unasked(seen)
        ),
    ),
    _general(
        "text-for-value",
        "It gives text instead of the value",
        '`"True"`, `"None"` and `"2"` in quotes are only text. What would you return without '
        "making it a string?",
        _gives_text,
    ),
    _general(
        "uncalled-function",
        "It gives a function instead of its result",
        "A function's name alone doesn't run it. Are the round brackets of a call missing?",
        _gives_one_of("function", "method", "builtin_function_or_method"),
    ),
    _general(
        "uncalled-method",
        "A method is named but never called",
        "A line such as `items.append` does nothing by itself. What has to follow the method's "
        "name for it to run?",
        lambda seen: not _crashed(seen) and UNCALLED_METHOD.search(seen.code),
    ),
    _general(
        "generator-for-value",
        "It gives a generator",
        "A generator only promises values for later. How can you collect them before you return?",
        _gives_one_of("generator", "map", "filter", "zip"),
    ),
    _general(
        "only-the-examples",
        "It knows only the examples",
        "The examples come out right, but the tests ask about many more. What rule turns any "
        "arguments into the answer?",
        _knows_only_the_examples,
    ),
)

# These are for when none of the problem's own, more exact, mistakes fits.
LAST_RESORTS = (
    _general(
        "argument-left-unchanged",
        "It doesn't change what it was given",
        "The caller should find that list or dictionary changed. Which line is meant to change "
        "it, and is that line reached?",
        _leaves_argument,
    ),
    _general(
        "nothing-raised",
        "It raises no exception",
        "For this call the function should stop with an exception. Which word does that, and "
        "which test should lead to it?",
        lambda seen: isinstance(seen.call.expected, Fault) and not _crashed(seen),
    ),
    _general(
        "no-return",
        "Nothing is returned",
        "Every call gave `None`. Does the function end with `return` and the value it worked out?",
        _returns_nothing,
    ),
    _known_by(MISSING_RETURN, _sometimes_returns_nothing),
    _general(
        "not-a-boolean",
        "It gives something other than True or False",
        "The idea is right, but the result must be exactly `True` or `False`. Which comparison "
        "would give you one?",
        _gives_a_stand_in_for_a_boolean,
    ),
    _general(
        "missing-import",
        "A module isn't imported",
        "Python loads a module only when you ask. Which line belongs at the top of the cell?",
        raises("NameError", "'random'", "'math'", "'choice'", "'randint'", "'Counter'"),
    ),
    _general(
        "lower-case-constant",
        "A capital letter is missing",
        "`True`, `False` and `None` start with a capital. How is yours written?",
        raises("NameError", "name 'true'", "name 'false'", "name 'none'"),
    ),
    _general(
        "unknown-name",
        "A name is misspelt or never set",
        "Where does that name get its value? Compare the two spellings letter by letter.",
        lambda seen: seen.raised("NameError") and seen.got.line,
    ),
    _general(
        "hides-a-function",
        "A variable has the name of a function",
        "Once your function stores something under a name, that name means the variable "
        "throughout it, and no longer the function. What else could you call the variable?",
        _hides_a_function,
    ),
    _general(
        "unset-variable",
        "A variable has no starting value",
        "What should this variable hold before the loop starts, or when no `if` sets it?",
        raises("UnboundLocalError"),
    ),
    _general(
        "list-for-dictionary",
        "A list stands where a dictionary is needed",
        "A list finds things only by position, and a dictionary by any key. Which brackets make "
        "an empty dictionary?",
        _list_for_dictionary,
    ),
    _general(
        "stores-into-empty-list",
        "It stores into a list that is too short",
        "How many items does the list have at that moment? How does a list get a new item?",
        raises("IndexError", "list assignment"),
    ),
    _general(
        "index-past-the-end",
        "A position runs past the end",
        "What is the largest position that your code asks for, and which is the last that exists?",
        raises("IndexError", "index out of range"),
    ),
    _general(
        "item-as-position",
        "An item is used as a position",
        "Does your loop give you the items themselves, or their positions? Which do the square "
        "brackets need?",
        _item_as_position,
    ),
    _general(
        "changes-a-string",
        "It tries to change a string",
        "Strings can't be changed in place. What could you make from the string that can?",
        raises("TypeError", "'str' object does not support item"),
    ),
    _general(
        "adds-an-item-with-plus",
        "It uses `+` to add one item to a list",
        "`+` and `+=` join two lists, so they need a list on each side. What adds a single item?",
        _adds_an_item_with_plus,
    ),
    _general(
        "range-mix-up",
        "`range` and `len` are mixed up",
        "`len` turns a string or a list into a number, and `range` turns a number into positions. "
        "Which step is missing?",
        _mixes_up_range,
    ),
    _general(
        "keeps-result-of-append",
        "It keeps the result of `append`",
        "`append` changes the list and gives back `None`. Do you need the `=` on that line?",
        lambda seen: (
            seen.raised("AttributeError", "'NoneType' object has no attribute 'append'")
            and re.search(r"= *\w+\.append\(", seen.code)
        ),
    ),
    _general(
        "uses-none",
        "A variable is still None when it is used",
        "What does that variable hold the first time this line runs? Can you deal with that case "
        "before you use it?",
        _uses_none,
    ),
    _general(
        "missing-key",
        "It looks up a key that was never stored",
        "Which keys does the dictionary have at that moment? What should happen for any other?",
        raises("KeyError"),
    ),
    _general(
        "seeks-what-is-not-there",
        "It removes or looks for something that isn't there",
        "`remove` and `index` fail when they find nothing. Was the item never there, or has an "
        "earlier step taken it?",
        raises("ValueError", "not in", "not found"),
    ),
)

# A cause that the run shows may lie behind one of these, and is named in its place.
VAGUE = {"missing-return", "index-past-the-end", "unset-variable", "seeks-what-is-not-there"}

# These are known by other means: by a problem's wrong programs, or without calling the function.
SWAPPED_ARGUMENTS = _general(
    "swapped-arguments",
    "The two arguments have swapped roles",
    "Your results fit the arguments taken the other way round. Which comes first in the call, "
    "and which of them does each of your lines look at?",
)
MISSPELT_NAME = _general(
    "misspelt-function-name",
    "The function has another name",
    "The lab finds your function by its exact name. How does your `def` line differ?",
)
FAULTY_HELPER = _general(
    "faulty-helper",
    "The fault is in a function that it calls",
    "Which call does that problem's own Check show? Fix it there, then check this one again.",
)
BANNED_CALL = _general(
    "banned-call",
    "It uses something that this problem rules out",
    "The point is to do that work yourself. How would you do it by hand, step by step?",
)
LACKS_REQUIRED = _general(
    "lacks-what-is-required",
    "It doesn't use what this problem practises",
    "There are other ways, but the point is to try this one. Which part of the work could it do?",
)
OUTSIDE_VARIABLE = _general(
    "uses-outside-variable",
    "It uses a variable from outside in place of its parameter",
    "Each call puts its value in the name on your `def` line. Is that the name that you use below?",
)

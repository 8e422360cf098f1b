"""Mistakes that any problem can draw. Each problem keeps its own programs that make them."""

from collections import Counter
from typing import Any

from autograder.judges import same
from autograder.mistakes import Evidence, Mistake, Symptom
from wordle_panel.runtime.faults import TIMEOUT, Fault
from wordle_panel.runtime.values import Other, is_scoring
from wordle_panel.status import Status


def raises(kind: str, *phrases: str) -> Symptom:
    return lambda seen: seen.raised(kind, *phrases)


def _never_ends(seen: Evidence) -> bool:
    return seen.raised(TIMEOUT) and not seen.got.message


def _rejects_the_call(seen: Evidence) -> bool:
    return seen.raised("TypeError", "positional argument") and not seen.got.line


def _answers_change(seen: Evidence) -> bool:
    if not seen.judge.expected:
        return False
    first_answers: dict[int, Any] = {}
    for arguments, got, _ in seen.calls:
        answer = got.kind if isinstance(got, Fault) else got
        first = first_answers.setdefault(id(arguments), answer)
        if first is not answer and first != answer:  # a NaN differs even from itself
            return True
    return seen.results.overwritten


def _returns_nothing(seen: Evidence) -> bool:
    return seen.got is None and all(
        value is None or isinstance(value, Fault) for value in seen.values
    )


def _prints_instead(seen: Evidence) -> bool:
    if seen.got is not None or seen.failure.index not in seen.results.printed:
        return False
    printing_calls = [seen.values[i] for i in seen.results.printed if i < len(seen.values)]
    return all(value is None for value in printing_calls)


def _sometimes_returns_nothing(seen: Evidence) -> bool:
    """Whether one right answer, and no other, has become None."""
    if not seen.misses or any(miss.got is not None for miss in seen.misses):
        return False
    lost = seen.misses[0].expected
    return len(seen.misses) == sum(call.expected == lost for call in seen.calls)


def _wants_statuses(seen: Evidence) -> bool:
    expected = seen.calls[seen.failure.index].expected
    return isinstance(expected, Status) or is_scoring(expected)


def _gives_items_of(kind: type) -> Symptom:
    def symptom(seen: Evidence) -> bool:
        items = seen.got if isinstance(seen.got, (list, tuple)) else [seen.got]
        return _wants_statuses(seen) and any(type(item) is kind for item in items)

    return symptom


def _gives_text(seen: Evidence) -> bool:
    expected = seen.calls[seen.failure.index].expected
    if not seen.judge.expected or not isinstance(seen.got, str):
        return False
    return isinstance(expected, (bool, int, float)) or (expected is None and seen.got == "None")


def _gives_a_stand_in_for_a_boolean(seen: Evidence) -> bool:
    return bool(seen.misses) and all(
        isinstance(expected, bool) and not isinstance(got, Fault) and bool(got) == expected
        for _, got, expected in seen.misses
    )


def _gives_one_of(*type_names: str) -> Symptom:
    return lambda seen: isinstance(seen.got, Other) and seen.got.type_name in type_names


def _swaps_arguments(seen: Evidence) -> bool:
    if len(seen.calls[0].arguments) != 2:
        return False
    constant = all(value == seen.got for value in seen.values)  # then anything could explain it
    return not constant and seen.behaves_like(lambda first, second: seen.solution(second, first))


def _knows_only_the_examples(seen: Evidence) -> bool:
    if not seen.judge.expected:
        return False
    shown = [call for call in seen.calls if call.arguments in seen.examples]
    if not shown or not all(same(call.got, call.expected) for call in shown):
        return False
    answers = Counter(
        got.kind if isinstance(got, Fault) else repr(got)
        for arguments, got, _ in seen.calls
        if arguments not in seen.examples
    )
    usual_count = max(answers.values(), default=0)
    return answers.total() - usual_count <= 6 and len(seen.misses) > len(seen.calls) / 4


LEFTOVER_RAISE = Mistake(
    "leftover-raise",
    "The placeholder is still there",
    "`raise NotImplementedError` only marked the place for your code. What happens if you "
    "delete that line?",
    raises("NotImplementedError"),
)
ASKS_FOR_INPUT = Mistake(
    "asks-for-input",
    "It asks for input",
    "The game calls your function and hands it everything. Which parameter already holds "
    "what you ask for?",
    raises("InputCalled"),
)
ENDLESS_LOOP = Mistake(
    "endless-loop",
    "A loop never ends",
    "What has to change for the loop to stop? Does that happen on every pass, whichever "
    "branch runs?",
    _never_ends,
)
WRONG_PARAMETERS = Mistake(
    "wrong-parameters",
    "The number of parameters is off",
    "Count the values in the call. Does your `def` line have one parameter for each?",
    _rejects_the_call,
)
CHANGES_ARGUMENTS = Mistake(
    "changes-arguments",
    "It changes what it was given",
    "The game still needs that list after your function is done. Can you work without "
    "changing it, or on a copy?",
    lambda seen: bool(seen.results.changed),
)
KEEPS_STATE = Mistake(
    "keeps-state",
    "It remembers earlier calls",
    "The same call gave different answers at different times. Is a variable created outside "
    "the function, or as a default value, when each call should start afresh?",
    _answers_change,
)
PRINT_FOR_RETURN = Mistake(
    "print-for-return",
    "It prints instead of returning",
    "`print` shows a value to you, but the game gets `None`. Which word hands a value back?",
    _prints_instead,
)
STRINGS_FOR_STATUSES = Mistake(
    "strings-for-statuses",
    "It gives strings instead of statuses",
    '`"CORRECT"` in quotes is only text. How do you write the `Status` itself?',
    _gives_items_of(str),
)
NUMBERS_FOR_STATUSES = Mistake(
    "numbers-for-statuses",
    "It gives numbers instead of statuses",
    "Numbers may help on the way, but the game needs `CORRECT`, `PRESENT` or `ABSENT`. "
    "Where could you turn them back?",
    _gives_items_of(int),
)
TEXT_FOR_VALUE = Mistake(
    "text-for-value",
    "It gives text instead of the value",
    '`"True"`, `"None"` and `"2"` in quotes are only text. What would you return without '
    "making it a string?",
    _gives_text,
)
UNCALLED_FUNCTION = Mistake(
    "uncalled-function",
    "It gives a function instead of its result",
    "A function's name alone doesn't run it. Are the round brackets of a call missing?",
    _gives_one_of("function", "method", "builtin_function_or_method"),
)
LAZY_RESULT = Mistake(
    "generator-for-value",
    "It gives a generator",
    "A generator only promises values for later. How can you collect them before you return?",
    _gives_one_of("generator", "map", "filter", "zip"),
)
ONLY_THE_EXAMPLES = Mistake(
    "only-the-examples",
    "It knows only the examples",
    "The examples come out right, but the game will ask about many more. What rule turns any "
    "arguments into the answer?",
    _knows_only_the_examples,
)
SWAPPED_ARGUMENTS = Mistake(
    "swapped-arguments",
    "The two arguments have swapped roles",
    "Your answers would be right with the arguments the other way round. Which comes first in "
    "the call, and which of them does each of your lines look at?",
    _swaps_arguments,
)
NO_RETURN = Mistake(
    "no-return",
    "Nothing is returned",
    "Every call gave `None`. Does the function end with `return` and the value it worked out?",
    _returns_nothing,
)
MISSING_RETURN = Mistake(
    "missing-return",
    "One path has no return",
    "Some calls are right, and the others give `None`. What does your function return when "
    "none of its `if` tests is true?",
    _sometimes_returns_nothing,
)
NOT_A_BOOLEAN = Mistake(
    "not-a-boolean",
    "It gives something other than True or False",
    "The idea is right, but the game needs exactly `True` or `False`. Which comparison would "
    "give you one?",
    _gives_a_stand_in_for_a_boolean,
)
MISSING_IMPORT = Mistake(
    "missing-import",
    "A module isn't imported",
    "Python loads a module only when you ask. Which line belongs at the top of the cell?",
    raises("NameError", "'random'", "'math'", "'choice'", "'randint'", "'Counter'"),
)
UNKNOWN_NAME = Mistake(
    "unknown-name",
    "A name is misspelt or never set",
    "Where does that name get its value? Compare the two spellings letter by letter.",
    raises("NameError"),
)
UNSET_VARIABLE = Mistake(
    "unset-variable",
    "A variable has no starting value",
    "What should this variable hold before the loop starts, or when no `if` sets it?",
    raises("UnboundLocalError"),
)
STORES_INTO_EMPTY_LIST = Mistake(
    "stores-into-empty-list",
    "It stores into a list that is too short",
    "How many items does the list have at that moment? How does a list get a new item?",
    raises("IndexError", "list assignment"),
)
PAST_THE_END = Mistake(
    "index-past-the-end",
    "A position runs past the end",
    "What is the largest position that your code asks for, and what is the last one that exists?",
    raises("IndexError"),
)
ITEM_AS_POSITION = Mistake(
    "item-as-position",
    "An item is used as a position",
    "Does your loop give you the items themselves, or their positions? Which do the square "
    "brackets need?",
    raises("TypeError", "indices must be integers"),
)
CHANGES_A_STRING = Mistake(
    "changes-a-string",
    "It tries to change a string",
    "Strings can't be changed in place. What could you make from the word that can?",
    raises("TypeError", "'str' object does not support item"),
)
LOOPS_OVER_A_NUMBER = Mistake(
    "range-mix-up",
    "`range` and `len` are mixed up",
    "`len` turns a word or a list into a number, and `range` turns a number into positions. "
    "Which step is missing?",
    raises("TypeError", "'int' object is not iterable", "cannot be interpreted as an integer"),
)
ORDERS_STATUSES = Mistake(
    "orders-statuses",
    "It compares statuses by size",
    "Python doesn't know which status is better. How can you say that with `==` and `if`?",
    lambda seen: seen.raised("TypeError", "not supported between") and "Status" in seen.got.message,
)
KEEPS_APPENDS_RESULT = Mistake(
    "keeps-result-of-append",
    "It keeps the result of `append`",
    "`append` changes the list and gives back `None`. Do you need the `=` on that line?",
    raises("AttributeError", "'NoneType' object has no attribute 'append'"),
)
USES_NONE = Mistake(
    "uses-none",
    "A variable is still None when it is used",
    "What does that variable hold the first time this line runs? Can you deal with that case "
    "before you use it?",
    lambda seen: seen.raised("AttributeError", "NoneType") or seen.raised("TypeError", "NoneType"),
)
MISSING_KEY = Mistake(
    "missing-key",
    "It looks up a key that was never stored",
    "Which keys does the dictionary have at that moment? What should happen for any other?",
    raises("KeyError"),
)
SEEKS_WHAT_IS_GONE = Mistake(
    "seeks-what-is-not-there",
    "It removes or looks for something that isn't there",
    "`remove` and `index` fail when they find nothing. Was the item never there, or has an "
    "earlier step taken it?",
    raises("ValueError", "not in", "not found"),
)
ADDS_A_BARE_ITEM = Mistake(
    "adds-a-bare-item",
    "It uses `+` to add one item to a list",
    "`+` and `+=` join two lists, and a status is not a list. What adds a single item?",
    raises("TypeError", "'Status' object is not iterable", 'list (not "Status")'),
)

# These three are known by other means: by a problem's programs, or without calling the function.
RETURN_IN_LOOP = Mistake(
    "return-in-loop",
    "It returns on the first pass of the loop",
    "`return` ends the function at once, so only the first item is looked at. Which answer can "
    "you give only after the loop has finished?",
)
MISSPELT_NAME = Mistake(
    "misspelt-function-name",
    "The function has another name",
    "The game finds your function by its exact name. How does your `def` line differ?",
)
FAULTY_HELPER = Mistake(
    "faulty-helper",
    "The fault is in a function that it calls",
    "Which call does that problem's own Check show? Fix it there, then check this one again.",
)

# A symptom in the first list explains everything else that the function does. The second list
# is for when none of the problem's own, more exact, mistakes fits.
DECISIVE = (
    LEFTOVER_RAISE,
    ASKS_FOR_INPUT,
    ENDLESS_LOOP,
    WRONG_PARAMETERS,
    CHANGES_ARGUMENTS,
    KEEPS_STATE,
    PRINT_FOR_RETURN,
    STRINGS_FOR_STATUSES,
    NUMBERS_FOR_STATUSES,
    TEXT_FOR_VALUE,
    UNCALLED_FUNCTION,
    LAZY_RESULT,
    ONLY_THE_EXAMPLES,
    SWAPPED_ARGUMENTS,
)
GENERAL = (
    NO_RETURN,
    MISSING_RETURN,
    NOT_A_BOOLEAN,
    MISSING_IMPORT,
    UNKNOWN_NAME,
    UNSET_VARIABLE,
    STORES_INTO_EMPTY_LIST,
    PAST_THE_END,
    ITEM_AS_POSITION,
    CHANGES_A_STRING,
    LOOPS_OVER_A_NUMBER,
    ORDERS_STATUSES,
    KEEPS_APPENDS_RESULT,
    USES_NONE,
    MISSING_KEY,
    SEEKS_WHAT_IS_GONE,
    ADDS_A_BARE_ITEM,
)

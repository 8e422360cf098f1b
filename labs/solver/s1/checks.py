import random
from itertools import product

from words import ALPHABET, LENGTH, listed

PLANT, CRANE, ZEBRA, ABBEY = map(listed, ["plant", "crane", "zebra", "abbey"])
PLAN = PLANT[:-1]
SPELLINGS = [PLANT, PLANT.upper(), PLANT.title(), PLANT[:3] + PLANT[3:].title()]
SPELLINGS += [f" {PLANT}", f"{PLANT}  ", f"\t{PLANT}\t"]
OTHER_LENGTHS = ["", "a", PLAN, f"{PLAN} ", " cat ", f"{PLAN}et", f"{PLANT}ation", " " * LENGTH]
NOT_LETTERS = ["can't", "x-ray", "12345", f"{PLAN}9", "ab_cd", "hi ho", f"{PLANT}.", "pl-ant"]
ODD_LINES = [*OTHER_LENGTHS, *NOT_LETTERS, f"#{PLANT}", f"{PLANT} house", "ice cream"]
ODD_LINES += ["naïvetés"[:LENGTH], "ÉCLATANT"[:LENGTH]]

examples = [
    (f"{PLANT}\r\n{CRANE.upper()}\r\n",),
    (f"cat\n\n  {ZEBRA.title()} \ncan't\n{ZEBRA}",),
    ("",),
]
hints = [
    "Take one untidy line. What must you do to it before you can judge it, and what makes it "
    "worth keeping?",
    "Strings have methods that cut a text into lines, trim white space and change the case, and "
    "two that test the characters. A set keeps one copy of each thing.",
    "Go through the lines. Trim each one and put it in lower case. Collect it if its length is "
    "right and it is all plain letters. After the loop, return the distinct words, sorted.",
]
afterword = (
    "For English letters, `word.isalpha() and word.isascii()` tests the characters. A set "
    "comprehension tidies every line in one go: `{line.strip().lower() for line in "
    "text.splitlines()}`."
)


def cases():
    for lines in ([PLANT], [CRANE, PLANT], [PLANT, CRANE], [PLANT, PLANT], [""], ["", ""]):
        yield ("\n".join(lines),)
    for ending, line in product(("\n", "\r\n"), SPELLINGS + ODD_LINES):
        yield (f"{CRANE}{ending}{line}{ending}",)
        yield (f"{line}{ending}{ZEBRA}{ending}{ABBEY}",)
    untidy = f"{PLANT}\n{CRANE}\r\n{PLANT.upper()}\n\n\r\n{ZEBRA.title()}\n"
    yield (f"{untidy}{ABBEY}\n {CRANE}\n{PLANT}",)
    yield ("\n".join(letter.upper() * LENGTH for letter in ALPHABET),)
    yield ("\r\n".join(word_list[::-15]),)


def secret_cases():
    rng = random.Random(1)
    for size in range(1, 9):
        words = rng.choices(word_list, k=size)
        lines = [*words, words[0].upper(), f" {rng.choice(word_list)}", rng.choice(ODD_LINES)]
        yield ("\n".join(rng.sample(lines, len(lines))),)

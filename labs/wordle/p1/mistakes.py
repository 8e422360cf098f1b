import itertools
import random

turns = itertools.count()
last_pick = [""]


def ignores_words(words):
    """It doesn't pick from the list that it is given.

    The call hands your function a list of its own. Which name holds that list inside the
    function, and do you use it?
    """
    return random.choice(word_list)


def position_for_word(words):
    """It gives a position instead of a word.

    You have a random number. How do you get the word that stands at that position?
    """
    return random.randrange(len(words))


def list_for_word(words):
    """It gives a list instead of a word.

    The game needs one string. `choices` and `sample` give a list; how do you get a single item?
    """
    return random.choices(words)


def letter_for_word(words):
    """It gives a letter instead of a word.

    Picking from a list gives a word, and picking from a word gives a letter. How many times do
    you pick?
    """
    return random.choice(random.choice(words))


def fixed_length(words):
    """It assumes how long the list is.

    Lists of any length can arrive. How can your function find the length of this one?
    """
    return words[random.randrange(len(word_list))]


def fixed_length__of_three(words):
    return words[random.randrange(3)]


def random_past_the_end(words):
    """The random position can be one too large.

    What is the largest number that your code can draw, and what is the list's last position?
    `randrange` stops short of its end, and `randint` doesn't.
    """
    return words[random.randint(0, len(words))]


def never_last(words):
    """The last word is never picked.

    What is the largest position that your code can draw? `randrange` and `range` already stop
    one short of their end.
    """
    return words[random.randrange(len(words) - 1)]


def never_first(words):
    """The first word is never picked.

    What is the smallest position that your code can draw, and what is the first word's?
    """
    return words[random.randint(1, len(words) - 1)]


def always_the_same(words):
    """It picks the same word every time.

    Is a fresh random choice made on each call? A fixed position, a choice made only once, or
    `random.seed(...)` inside the function all give one word for ever.
    """
    random.seed(42)
    return random.choice(words)


def always_the_same__always_first(words):
    return words[0]


def fixed_cycle(words):
    """It goes round in a fixed order.

    A player could predict the next word. Which module makes a choice that nobody can predict?
    """
    return words[next(turns) % len(words)]


def ends_less_likely(words):
    """The first and last words come up too rarely.

    Rounding gives each end only half a share. Which function draws a whole number directly?
    """
    return words[round(random.random() * (len(words) - 1))]


def uneven_chances(words):
    """Some words are likelier than others.

    Can every position from the first to the last be drawn, and each in exactly one way?
    """
    return words[min(random.randrange(len(words)), random.randrange(len(words)))]


def uneven_chances__only_the_start(words):
    return random.choice(words[:5])


def depends_on_last_pick(words):
    """Each pick depends on the ones before.

    In a fair draw the same word sometimes comes twice in a row. Does your function remember
    anything between calls?
    """
    last_pick[0] = random.choice([word for word in words if word != last_pick[0]] or words)
    return last_pick[0]


def changes_arguments(words):
    random.shuffle(words)
    return words[0]


def uncalled_function(words):
    return random.choice


def wrong_parameters():
    return random.choice(word_list)


def missing_import(words):
    return choice(words)

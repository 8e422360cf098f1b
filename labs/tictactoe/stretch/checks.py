from boards import drawn

title = "the Stretch"
examples = [(drawn("XX. OO. ..X"), "O"), "lost_game(choose_move, [0, 4, 8])"]
hints = [
    "Start with a helper that says what one move is worth. When is the answer plain at once?",
    "Otherwise try each reply of the other player, on a copy of the board. They will choose the "
    "one that is worst for you.",
]
seconds = 6


def cases():
    forced = [(drawn("XX. .O. ..."), "O"), (drawn(".XX OO. X.."), "O")]
    return [*forced, *(f"lost_game(choose_move, [{first}])" for first in (4, 0, 1))]


def secret_cases():
    return [f"lost_game(choose_move, [{first}])" for first in (8, 5)]

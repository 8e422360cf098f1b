from boards import drawn, some_boards

examples = [(drawn("XOX .O. OX."),)]
hints = [
    "You need each square's number, so loop over `range(9)`.",
    'A free square holds `" "`, with a space between the quotes.',
]
afterword = '`[square for square in range(9) if board[square] == " "]` does it in one line.'
small_cases = True


def cases():
    return [(board,) for board in [drawn("... ... ..."), *some_boards(40), drawn("XOX XOO OXX")]]


def secret_cases():
    return [(board,) for board in some_boards(20)]

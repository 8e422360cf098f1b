"""The game beside the notebook. Every rule in it comes from one of the student's functions."""

import ipywidgets as widgets

A_MARK = ('`"X"` or `"O"`', lambda mark: mark in ("X", "O"))
A_WINNER = ('`"X"`, `"O"` or `None`', lambda mark: mark in ("X", "O", None))
SQUARES = ("a list of numbers from 0 to 8", lambda free: free != "" and all(map(is_square, free)))
A_SQUARE_OR_NONE = ("a number from 0 to 8, or `None`", lambda n: n is None or is_square(n))
MARKS = {"X": "cross", "O": "nought"}


def is_square(value):
    return type(value) is int and 0 <= value < 9


def panel(student):
    return Game(student).widget


class Game:
    def __init__(self, student):
        self.student = student
        saved = student.state.get("board", "")
        self.board = list(saved if len(saved) == 9 and set(saved) <= set("XO ") else " " * 9)
        self.squares = [widgets.Button() for _ in range(9)]
        for number, square in enumerate(self.squares):
            square.on_click(lambda _, number=number: self.play(number))
        new_game = widgets.Button(description="New Game")
        new_game.on_click(self.start_again)
        self.computer = widgets.Checkbox(
            student.state.get("computer", True), description="The computer plays O", indent=False
        )
        self.computer.observe(self.carry_on, "value")
        grid = widgets.GridBox(self.squares).add_class("noughts-grid")
        tools = widgets.HBox([self.computer, new_game]).add_class("noughts-tools")
        self.widget = widgets.VBox([grid, tools])
        student.on_change(self.carry_on)
        self.carry_on()

    def ask(self, name, *arguments, **options):
        return self.student.call(name, self.board, *arguments, **options)

    def turn(self):
        return self.ask("whose_turn", otherwise="X", needs=A_MARK)

    def result(self):
        """Who has won, or "draw", or None while the game goes on."""
        return self.ask("winner", needs=A_WINNER) or ("draw" if self.ask("is_draw") else None)

    def play(self, square):
        if self.result():
            self.draw()
        elif square not in self.ask("free_squares", otherwise=range(9), needs=SQUARES):
            self.draw(f"Square {square} isn't free.")
        else:
            self.board[square] = self.turn()
            self.carry_on()

    def start_again(self, _):
        self.board = [" "] * 9
        self.draw()

    def carry_on(self, _=None):
        """Let the computer move, if it is its turn."""
        self.computer.disabled = not self.student.has("choose_move")
        plays = self.computer.value and not self.computer.disabled
        is_behind = self.board.count("O") < self.board.count("X")
        note = ""
        if plays and is_behind and " " in self.board and not self.result():
            free = ("the number of a free square", lambda n: is_square(n) and self.board[n] == " ")
            if (square := self.ask("choose_move", "O", needs=free)) is not None:
                self.board[square] = "O"
                note = f"O took square {square}."
        self.draw(note)

    def draw(self, note=""):
        self.student.state.update(board="".join(self.board), computer=self.computer.value)
        result = self.result()
        won = {n for line in LINES if all(self.board[n] == result for n in line) for n in line}
        chances = {
            mark: None if result else self.ask("winning_move", mark, needs=A_SQUARE_OR_NONE)
            for mark in MARKS
        }
        for number, square in enumerate(self.squares):
            mark = self.board[number].strip()
            could_win = " and ".join(each for each in MARKS if chances[each] == number)
            square.description = mark or (f"{could_win} can win" if could_win else str(number))
            square.tooltip = f"Square {number}"
            looks = {name: mark == each for each, name in MARKS.items()}
            for name, is_on in (looks | {"won": number in won, "chance": could_win}).items():
                (square.add_class if is_on else square.remove_class)(f"noughts-{name}")
        self.student.say(f"{note} {self.status(result)}".strip())

    def status(self, result):
        if result:
            return "It's a draw." if result == "draw" else f"{result} wins!"
        if " " not in self.board:
            return "The board is full, but the game doesn't know how it ended."
        return f"{self.turn()} to move."

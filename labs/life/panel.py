"""The game beside the notebook. Every rule in it comes from one of the student's functions."""

import ipywidgets as widgets

from world import World

SIZE = 30
PLACES = [divmod(i, SIZE) for i in range(SIZE * SIZE)]
PATTERNS = {
    "Glider": [".#.", "..#", "###"],
    "Spaceship": ["#..#.", "....#", "#...#", ".####"],
    "Pulse": ["..#....#..", "##.####.##", "..#....#.."],
    "Acorn": [".#.....", "...#...", "##..###"],
}
AT_FIRST = {(3, 4), (4, 5), (5, 3), (5, 4), (5, 5), (7, 21), (7, 22), (7, 23)}
PROBLEMS = {"toggle": 1, "count_neighbours": 3, "next_state": 4, "empty_grid": 5, "live_cells": 6}
PAUSED = "Click a cell to draw it, or press Run."
A_CELL = ("`1` or `0`", lambda cell: cell in (0, 1))
A_COUNT = ("a whole number", lambda count: type(count) is int and abs(count) < 100)
A_GRID = (f"{SIZE} lists of {SIZE} cells, each `1` or `0`", lambda grid: is_grid(grid))
PAIRS = ("a list of `(row, col)` pairs", lambda pairs: all(map(is_pair, pairs)))


def is_grid(grid):
    return is_full(grid) and all(is_full(row) and all(c in (0, 1) for c in row) for row in grid)


def is_full(items):
    return isinstance(items, (list, tuple)) and len(items) == SIZE


def is_pair(pair):
    return [type(each) for each in pair] == [int, int]


def alive_in(grid):
    return {(row, col) for row, col in PLACES if grid[row][col]}


def panel(student):
    return Game(student).widget


def button(label, action):
    made = widgets.Button(description=label)
    made.on_click(lambda _: action())
    return made


class Game:
    def __init__(self, student):
        self.student = student
        saved = student.state.get("alive")
        self.alive = AT_FIRST if saved is None else {PLACES[i] for i in saved}
        self.generation = int(student.state.get("generation", 0))
        self.world = World(size=SIZE)
        self.world.on_msg(self.hear)
        self.counts = None  # each cell's live neighbours, once the student can count them
        self.counter, self.rule = widgets.HTML(), widgets.HTML()
        self.run = button("Run", self.run_or_pause)
        self.run.button_style = "primary"
        controls = [self.run, button("Step", self.step), button("Clear", self.clear)]
        patterns = [button(name, lambda name=name: self.load(name)) for name in PATTERNS]
        rows = [widgets.HBox(controls).add_class("life-controls"), widgets.HBox(patterns)]
        self.widget = widgets.VBox([self.world, self.counter, *rows, self.rule])
        student.on_change(self.follow_code)
        self.follow_code()

    def grid(self):
        return [[int((row, col) in self.alive) for col in range(SIZE)] for row in range(SIZE)]

    def can(self, doing, *names):
        """Whether these functions are written. If not, say which is missing."""
        missing = [name for name in names if not self.student.has(name)]
        if missing:
            name = missing[0]
            self.student.say(f"To {doing}, write `{name}` (Problem {PROBLEMS[name]}).")
        return not missing

    def hear(self, world, message, buffers):
        if "cell" in message:
            self.toggle(*message["cell"])
        elif self.world.running:
            with self.world.hold_sync():
                self.step()
                self.world.ticks += 1

    def toggle(self, row, col):
        if self.can("draw", "toggle"):
            self.student.call("toggle", grid := self.grid(), row, col)
            if is_grid(grid):
                self.show(alive_in(grid), self.generation)
            else:
                self.student.say("After your `toggle`, the grid wasn't rows of 1s and 0s.")

    def clear(self):
        if self.can("clear the grid", "empty_grid"):
            grid = self.student.call("empty_grid", SIZE, SIZE, needs=A_GRID)
            if grid is not None:
                self.set_running(False)
                self.show(alive_in(grid), 0)

    def load(self, name):
        if self.can("load a pattern", "live_cells"):
            pattern = PATTERNS[name]
            top, left = (SIZE - len(pattern)) // 2, (SIZE - len(pattern[0])) // 2
            pairs = self.student.call("live_cells", pattern, needs=PAIRS)
            if pairs is not None:
                self.show({(top + row, left + col) for row, col in pairs} & set(PLACES), 0)

    def step(self):
        counts = self.counts
        if not self.can("go on", "count_neighbours", "next_state"):
            self.set_running(False)
            return
        if counts:
            asked = [
                (int(place in self.alive), count)
                for place, count in zip(PLACES, counts, strict=True)
            ]
            different = sorted(set(asked))
            if states := self.student.call_each("next_state", different, needs=A_CELL):
                lives = dict(zip(different, states, strict=True))
                alive = {place for place, each in zip(PLACES, asked, strict=True) if lives[each]}
                self.show(alive, self.generation + 1)
                return
        self.set_running(False)
        self.student.say("One of your functions went wrong, so the game can't go on.")

    def run_or_pause(self):
        is_ready = self.can("go on", "count_neighbours", "next_state")
        self.set_running(is_ready and not self.world.running)
        if is_ready:
            self.show(self.alive, self.generation)

    def set_running(self, running):
        self.world.running = running
        self.run.description = "Pause" if running else "Run"
        self.save()

    def save(self):
        alive = [i for i, place in enumerate(PLACES) if place in self.alive]
        self.student.state.update(alive=alive, generation=self.generation)

    def follow_code(self):
        asked = [(cell, count) for cell in (1, 0) for count in range(9)]
        states = self.student.call_each("next_state", asked, needs=A_CELL) or [None] * 18
        self.rule.value = rule_table(states[:9], states[9:])
        self.show(self.alive, self.generation)

    def show(self, alive, generation):
        self.alive, self.generation = alive, generation
        grid = self.grid()
        calls = [(grid, row, col) for row, col in PLACES]
        self.counts = self.student.call_each("count_neighbours", calls, needs=A_COUNT)
        shown = [] if self.world.running else self.counts or []  # too quick to read
        with self.world.hold_sync():
            self.world.cells = sorted(alive)
            self.world.counts = [(*PLACES[i], count) for i, count in enumerate(shown) if count]
        population = self.student.call("population", grid, otherwise="?")
        self.counter.value = (
            f'<div class="life-counter"><span>Generation <b>{generation}</b></span>'
            f"<span>Alive <b>{population}</b></span></div>"
        )
        self.student.say("Running." if self.world.running else PAUSED)
        if not self.world.running:  # or the notebook would be saved ten times a second
            self.save()


def rule_table(if_alive, if_dead):
    """What becomes of a cell, by its number of neighbours."""
    looks = {1: '<td class="life-alive">1</td>', 0: "<td>0</td>", None: "<td>?</td>"}
    counts = "".join(f'<th scope="col">{count}</th>' for count in range(9))
    rows = [f'<tr><th scope="col">Neighbours</th>{counts}</tr>']
    for name, states in (("A live cell becomes", if_alive), ("A dead cell becomes", if_dead)):
        rows.append(f'<tr><th scope="row">{name}</th>{"".join(map(looks.get, states))}</tr>')
    return f'<table class="life-rule" aria-label="The rule">{"".join(rows)}</table>'

"""The grid on the screen. As 900 buttons it would be slow to draw, and 900 stops for Tab."""

import anywidget
import traitlets


class World(anywidget.AnyWidget):
    """Sends {"cell": [row, col]} for a click, and {"tick": True} while it is running."""

    size = traitlets.Int().tag(sync=True)
    cells = traitlets.List().tag(sync=True)  # each live one's [row, col]
    counts = traitlets.List().tag(sync=True)  # each [row, col, number] to write on the grid
    running = traitlets.Bool().tag(sync=True)
    ticks = traitlets.Int().tag(sync=True)  # so far answered: no tick is sent before the last is

    _esm = """
const TICK_MS = 100;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const square = ([row, col]) => `M${col * 10},${row * 10}h9v9h-9z`;

function render({ model, el }) {
  const size = model.get("size");
  const places = Array.from({ length: size * size }, (_, i) => [Math.floor(i / size), i % size]);
  el.innerHTML = `
    <div class="life-world" role="application" tabindex="0"
      aria-label="The grid. The arrow keys move, and Space switches a cell.">
      <svg viewBox="0 0 ${size * 10} ${size * 10}" aria-hidden="true">
        <path class="life-dead" d="${places.map(square).join("")}"/>
        <path class="life-alive"/><g class="life-counts"/><path class="life-cursor"/>
      </svg>
    </div>
    <div class="wordle-unseen" aria-live="polite"></div>`;
  const [world, announcer] = el.children;
  const [, living, counts, cursor] = world.firstElementChild.children;
  let here = [size >> 1, size >> 1];

  function draw() {
    const alive = model.get("cells").map(square);
    living.setAttribute("d", alive.join(""));
    cursor.setAttribute("d", square(here));
    const texts = model.get("counts").map(([row, col, count]) => {
      const look = alive.includes(square([row, col])) ? "life-on-alive" : "";
      return `<text class="${look}" x="${col * 10 + 4.5}" y="${row * 10 + 7.5}">${count}</text>`;
    });
    if (texts.length || counts.firstChild) counts.innerHTML = texts.join("");
    if (world.matches(":focus") && !model.get("running")) {
      const state = alive.includes(square(here)) ? "alive" : "dead";
      announcer.textContent = `Row ${here[0]}, column ${here[1]}: ${state}`;
    }
  }

  world.onclick = ({ clientX, clientY }) => {
    const { top, left, width } = world.getBoundingClientRect();
    const cellAt = (offset) => Math.min(size - 1, Math.max(0, Math.floor((offset / width) * size)));
    here = [clientY - top, clientX - left].map(cellAt);
    model.send({ cell: here });
  };
  world.onfocus = draw;
  world.onkeydown = (event) => {
    const move = MOVES[event.key];
    if (move) here = here.map((each, axis) => (each + move[axis] + size) % size);
    else if (event.key === " " || event.key === "Enter") model.send({ cell: here });
    else return;
    event.preventDefault();
    draw();
  };

  let timer;
  let due = 0;
  function tickSoon() {
    clearTimeout(timer);
    if (!model.get("running")) return;
    const now = performance.now();
    due = Math.max(due, now - TICK_MS); // one late tick is made up for
    timer = setTimeout(() => {
      due += TICK_MS;
      model.send({ tick: true });
    }, due - now);
  }

  model.on("change:cells change:counts", draw);
  model.on("change:running change:ticks", tickSoon);
  draw();
  tickSoon();
  return () => clearTimeout(timer);
}

export default { render };
"""

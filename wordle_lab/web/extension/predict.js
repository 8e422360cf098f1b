// The prediction exercise. A lab's text holds a folded answer, which any editor can show:
//   <details class="wordle-predict"><summary>… <code>target</code> … <code>guess</code></summary>
//   🟨🟨⬜🟨⬜ and the reason</details>
// Here it gains a row of tiles to click.
import { button, element, shieldKeys } from "../../../wordle_panel/web/dom.js";

const COLOURS = [
  { square: "⬜", state: "absent", name: "gray" },
  { square: "🟨", state: "present", name: "yellow" },
  { square: "🟩", state: "correct", name: "green" },
];

/** Text cells are drawn late, and can be drawn again, so keep looking. */
export function offerPredictions(notebookNode) {
  const markers = notebookNode.getElementsByClassName("wordle-predict");
  const enhance = () => [...markers].forEach(addTiles);
  new MutationObserver(enhance).observe(notebookNode, { childList: true, subtree: true });
  enhance();
}

function addTiles(details) {
  details.classList.remove("wordle-predict");
  const summary = details.querySelector("summary");
  const guess = [...(summary?.querySelector("code:last-of-type")?.textContent ?? "")];
  const squares = details.textContent.match(/[⬜🟨🟩]+/u)?.[0] ?? "";
  const answer = [...squares].map((square) => COLOURS.find((colour) => colour.square === square));
  if (!guess.length || guess.length !== answer.length) return;

  const remark = element("p", { "aria-live": "polite" }, "Click a tile to change its colour. This isn't marked.");
  const tiles = guess.map((letter) => new PredictedTile(letter));
  const judge = () => {
    const wrong = tiles.filter((tile, i) => !tile.judge(answer[i])).length;
    remark.textContent = wrong
      ? `Not yet: look again at the outlined ${wrong === 1 ? "tile" : "tiles"}.`
      : "Yes, that's right.";
    details.open ||= !wrong;
  };
  const node = element(
    "div",
    { class: "wordle-prediction" },
    element("p", {}, [...summary.childNodes]),
    element("div", { class: "wordle-actions" }, tiles.map((tile) => tile.node), button("Am I right?", judge)),
    remark,
  );
  summary.textContent = "The answer, and why";
  details.replaceWith(node);
  node.append(details);
  shieldKeys(node);
}

class PredictedTile {
  constructor(letter) {
    this.letter = letter;
    const next = () => this.paint(COLOURS[(COLOURS.indexOf(this.colour) + 1) % COLOURS.length]);
    this.node = button(letter, next, { class: "wordle-predicted", "data-repeats": "" });
    this.paint(COLOURS[0]);
  }

  paint(colour, { isWrong = false } = {}) {
    this.colour = colour;
    this.node.dataset.colour = colour.state;
    this.node.toggleAttribute("data-wrong", isWrong);
    this.node.setAttribute("aria-label", `${this.letter.toUpperCase()}, ${colour.name}${isWrong ? ", wrong" : ""}`);
  }

  judge(right) {
    this.paint(this.colour, { isWrong: this.colour !== right });
    return this.colour === right;
  }
}

import { element } from "./dom.js";

const MEANINGS = { correct: "correct", present: "in another place", absent: "not in the word" };

export function describeLetter(letter, state) {
  return [letter.toUpperCase(), MEANINGS[state]].filter(Boolean).join(", ");
}

/** The tiles. */
export class Grid {
  constructor({ rows, letters }) {
    const tile = (_, i) => element("div", { class: "wordle-tile", role: "img", style: `--i: ${i}` });
    const row = (_, i) =>
      element(
        "div",
        { class: "wordle-row", role: "group", "aria-label": `Row ${i + 1}` },
        Array.from({ length: letters }, tile),
      );
    this.rows = Array.from({ length: rows }, row);
    this.node = element("div", { class: "wordle-grid" }, this.rows);
    this.node.addEventListener("animationend", (event) => {
      if (event.animationName === "wordle-shake") delete event.target.dataset.motion;
    });
  }

  draw(played, typed) {
    this.rows.forEach((row, r) => {
      const word = played[r]?.word ?? (r === played.length ? typed : "");
      if (r > played.length || (!played[r] && row.dataset.motion === "flip")) {
        delete row.dataset.motion;
      }
      [...row.children].forEach((tile, i) => {
        const letter = word[i] ?? "";
        const state = played[r]?.states[i] ?? (letter ? "typed" : "empty");
        if (tile.textContent === letter && tile.dataset.state === state) return;
        tile.textContent = letter;
        tile.dataset.state = state;
        tile.setAttribute("aria-label", describeLetter(letter, state) || "empty");
      });
    });
  }

  /** Play "flip" or "shake" on a row. */
  animate(index, motion) {
    if (this.rows[index]) this.rows[index].dataset.motion = motion;
  }
}

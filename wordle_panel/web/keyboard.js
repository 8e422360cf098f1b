import { element } from "./dom.js";
import { describeLetter } from "./grid.js";

const KEY_ROWS = [[..."qwertyuiop"], [..."asdfghjkl"], ["enter", ..."zxcvbnm", "backspace"]];
const KEY_FACES = { enter: "Enter", backspace: "⌫" };

/** The on-screen keys. They are one stop for Tab, and the arrow keys move between them. */
export class Keyboard {
  constructor(press) {
    const key = (name) =>
      element(
        "button",
        { type: "button", class: "wordle-key", "data-key": name, onclick: () => press(name) },
        KEY_FACES[name] ?? name,
      );
    this.node = element(
      "div",
      {
        class: "wordle-keyboard",
        role: "toolbar",
        "aria-label": "Keyboard",
        onkeydown: (event) => this.moveFocus(event),
      },
      KEY_ROWS.map((names) => element("div", { class: "wordle-keys" }, names.map(key))),
    );
    this.keys = [...this.node.querySelectorAll(".wordle-key")];
    this.keys.forEach((node, i) => (node.tabIndex = i ? -1 : 0));
  }

  draw(hints) {
    for (const node of this.keys) {
      const state = hints[node.dataset.key];
      if (state) node.dataset.state = state;
      else delete node.dataset.state;
      node.setAttribute("aria-label", describeLetter(node.dataset.key, state));
    }
  }

  moveFocus(event) {
    const next = this.neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    this.keys.forEach((node) => (node.tabIndex = node === next ? 0 : -1));
    next.focus();
  }

  neighbour(node, key) {
    const row = node.parentNode;
    const column = [...row.children].indexOf(node);
    const sameColumn = (other) => other?.children[column] ?? other?.lastChild;
    return {
      ArrowLeft: this.keys[this.keys.indexOf(node) - 1],
      ArrowRight: this.keys[this.keys.indexOf(node) + 1],
      ArrowUp: sameColumn(row.previousSibling),
      ArrowDown: sameColumn(row.nextSibling),
      Home: row.firstChild,
      End: row.lastChild,
    }[key];
  }
}

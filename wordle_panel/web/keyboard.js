import { element } from "./dom.js";
import { describeLetter, keepsCase } from "./grid.js";

const KEY_FACES = { enter: "Enter", backspace: "⌫" };

/** The on-screen keys. They are one stop for Tab, and the arrow keys move between them. */
export class Keyboard {
  constructor(layout, press) {
    const rows = layout.map((letters) => [...letters]);
    this.letters = rows.flat();
    rows.push(["enter", ...rows.pop(), "backspace"]);
    const key = (name) =>
      element(
        "button",
        {
          type: "button",
          class: "wordle-key",
          "data-key": name,
          "data-repeats": name !== "enter" && "",
          "data-keeps-case": keepsCase(name) && "",
          onclick: () => press(name),
        },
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
      rows.map((names) => element("div", { class: "wordle-keys" }, names.map(key))),
    );
    this.keys = [...this.node.querySelectorAll(".wordle-key")];
    this.keys.forEach((node, i) => (node.tabIndex = i ? -1 : 0));
  }

  /** The name of the key that a physical one stands for, if any. */
  keyFor(event) {
    const key = event.key.toLowerCase();
    const isAltGr = event.altKey && /[^ -~]/.test(key); // how ą or ß is typed on many keyboards
    if (key === "dead") this.afterDeadKey = true;
    if ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGr) return null;
    if (![...this.letters, "enter", "backspace", "'"].includes(key)) return null;
    // Outside a text box, some systems leave a dead key's accent off the letter that follows.
    const lacksAccent = this.afterDeadKey && key === key.normalize("NFD");
    this.afterDeadKey = false;
    return lacksAccent ? this.nextAccent(key) : key;
  }

  /** The next form of a letter that has a key: e, è, é, and back to e. */
  nextAccent(letter) {
    const plain = (each) => (each === "ß" ? "s" : each.normalize("NFD").replace(/\p{M}/gu, ""));
    const forms = this.letters.filter((each) => plain(each) === plain(letter)).sort();
    return forms[(forms.indexOf(letter) + 1) % forms.length] ?? letter;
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

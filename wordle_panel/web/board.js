import { advice } from "./advice.js";
import { comparison } from "./comparison.js";
import { ExtrasDialog } from "./dialog.js";
import { button, element, shieldKeys } from "./dom.js";
import { extras } from "./extras.js";
import { describeRow, Grid } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import { notices, peek, strip } from "./notices.js";
import { giveUpPage } from "./pages.js";

// The parts of a panel besides the game itself, from top to bottom. Each is a function that
// takes the BoardView, adds its elements, and returns a function that draws a state.
const SECTIONS = [advice, comparison, notices, strip, peek, extras];
const BUSY_AFTER_MS = 700;
const BUSY_MESSAGE = "Waiting for Python. If a cell never ends, press the ■ stop button.";

/**
 * Draws the state that Python sends, and sends back what the player does. It holds no rules.
 * `request(message)` resolves to Python's reply, after the new state has been passed to `draw`.
 */
export class BoardView {
  constructor(request) {
    this.request = request;
    this.busyMessage = BUSY_MESSAGE;
    this.state = null;
    this.typed = []; // echoed here, so that typing never waits for Python
    this.held = null; // keys and actions that came while a reply was awaited

    this.title = element("h2", { class: "wordle-title" });
    this.tools = element(
      "div",
      { class: "wordle-tools" },
      button("New Game", () => this.act({ type: "new" })),
    );
    this.message = element("div", { class: "wordle-message", role: "status" });
    this.announcer = element("div", { class: "wordle-unseen", "aria-live": "polite" });
    this.stage = element("div", { class: "wordle-stage" });
    this.dialog = new ExtrasDialog(this);
    this.below = element("div", { class: "wordle-below" });
    this.node = element(
      "section",
      {
        class: "wordle-panel",
        tabindex: 0,
        "aria-label": "Word game",
        onkeydown: (event) => this.onKey(event),
        onclick: (event) => this.onClick(event),
      },
      element("div", { class: "wordle-header" }, this.title, this.tools),
      [this.message, this.stage, this.below, this.announcer],
    );
    shieldKeys(this.node);
    this.sections = SECTIONS.map((section) => section(this));
  }

  draw(state) {
    const before = this.state;
    this.state = state;
    if (!this.grid) {
      this.grid = new Grid(state.size);
      this.keyboard = new Keyboard(state.keyboard, (key) => this.press(key));
      this.node.style.setProperty("--letters", state.size.letters);
      this.stage.append(this.grid.node);
      this.stage.after(this.keyboard.node);
    }
    const isSameGame = before?.game === state.game;
    if (!isSameGame || state.rows.length !== before.rows.length) this.typed = [];
    if (!isSameGame) {
      this.grid.rest();
      this.dialog.close();
    }
    this.node.toggleAttribute("data-over", state.over);
    this.title.textContent = state.title;
    this.say(state.message);
    this.drawTiles();
    if (isSameGame && state.rows.length > before.rows.length) this.reveal(state);
    this.keyboard.draw(state.keys);
    this.dialog.draw(state);
    this.sections.forEach((draw) => draw(state));
  }

  drawTiles() {
    this.grid.draw(this.state.rows, this.state.over ? "" : this.typed);
  }

  reveal({ rows, won }) {
    const { word, states } = rows.at(-1);
    this.grid.animate(rows.length - 1, "flip", won ? "bounce" : null);
    this.announce(describeRow(word, states));
  }

  /** Show a message: a text, or any elements. */
  say(...message) {
    if (message.length > 1 || this.message.textContent !== message[0]) {
      this.message.replaceChildren(...message.filter(Boolean));
    }
  }

  /** Tell screen readers only. */
  announce(text) {
    this.announcer.replaceChildren(element("span", {}, text)); // a new node, so a repeat is read too
  }

  /** Send an action. Whatever comes before its reply is played afterwards, so nothing is lost. */
  async act(message) {
    if (this.held) return void this.held.push(message);
    this.held = [];
    const shown = this.message.textContent;
    const timer = setTimeout(() => this.say(this.busyMessage), BUSY_AFTER_MS);
    let reply = {};
    try {
      reply = await this.request(message);
    } catch (error) {
      this.held = [];
      if (!error.isShown) this.say(error.message);
    }
    clearTimeout(timer);
    if (reply.accepted === false) this.refuse(shown);
    if (reply.ask_first) this.dialog.open(giveUpPage);
    const held = this.held;
    this.held = null;
    held.forEach((input) => (input.type ? this.act(input) : this.press(input)));
  }

  refuse(shownBefore) {
    this.grid.animate(this.state.rows.length, "shake");
    // A message that hasn't changed wouldn't be read out again.
    if (this.state.message === shownBefore) this.announce(shownBefore);
  }

  press(key) {
    if (this.held) return void this.held.push(key);
    if (!this.state || this.state.over) return;
    if (key === "enter") return void this.act({ type: "guess", word: this.typed.join("") });
    if (key === "backspace") this.typed.pop();
    else if (key === "'") this.typed.push(...this.typed.splice(-1).map((last) => this.keyboard.nextAccent(last)));
    else if (this.typed.length < this.state.size.letters) this.typed.push(key);
    if (this.message.textContent === this.state.message) this.say("");
    this.drawTiles();
  }

  onKey(event) {
    if (this.node.querySelector("dialog[open]")) return; // it covers the board
    const key = this.keyboard?.keyFor(event);
    if (!key || event.target.closest("select, textarea")) return;
    if (key === "enter" && event.target.closest("button, summary, a, input")) return;
    event.preventDefault();
    this.node.focus({ preventScroll: true }); // so that the next Enter submits the word
    this.press(key);
  }

  onClick(event) {
    // After a click with the mouse, Enter should submit a guess, not press that button again.
    const usedPointer = event.detail > 0;
    if (usedPointer && !event.target.closest("dialog, select, textarea, pre")) {
      this.node.focus({ preventScroll: true });
    }
  }
}

import { localDate, timeToMidnight } from "./clock.js";
import { button, element } from "./dom.js";
import { helpPage, reviewPage, settingsPage, statisticsPage } from "./pages.js";

const CLOCK_TICK_MS = 1000;

/** The modes, settings, statistics, sharing and review. None is in the page until Python says. */
export function extras(board) {
  let view = null;
  const watchPeek = peekWatcher(board);
  return (state) => {
    if (state.extras) {
      view ??= new ExtrasView(board);
      view.draw(state);
    } else {
      view?.remove();
      view = null;
    }
    watchPeek(state);
  };
}

class ExtrasView {
  constructor(board) {
    this.board = board;
    this.daily = button("Daily", () => board.act({ type: "mode", daily: true }));
    this.unlimited = button("Unlimited", () => board.act({ type: "mode", daily: false }));
    this.menu = element(
      "div",
      { class: "wordle-menu" },
      element("div", { class: "wordle-modes", role: "group", "aria-label": "Mode" }, this.daily, this.unlimited),
      this.opener("Stats", statisticsPage),
      this.opener("Settings", settingsPage),
      this.opener("?", helpPage, { "aria-label": "How to play" }),
    );
    this.caption = element("span", { class: "wordle-caption wordle-aside" });
    this.afterGame = element(
      "div",
      { class: "wordle-tools wordle-after-game" },
      this.opener("Review", reviewPage),
      button("Share", () => shareGrid(board), { class: "wordle-button wordle-main" }),
    );
    this.todaysWord = button("Today's word", () => board.act({ type: "todays-word" }));
    this.footer = element("div", { class: "wordle-footer" }, this.caption, this.todaysWord, this.afterGame);
    board.message.before(this.menu);
    board.below.before(this.footer);
    this.timer = setInterval(() => this.tick(), CLOCK_TICK_MS);
  }

  opener(label, page, attributes) {
    const open = (event) => {
      // A dialog hands the focus back. After a click it should go to the game, not this button.
      if (event.detail > 0) this.board.node.focus({ preventScroll: true });
      this.board.dialog.open(page);
    };
    return button(label, open, { "aria-haspopup": "dialog", ...attributes });
  }

  draw(state) {
    const { daily, late, contrast, today } = state.extras;
    this.daily.setAttribute("aria-pressed", daily);
    this.unlimited.setAttribute("aria-pressed", !daily);
    if (!state.over && this.afterGame.contains(document.activeElement)) this.board.node.focus();
    this.afterGame.hidden = !state.over;
    document.documentElement.toggleAttribute("data-wordle-contrast", contrast);
    this.todaysWord.hidden = !late;
    if (!today || !this.dateSent) this.dateSent = today; // a restarted Python must be told again
    this.tick();
  }

  tick() {
    const { extras: { daily, late, name, hard, uncounted, trouble }, over } = this.board.state;
    const facts = [
      daily && `Daily ${name}`,
      hard && !over && "Hard mode",
      daily && over && !late && `Next in ${timeToMidnight()}`,
      uncounted && `Not counted: ${uncounted}`,
      trouble && "Not saved: see Stats",
    ];
    const caption = facts.filter(Boolean).join(" · ");
    if (this.caption.textContent !== caption) this.caption.textContent = caption;
    if (this.dateSent !== localDate()) {
      this.dateSent = localDate();
      this.board.act({ type: "today", date: this.dateSent });
    }
  }

  remove() {
    clearInterval(this.timer);
    this.board.dialog.close();
    this.menu.remove();
    this.footer.remove();
  }
}

/** Copy the grid. Where the browser forbids that, show it ready to be copied. */
async function shareGrid(board) {
  const isDark = getComputedStyle(board.node).colorScheme === "dark";
  const text = board.state.extras.share.replaceAll("⬜", isDark ? "⬛" : "⬜");
  try {
    await navigator.clipboard.writeText(text);
    board.say([!board.state.won && board.state.message, "Copied. Paste it anywhere."].filter(Boolean).join(" "));
  } catch {
    const rows = text.split("\n").length;
    const box = element("textarea", { readonly: "", rows, "aria-label": "Your result" }, text);
    const advice = element("p", {}, "Copy this, with Ctrl+C or ⌘C, and paste it anywhere.");
    board.dialog.open(() => ({ title: "Share", content: () => [advice, box] }));
    box.focus();
    box.select();
  }
}

/** Tells Python when the player has seen the target, so that the game isn't counted. */
function peekWatcher(board) {
  let [seen, secret] = [null, null];
  function watch(state) {
    const opened = board.below.querySelector(".wordle-peek[open]");
    // Once games count, a peek at one target shouldn't spoil the next.
    if (opened && state.extras && state.secret !== secret) opened.open = false;
    secret = state.secret;
    if (opened?.open) seen = secret;
    if (seen && seen === secret && state.extras && !state.extras.uncounted && !state.over) {
      seen = null;
      board.act({ type: "peek" });
    }
  }
  board.below.addEventListener("toggle", () => watch(board.state), { capture: true });
  return watch;
}

import { button, element, prose, whenChanged } from "./dom.js";

const SOLVER_PAUSE_MS = 800; // long enough to follow each move

/** What the student's solver makes of the game: the words left, and what it would guess. */
export function advice(board) {
  const findings = element("div", { class: "wordle-findings" });
  const autoplay = new Autoplay(board);
  const trap = button("", () => board.act({ type: "trap" }), {
    title: "A guess with a repeated letter",
  });
  const node = element(
    "section",
    { class: "wordle-advice", "aria-label": "Your solver" },
    findings,
    element("div", { class: "wordle-tools" }, autoplay.button, trap),
  );
  const draw = whenChanged((found) => {
    const hadFocus = findings.contains(document.activeElement);
    findings.replaceChildren(wordsLeft(found), commonLetters(found), suggestedGuesses(found, board));
    if (hadFocus) board.node.focus({ preventScroll: true });
    trap.textContent = `Try ${found.trap}`;
    trap.hidden = !(found.uses.filter && found.trap);
  });
  return (state) => {
    if (!state.advice) return;
    if (!node.parentNode) board.below.prepend(node);
    draw(state.advice);
    autoplay.draw();
  };
}

function credit(name, otherwise) {
  return element("span", { class: "wordle-aside" }, name ? element("code", {}, name) : otherwise);
}

function wordsLeft({ left, uses }) {
  if (!left) return element("div", {}, "Your solver can't tell which words are left.");
  const { count, words, lost_by: lostBy } = left;
  const heading = `${count.toLocaleString("en")} ${count === 1 ? "word" : "words"} left`;
  return element(
    "div",
    { class: "wordle-left" },
    element(
      "div",
      { class: "wordle-finding" },
      element("strong", {}, heading),
      credit(uses.filter ?? uses.loader, "from word_list, for now"),
    ),
    element("div", { class: "wordle-words" }, words.join(" ")),
    lostBy &&
      element("div", { class: "wordle-lost", role: "alert" }, prose(`Your \`${lostBy}\` has lost the answer.`)),
  );
}

function commonLetters({ letters }) {
  const letter = ([ch, count]) => element("span", {}, element("strong", {}, ch), ` ${count}`);
  return element(
    "div",
    { class: "wordle-finding wordle-letters", hidden: !letters.length },
    element("span", { class: "wordle-aside" }, "Common"),
    letters.map(letter),
  );
}

function suggestedGuesses({ suggestions, uses, left }, board) {
  const suggestion = ({ word, playable, bits }) =>
    button(
      [word, typeof bits === "number" && element("small", {}, ` ${bits.toFixed(2)} bits`)],
      () => board.act({ type: "guess", word }),
      { disabled: !playable, title: playable ? "Play this word" : "The game doesn't know this word" },
    );
  return element(
    "div",
    { class: "wordle-suggested", hidden: Boolean(uses.ranking) && !suggestions.length },
    element(
      "div",
      { class: "wordle-finding" },
      element("strong", {}, "Suggestions"),
      credit(uses.ranking, "none until Problem 3"),
    ),
    element("div", { class: "wordle-suggestions" }, suggestions.map(suggestion)),
    left?.sampled < left?.count &&
      element("small", { class: "wordle-aside" }, `Ranked on a sample of ${left.sampled}. The bits are for all the words.`),
  );
}

/** Plays the first suggestion, turn after turn, until the game ends or it is stopped. */
class Autoplay {
  constructor(board) {
    this.board = board;
    this.run = null;
    this.button = button("", () => (this.run ? this.stop() : this.play()));
    this.button.classList.add("wordle-main");
  }

  get nextGuess() {
    const [first] = this.board.state.advice.suggestions;
    return first?.playable ? first.word : null;
  }

  draw() {
    const { over, advice } = this.board.state;
    this.button.textContent = this.run ? "Stop playing" : "Let it play";
    this.button.disabled = !(this.run || this.nextGuess || (over && advice.uses.ranking));
  }

  stop() {
    this.run = null;
    this.draw();
  }

  async play() {
    const { board } = this;
    const run = (this.run = {});
    if (board.state.over) await board.act({ type: "new" });
    const { game } = board.state;
    while (this.run === run && board.state.game === game && this.nextGuess) {
      const { length } = board.state.rows;
      await board.act({ type: "guess", word: this.nextGuess });
      if (board.state.rows.length === length || !this.nextGuess) break;
      await new Promise((resume) => setTimeout(resume, SOLVER_PAUSE_MS));
    }
    if (this.run === run) this.stop();
  }
}

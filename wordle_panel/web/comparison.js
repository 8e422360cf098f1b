import { button, element, prose } from "./dom.js";

const COMPARISON_INTRO = "Your solver and three built-in ones play the same games.";

/** A plot of the student's strategies beside the built-in ones. It takes the board's place. */
export function comparison(board) {
  const view = new ComparisonView(board);
  return (state) => state.advice && view.draw(state.comparison);
}

class ComparisonView {
  constructor(board) {
    this.board = board;
    this.driving = false; // whether this page is the one that asks for more games
    this.opener = button("Compare", () => this.toggle());
    this.opener.classList.add("wordle-compare");
    this.starter = button("Start", () => (this.driving ? this.stop() : this.drive("compare-start")));
    this.starter.classList.add("wordle-main");
    this.progress = element("progress", { value: 0, "aria-label": "Games played" });
    this.count = element("span");
    this.remark = element("div", { "aria-live": "polite" });
    this.plot = element("div");
    // The board takes no keys while a dialog is open.
    this.node = element(
      "dialog",
      { class: "wordle-comparison", "aria-label": "Compare strategies" },
      element("div", { class: "wordle-finding" }, this.starter, this.progress, this.count),
      [this.remark, this.plot],
    );
  }

  toggle() {
    if (this.node.open) this.node.close();
    else this.node.show();
    this.opener.textContent = this.node.open ? "Back to the game" : "Compare";
  }

  async drive(firstRequest) {
    const run = (this.driving = {});
    this.say("Getting ready…");
    try {
      await this.board.request({ type: firstRequest });
      while (this.driving === run && this.board.state.comparison?.running) {
        await this.board.request({ type: "compare-step" });
      }
    } catch (error) {
      this.say(error.message);
    }
    if (this.driving === run) this.driving = false;
    this.drawStarter();
  }

  /** The page that started these games has been reloaded, so this one takes over. */
  resume() {
    this.toggle();
    this.drive("compare-step");
  }

  stop() {
    this.driving = false;
    this.drawStarter();
    this.board.act({ type: "compare-stop" });
  }

  say(text) {
    if (text !== this.said) this.remark.replaceChildren(...prose(text));
    this.said = text;
    this.drawStarter();
  }

  drawStarter() {
    this.starter.textContent = this.driving ? "Stop" : "Start";
  }

  draw(results) {
    if (!this.node.parentNode) {
      this.board.below.prepend(this.node);
      this.board.tools.prepend(this.opener);
      if (results?.running) this.resume();
    }
    this.progress.max = results?.games ?? 1;
    this.progress.value = results?.played ?? 0;
    this.count.textContent = results ? `${results.played} of ${results.games} games` : "";
    this.plot.replaceChildren(results ? comparisonPlot(results.players) : "");
    this.say(results ? results.remark || comparisonRemark(results) : `${COMPARISON_INTRO} Press Start for the plot.`);
  }
}

function comparisonRemark({ running, players }) {
  if (!players.some((player) => player.yours)) return "Your solver joins in after Problem 3.";
  return running ? COMPARISON_INTRO : "Finished. A lower mean is better.";
}

/** One histogram for each player. It is a real table, so a screen reader gets every number. */
function comparisonPlot(players) {
  const tallest = Math.max(1, ...players.flatMap((player) => player.games));
  const lost = players[0].games.length;
  const headings = players[0].games.map((_, i) => (i + 1 === lost ? "lost" : i + 1));
  const bar = (games) =>
    element(
      "td",
      { class: "wordle-plot-cell" },
      element("span", { class: games ? false : "wordle-unseen" }, games),
      element("div", { class: "wordle-plot-bar", style: `--share: ${games / tallest}` }),
    );
  const row = ({ name, yours, games, mean }) =>
    element(
      "tr",
      { "data-player": name, "data-yours": yours && "" },
      element(
        "th",
        { scope: "row" },
        element("small", {}, yours ? "yours, by " : "built-in "),
        name.replace("rank_by_", ""),
      ),
      games.map(bar),
      element("td", { class: "wordle-plot-mean" }, mean?.toFixed(2) ?? "–"),
    );
  const heading = (text) => element("th", { scope: "col" }, text);
  return element(
    "table",
    { class: "wordle-plot" },
    element("caption", {}, `Games by number of guesses. A loss counts as ${lost}.`),
    element("thead", {}, element("tr", {}, ["Guesses", ...headings, "mean"].map(heading))),
    element("tbody", {}, players.map(row)),
  );
}

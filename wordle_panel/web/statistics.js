import { element } from "./dom.js";

const FIGURE_LABELS = {
  played: "Played",
  win_percent: "Win %",
  streak: "Current streak",
  best_streak: "Best streak",
};

export function statisticsPage(board) {
  const content = ({ extras, won, rows }) => [
    element(
      "dl",
      { class: "wordle-figures" },
      Object.entries(FIGURE_LABELS).map(([name, label]) =>
        element("div", {}, element("dt", {}, label), element("dd", {}, extras.statistics[name])),
      ),
    ),
    element("h3", {}, "Guess distribution"),
    distribution(extras.statistics.distribution, won && !extras.uncounted && rows.length),
    extras.trouble && element("p", { class: "wordle-card wordle-complaint" }, extras.trouble),
  ];
  return { title: `${board.state.extras.daily ? "Daily" : "Unlimited"} statistics`, content };
}

function distribution(counts, latest) {
  const most = Math.max(...counts, 1);
  const bar = (count, i) =>
    element(
      "li",
      { "aria-current": i + 1 === latest && "true" },
      element("span", {}, i + 1, element("span", { class: "wordle-unseen" }, " guesses, wins: ")),
      element("span", { class: "wordle-bar", style: `width: ${(100 * count) / most}%` }, count),
    );
  return element("ul", { class: "wordle-distribution" }, counts.map(bar));
}

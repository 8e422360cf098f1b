import { element } from "./dom.js";
import { smallRow } from "./grid.js";

const REVIEW_COLUMNS = ["Guess", "Words left", "Solver's choice", "Skill", "Luck"];
const REVIEW_KEY =
  "Skill is what your guess promised, where the solver's choice has 100. " +
  "Luck is how well its colours turned out, where 50 is average.";

export function reviewPage(board) {
  if (!board.state.extras.review?.turns.length) board.act({ type: "review" });
  const content = ({ extras: { review } }) => {
    if (!review) return [element("p", {}, "The solver is looking at your game…")];
    return [
      review.note && element("p", { class: "wordle-card" }, review.note),
      review.turns.length && reviewTable(review.turns),
      review.turns.length && element("p", { class: "wordle-aside" }, REVIEW_KEY),
    ];
  };
  return { title: "Review", content };
}

function reviewTable(turns) {
  const withCommas = (number) => number.toLocaleString("en");
  const row = (turn) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, smallRow(turn.guess, turn.states)),
      [
        turn.states.every((state) => state === "correct") ? "Solved" : withCommas(turn.words_after),
        turn.solver_choice.toUpperCase(),
        turn.skill,
        turn.luck,
      ].map((value) => element("td", {}, value)),
    );
  return element(
    "table",
    { class: "wordle-review" },
    element("caption", {}, `You began with ${withCommas(turns[0].words_before)} possible words.`),
    element("thead", {}, element("tr", {}, REVIEW_COLUMNS.map((name) => element("th", { scope: "col" }, name)))),
    element("tbody", {}, turns.map(row)),
  );
}

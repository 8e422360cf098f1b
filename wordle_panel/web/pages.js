// What the dialog can show. Each page gives its title, and its content for a state.
import { button, element } from "./dom.js";
import { capitals, smallRow } from "./grid.js";

const HELP_EXAMPLES = [
  [0, "correct", "is in the word, in this place. It gets a bar."],
  [2, "present", "is in the word, in another place. It gets a ring."],
  [3, "absent", "is not in the word."],
];

export function helpPage({ state: { size, keyboard, extras } }) {
  const example = ([place, state, meaning], i) => {
    const letters = [...extras.examples[i % extras.examples.length]];
    const states = letters.map((_, j) => (j === place ? state : "typed"));
    return element("p", {}, smallRow(letters.join(""), states), `${capitals(letters[place])} ${meaning}`);
  };
  const hasAccents = /[\p{M}ß]/u.test(keyboard.join("").normalize("NFD"));
  const content = () => [
    element("p", {}, `Find the ${size.letters}-letter word in ${size.rows} guesses. Type a real word, then press Enter.`),
    ...HELP_EXAMPLES.map(example),
    element("p", {}, "A letter that you repeat is marked only as often as the word has it."),
    hasAccents && element("p", {}, "An accent makes a different letter. To add one, type ' after the letter."),
    element("p", {}, "The daily word is the same for everyone, and changes at your midnight."),
  ];
  return { title: "How to play", content };
}

export function giveUpPage(board) {
  const giveUp = () => board.act({ type: "new", give_up: true });
  const question = element("p", {}, "This game isn't finished. Giving it up ends your streak.");
  const choices = element(
    "div",
    { class: "wordle-tools" },
    button("Keep playing", () => board.dialog.close(), { class: "wordle-button wordle-main", autofocus: "" }),
    button("Give up", giveUp),
  );
  return { title: "Give up?", content: () => [question, choices] };
}

const HARD_MEANING = "Greens stay in place, and every revealed letter must be used again.";
const HARD_LOCKED = "It can only start with a new game.";

export function settingsPage(board) {
  const checkbox = (type) =>
    element("input", {
      type: "checkbox",
      role: "switch",
      onchange: (event) => board.act({ type, on: event.target.checked }),
    });
  const [hard, contrast] = [checkbox("hard"), checkbox("contrast")];
  const hardMeaning = new Text();
  const settings = [
    setting(hard, "Hard mode", hardMeaning),
    setting(contrast, "High contrast", "Orange and blue in place of green and yellow."),
  ];

  function content({ extras }) {
    hard.checked = extras.hard;
    hard.setAttribute("aria-disabled", extras.hard_locked);
    hard.onclick = () => !extras.hard_locked; // unlike `disabled`, this lets it keep the focus
    contrast.checked = extras.contrast;
    hardMeaning.data = extras.hard_locked ? `${HARD_MEANING} ${HARD_LOCKED}` : HARD_MEANING;
    return settings;
  }
  return { title: "Settings", content };
}

function setting(input, name, meaning) {
  const text = element("span", {}, element("strong", {}, name), " ", element("small", {}, meaning));
  return element("label", { class: "wordle-setting" }, text, input);
}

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
        capitals(turn.solver_choice),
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

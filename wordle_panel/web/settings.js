import { element } from "./dom.js";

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
